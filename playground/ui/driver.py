"""The one thing that moves a game's bots, however many dashboards show it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any

import param
from param.parameterized import discard_events

from playground.core.bots import Decision, as_bot, is_instant, wants_the_past, wants_worker
from playground.core.faults import FAULTS, Fault, raised
from playground.core.game import HUMAN, Game
from playground.core.history.timeline import Frame
from playground.runtime import background
from playground.runtime.background import running_loop
from playground.runtime.own_files import is_from_a_file, workers_know
from playground.runtime.pool import BOT_WORKERS

RUN, PAUSE, STEP = "Run", "Pause", "Step"
PACES = [RUN, PAUSE, STEP]
SPEEDS = (0.5, 8)
QUICK_SECONDS = 0.25
THINKING_SECONDS = 1


@dataclass(frozen=True, eq=False)
class Advice:
    """A bot's decision, and the frame that it was made for."""

    bot: Any
    frame: Frame
    decision: Decision


class Driver(param.Parameterized):
    """Moves a game's bots.

    Moves only at the end of the history, so it pauses on undo and never overwrites what was undone.
    """

    bot: Any = param.Parameter(doc="Gives hints, and plays people's seats during autoplay.")
    running = param.Boolean(doc="Autoplay: whether bots play on by themselves.")
    speed = param.Number(1.5, bounds=SPEEDS, doc="Moves a second.")
    pace: Any = param.Selector(objects=PACES, doc="What happens when a bot's own seat is to move.")
    thinking = param.Integer(doc="How many decisions are being made.")
    advice: Any = param.Parameter(doc="The latest `Advice`.")
    fault = param.String(doc="Why a bot stopped.")

    def __init__(self, game: Game, bot: Any = None) -> None:
        speed = 1.5 if game.position.seats == 1 else 1  # an opponent's move takes longer to read
        super().__init__(bot=as_bot(bot, game.bots) if bot else game.usual_bot(), speed=speed)  # type: ignore[no-untyped-call]
        self.game = game
        self.held = False
        """While a board shows something else, such as a lesson, nobody moves."""
        self._dashboards = 0
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._thoughts: dict[asyncio.Future[Decision], Callable[[], bool]] = {}  # and whether each is wanted
        self._asking = asyncio.Lock()
        self._driving = False
        self._hurrying = False
        self._go_ahead = 0  # the revision at which the user said to play on, even from the middle
        self._failed = 0  # the revision at which a bot failed
        self._seats: list[Any] = []
        game.param.watch(self._changed, "revision")
        self.param.watch(lambda _: self.wake(), "pace")
        self.param.watch(lambda _: self._drop_unwanted_thoughts(), "bot")
        self.follow_seats()

    def follow_seats(self) -> None:
        if (seats := self.game.seated) != self._seats:
            self._seats = seats
            alone = len(seats) == 1 and seats != [HUMAN]
            self.param.update(advice=None, running=HUMAN not in seats, bot=seats[0] if alone else self.bot)

    def seat(self, players: list[Any]) -> None:
        """Change who plays without a new revision, so that a move on its way still counts."""
        self.game.take_seats(players)
        self.follow_seats()
        self.wake()

    def retry(self) -> None:
        """Ask a bot that has failed again."""
        self._failed = 0
        self.running = HUMAN not in self._seats
        self.wake()

    def stalled(self) -> bool:
        return self._failed == self.game.revision

    def join(self) -> None:
        self._dashboards += 1

    def leave(self) -> None:
        self._dashboards -= 1
        self._drop_unwanted_thoughts()

    def run(self, running: bool) -> None:
        self._go_ahead = self.game.revision if running else 0
        self._failed = 0
        if not running:
            self._hurrying = False
        self.running = running and not self.game.over
        self.wake()

    def advise(self, then: Callable[[Advice], None]) -> None:
        """Ask the bot about the position, and call back unless the game moves on while it thinks."""
        if not self.mover():
            self.game.check_hints()
        was_shown = self._dashboards > 0

        async def ask() -> None:
            async with self._asking:  # one at a time, so that three clicks make three moves
                if self.game.task and not self.mover():  # the turn has passed to a person meanwhile
                    return
                bot = self.mover() or self.bot

                def wanted() -> bool:
                    return bot == (self.mover() or self.bot) and (self._dashboards > 0 or not was_shown)

                if advice := await self._think(bot, wanted):
                    self.advice = advice
                    then(advice)

        self._start(ask)

    def play(self, advice: Advice) -> None:
        """A move that was undone is redone, which keeps the rest of a replay."""
        game = self.game
        with game.lock:
            history = game.timeline
            if advice.frame is not history.now:
                return
            with discard_events(self):  # the move tells everybody, and a story takes long to tell twice
                self.advice = advice
            if history.undone and history.undone[0].entry == str(advice.decision.move):
                self._go_ahead = game.revision + 1 if self.running else 0
                game.redo()
            else:
                game.play(advice.decision.move)

    def hurry(self) -> None:
        """Play to the end with no pauses."""
        self._hurrying = True
        self.run(True)

    def wake(self) -> None:
        self._drop_unwanted_thoughts()
        if self._due():
            if not self._driving:
                self._driving = self._start(self._drive)
        elif self._dashboards and (self._outdated() or (self.pace != RUN and self.mover())):
            self.advise(lambda advice: None)

    def _outdated(self) -> bool:
        """Whether a rule has just changed under a decision that was waiting, or a learner has more to see."""
        history, advice = self.game.timeline, self.advice
        if advice and advice.decision.follows and advice.bot == self.bot and not self.game.task:
            return advice.frame is not history.now
        return (
            history.now.kind == "set"
            and self.advice
            and self.advice.frame is history.frames[history.cursor - 1]
        )

    def _changed(self, event: object) -> None:
        self.follow_seats()
        if self.game.over or not self._at_the_end():
            self.running = self._hurrying = False
        elif self.game.timeline.now.dealt:  # a new game is the people's again, if there are any
            self._hurrying = False
            self.running = HUMAN not in self._seats
        self.wake()

    def _at_the_end(self) -> bool:
        history = self.game.timeline
        return history.cursor == len(history.frames) - 1 or self._go_ahead == self.game.revision

    def mover(self) -> Any:
        """The bot whose own seat is to move. In a game for one, that is whichever is chosen."""
        players = self.game.seated
        return None if len(players) == 1 or players[self.game.turn] == HUMAN else players[self.game.turn]

    def waits(self) -> bool:
        """Whether a bot's seat is to move, but will not until somebody says so."""
        return bool(self.mover()) and not self.game.over and not self._due()

    def _due(self) -> Any:
        """The bot that should move now, if any."""
        game = self.game
        if not self._dashboards or self.held or game.over or not self._at_the_end() or self.stalled():
            return None
        if not (mover := self.mover()):
            return self.bot if self.running and not game.task else None
        return (
            mover if self._hurrying or (self.pace == RUN and (self.running or HUMAN in self._seats)) else None
        )

    def _is_due(self, bot: Any) -> bool:
        return bool(self._due() == bot)

    async def _drive(self) -> None:
        try:
            while bot := self._due():
                started = time.monotonic()
                advice = await self._think(bot, partial(self._is_due, bot), unnoticed=QUICK_SECONDS)
                await asyncio.sleep(
                    0 if self._hurrying else max(0, started + 1 / self.speed - time.monotonic())
                )
                if advice and self._is_due(bot):
                    self.play(advice)
        finally:
            self._driving = False

    async def _think(self, bot: Any, wanted: Callable[[], bool], unnoticed: float = 0) -> Advice | None:
        """The bot's decision, or None if the game moves on or it is no longer `wanted`, which stops the bot.

        It counts as `thinking` once it has taken longer than `unnoticed`.
        """
        frame = self.game.timeline.now
        if self.game.over or not wanted():
            return None
        latest: Advice | None = self.advice
        if latest and latest.frame is frame and latest.bot == bot:
            return latest
        if is_instant(bot, self.game.bots):
            return Advice(bot, frame, self.game.decide_at(bot, frame))
        thought = asyncio.wrap_future(self._start_thinking(bot, frame))
        self._thoughts[thought] = lambda: frame is self.game.timeline.now and wanted()
        noticed = False
        try:
            if unnoticed:
                await asyncio.wait([thought], timeout=unnoticed)
            noticed = not thought.done()
            if noticed:
                self.thinking += 1
                await asyncio.wait([thought])
            if thought.cancelled():
                return None
            decision = thought.result()
        except BrokenExecutor:
            raise ValueError(
                "The bot's worker process was lost: it crashed, was killed, or was stuck in one call of a "
                "built-in function. Press Bot move to try again."
            ) from None
        finally:
            thought.cancel()
            del self._thoughts[thought]
            if noticed:
                self.thinking -= 1
        return Advice(bot, frame, decision) if frame is self.game.timeline.now else None

    def _start_thinking(self, bot: Any, frame: Frame) -> Future[Decision]:
        """Start a bot's decision, in a worker or a thread. In either, cancelling the future stops the bot."""
        game, undone = self.game, self.game.timeline.undone
        by_a_bot = undone and undone[0].kind == "move" and game.seated[game.turn] == bot
        played, past = (
            undone[0].entry if by_a_bot else None,
            game.timeline.moves() if wants_the_past(bot, game.bots) else (),
        )
        decide = partial(game.decide_at, bot, frame, seconds=THINKING_SECONDS, played=played, past=past)
        # Without threads any bot might hold up the page, and a file's might hold up every page.
        slow = wants_worker(bot, game.bots) or is_from_a_file(bot, game.bots)
        if (slow or not background.HAS_THREADS) and workers_know(type(game)):
            return background.start(decide, on=BOT_WORKERS)
        return background.start(decide, on=background.STOPPABLE_THREADS)

    def _drop_unwanted_thoughts(self) -> None:
        for thought, wanted in list(self._thoughts.items()):
            if not wanted():
                background.call_on(self._loop, thought.cancel)

    def _start(self, work: Callable[[], Awaitable[None]]) -> bool:
        """Run on the page's event loop, whichever thread changed the game. False if there is none yet."""
        if self._loop is None or self._loop.is_closed():
            self._loop = running_loop()
        if self._loop is None:
            return False
        self._loop.call_soon_threadsafe(self._spawn, work)
        return True

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.ensure_future(self._reporting(work))
        self._tasks.add(task)  # the loop holds its tasks only weakly
        task.add_done_callback(self._tasks.discard)

    async def _reporting(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Fault as error:
            self._stop(error.without_position())
        except ValueError as error:
            self._stop(str(error))
        except FAULTS as error:
            self._stop(raised(error))
            logging.getLogger(__name__).exception("A bot's move could not be made")

    def _stop(self, why: str) -> None:
        self._failed = self.game.revision
        self.running = False
        self.fault = why
