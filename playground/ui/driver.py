"""The one thing that moves a game's bots, however many dashboards show it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self

import param

from playground.core.bots import Decision
from playground.core.game import HUMAN, Game
from playground.core.history import Frame

# Off the event loop, so that a long search never freezes a page.
THINKERS = ThreadPoolExecutor(max_workers=4, thread_name_prefix="bot")


@dataclass(frozen=True, eq=False)
class Advice:
    """A bot's decision, and the frame that it was made for."""

    bot: Any
    frame: Frame
    decision: Decision


class Driver(param.Parameterized):
    """Moves only at the end of the history, so it pauses on undo and never overwrites what was undone."""

    bot: Any = param.Parameter(doc="Gives hints, and plays people's seats during autoplay.")
    running = param.Boolean(doc="Autoplay: whether bots play on by themselves.")
    speed = param.Number(1.5, bounds=(0.5, 8), doc="Moves a second.")
    thinking = param.Integer(doc="How many decisions are being made.")
    advice: Any = param.Parameter(doc="The latest `Advice`.")
    fault = param.String(doc="Why a bot stopped.")

    def __init__(self, game: Game) -> None:
        super().__init__(bot=next(iter(game.bots)))  # type: ignore[no-untyped-call]
        self.game = game
        self._dashboards = 0
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._asking = asyncio.Lock()
        self._driving = False
        self._go_ahead = 0  # the revision at which the user said to play on, even from the middle
        self._failed = 0  # the revision at which a bot failed
        self._seats: list[Any] = []
        game.param.watch(self._changed, "revision")

    @classmethod
    def of(cls, game: Game) -> Self:
        driver: Self = vars(game).get("_driver") or vars(game).setdefault("_driver", cls(game))
        if (seats := game._players()) != driver._seats:
            driver._seats = seats
            driver.param.update(running=HUMAN not in seats, bot=driver.bot if HUMAN in seats else seats[0])
        return driver

    def join(self) -> None:
        self._dashboards += 1

    def leave(self) -> None:
        self._dashboards -= 1

    def run(self, running: bool) -> None:
        self._go_ahead = self.game.revision if running else 0
        self._failed = 0
        self.running = running and not self.game.over
        self.wake()

    def advise(self, then: Callable[[Advice], None]) -> None:
        """Ask the bot about the position, and call back unless the game moves on while it thinks."""

        async def ask() -> None:
            async with self._asking:  # one at a time, so that three clicks make three moves
                if advice := await self._think(self._mover() or self.bot):
                    self.advice = advice
                    then(advice)

        self._start(ask())

    def play(self, advice: Advice) -> None:
        with self.game._lock:
            if advice.frame is self.game._history.now:
                self.advice = advice
                self.game.play(advice.decision.move)

    def wake(self) -> None:
        if not self._driving and self._due():
            self._driving = self._start(self._drive())

    def _changed(self, event: object) -> None:
        if self.game.over or not self._at_the_end():
            self.running = False
        self.wake()

    def _at_the_end(self) -> bool:
        history = self.game._history
        return history.cursor == len(history.frames) - 1 or self._go_ahead == self.game.revision

    def _mover(self) -> Any:
        """The bot whose own seat is to move. In a game for one, that is whichever is chosen."""
        players = self.game._players()
        return None if len(players) == 1 or players[self.game.turn] == HUMAN else players[self.game.turn]

    def _due(self) -> Any:
        """The bot that should move now, if any."""
        game = self.game
        if not self._dashboards or game.over or not self._at_the_end() or self._failed == game.revision:
            return None
        if self.running:
            return self._mover() or self.bot
        return self._mover() if HUMAN in game._players() else None

    async def _drive(self) -> None:
        try:
            while bot := self._due():
                started = time.monotonic()
                advice = await self._think(bot)
                await asyncio.sleep(max(0, started + 1 / self.speed - time.monotonic()))
                if advice and self._due() == bot:
                    self.play(advice)
        finally:
            self._driving = False

    async def _think(self, bot: Any) -> Advice | None:
        frame = self.game._history.now
        if self.game.over:
            return None
        latest: Advice | None = self.advice
        if latest and latest.frame is frame and latest.bot is bot:
            return latest
        self.thinking += 1
        try:
            decision = await asyncio.wrap_future(THINKERS.submit(self.game._decide, bot, frame))
        finally:
            self.thinking -= 1
        return Advice(bot, frame, decision) if frame is self.game._history.now else None

    def _start(self, work: Coroutine[Any, Any, None]) -> bool:
        """Run on the page's event loop, whichever thread changed the game. False if there is none yet."""
        if self._loop is None or self._loop.is_closed():
            try:
                self._loop = asyncio.get_running_loop()
            except RuntimeError:
                work.close()
                return False
        self._loop.call_soon_threadsafe(self._spawn, work)
        return True

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(self._reporting(work))
        self._tasks.add(task)  # the loop holds its tasks only weakly
        task.add_done_callback(self._tasks.discard)

    async def _reporting(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except ValueError as error:
            self._failed = self.game.revision
            self.running = False
            self.fault = str(error)
