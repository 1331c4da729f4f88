"""The coach: the bots' buttons, and the moves' values."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any

from playground.ai.engine.depth_first import SearchNode
from playground.ai.explain.trace import Trace
from playground.ai.plans.plan import PlanDecision
from playground.core.bots import NamedBot, Seen, Step, bot, dial_of, name_of
from playground.core.checks import whole_number
from playground.core.faults import FAULTS, raised
from playground.core.game import HUMAN
from playground.core.history.timeline import Frame
from playground.runtime import background
from playground.runtime.background import running_loop
from playground.runtime.time_limit import thread_time
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.driver import PACES, PAUSE, RUN, SPEEDS, STEP, Advice, Driver
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.stepper.stepper import CANDIDATES, DECISION, Opens, Stepper, Story

# A visitor's choice of bot, speed and pace for a game, kept in their profile so that a reload finds it.

CHOICES = ["bot", "speed", "pace"]


def save_choices(driver: Driver, profile: Profile) -> None:
    game = driver.game
    dial = dial_of(driver.bot, game.bots)
    choices = {
        "bot": dial["bot"] if dial else name_of(driver.bot),
        "settings": {dial["setting"]: dial["value"]} if dial and dial["bot"] != name_of(driver.bot) else {},
        "speed": driver.speed,
        "pace": driver.pace,
    }
    profile.note("coach", (profile.recall("coach") or {}) | {game.key: choices})


def restore_choices(driver: Driver, profile: Profile) -> None:
    game = driver.game
    if not (choices := (profile.recall("coach") or {}).get(game.key)):
        return
    driver.param.update(speed=choices["speed"], pace=choices["pace"])
    name, settings = choices["bot"], choices["settings"]
    # A game that no person plays keeps its own bot, and a user's game may have lost the one that was chosen.
    if game.human_seats and name in game.bots:
        driver.bot = bot(name, **settings)


# The stepper's tab of a person's moves with their values, which fills in before anybody asks.

TITLE = "Your moves at a glance"
QUICK_SECONDS = 0.005
"""After candidates that took less, the next get no thread: starting one would cost as much as they do."""


class Candidates:
    """The stepper's tab that ranks the moves, for a board that has `candidates`.

    They are valued in a sample of what the mover may know.
    """

    def __init__(self, driver: Driver, board: Board, stepper: Stepper, ask: Callable[[], None]) -> None:
        self._driver = driver
        self._game = driver.game
        self._board = board
        self._stepper = stepper
        self._ask = ask
        self._about: tuple[Frame, str] | None = None
        self._in_front: bool | None = None
        self._quick = False

    def refresh(self, advice: Advice | None) -> None:
        """Rank the moves again if need be. `advice` is the decision that the other tab tells of."""
        if (value := type(self._board).candidates) is None:
            return
        frame, why_not = self._game.timeline.now, self._why_not()
        in_front = not why_not and self._outranks(advice, frame)
        moved_on = not self._about or self._about[0] is not frame or self._about[1] != why_not
        if moved_on:
            self._value(value, frame, why_not)
        if in_front != self._in_front or (in_front and moved_on):
            self._stepper.turn_to(CANDIDATES if in_front else DECISION)
        self._in_front = in_front

    def _value(self, value: Callable[[Any], Step], frame: Frame, why_not: str) -> None:
        # Those on screen stay until the next are ready, so that the pane does not blink.
        on_screen = self._about and not self._about[1] and self._stepper.tab == CANDIDATES
        self._about = (frame, why_not)
        if why_not:
            self._tell(Story("No candidates", [Step(why_not)]))
            return
        seen = Seen(frame.position, self._game.bots, frame.position.turn)

        def work() -> Step:
            started = thread_time()
            step = value(seen.sample(Random(0)))
            self._quick = thread_time() - started < QUICK_SECONDS
            return step

        if self._quick or not running_loop():
            self._valued(self._about, background.start(work, on=background.INLINE))
            return
        if not on_screen:
            self._tell(Story(TITLE, [Step("Weighing them…")]))
        background.start(work, then=partial(self._valued, self._about))

    def _why_not(self) -> str:
        game, driver = self._game, self._driver
        if game.task:
            return "This game is a task, so the moves’ values are locked."
        if game.over:
            return "The game is over. Go back on the timeline to see a position’s candidates."
        if driver.held or driver.running or driver.mover() or not self._board.may_see(game.turn):
            return "They are shown when it is your move."
        return ""

    def _outranks(self, advice: Advice | None, frame: Frame) -> bool:
        """A decision stays in front if somebody asked for it, or is pausing to read the bots' turns."""
        if not advice:
            return True
        by_an_opponent = advice.frame.position.turn not in self._game.human_seats and frame.position.seats > 1
        return by_an_opponent and self._driver.pace == RUN

    def _valued(self, about: object, valuing: Future[Step]) -> None:
        if about is not self._about:
            return
        try:
            step = valuing.result()
        except FAULTS as error:  # in somebody's own engine
            step = Step(raised(error))
        self._tell(Story(TITLE, [step], action=("Ask the bot", self._ask)))

    def _tell(self, story: Story) -> None:
        self._stepper.tell(CANDIDATES, lambda: story)


# The bots' controls: hint, why, one move and autoplay. It tells their decisions in the stepper.

HIDDEN = Step("This bot’s reasons could give its cards away. Show all hands to read them.")


class Coach(Part):
    _esm = script(__file__, "coach.js")
    _stylesheets = styles(__file__, "coach.css")

    def __init__(self, driver: Driver, board: Board, stepper: Stepper, report: Callable[[str], None]) -> None:
        super().__init__(report)
        self._driver = driver
        self._game = driver.game
        self._board = board
        self._stepper = stepper
        self._told: object = None
        self._candidates = Candidates(driver, board, stepper, self.do_why)
        board.on_redraw.append(self.refresh)
        stepper.on_open[DECISION] = self._ask_if_nothing_is_told

    def refresh(self, *events: object) -> None:
        driver, advice = self._driver, self._advice()
        self.draw(
            {
                "bots": [name for name in self._board.players() if name != HUMAN],
                "bot": name_of(driver.bot),
                "paces": PACES if self._game.position.seats > 1 else [],
                "pace": driver.pace,
                "running": driver.running,
                "speed": driver.speed,
                "speeds": SPEEDS,
                "thinking": bool(driver.thinking) and not driver.running,
                "over": self._game.over,
                "locked": bool(self._game.task) and not driver.mover(),
            }
        )
        self._board.paused(driver.waits())
        with self._stepper.one_story():
            self._tell_decision(advice)
            self._candidates.refresh(advice)

    def _tell_decision(self, advice: Advice | None) -> None:
        driver, pending = self._driver, self._pending(advice)
        news = (
            advice,
            pending,
            self._game.over,
            self._game.task,
            driver.pace,
            advice and self._may_see(advice),
            self._board.shows_all(),
        )
        if news != self._told:
            self._told = news
            opens: Opens = "first" if pending and driver.pace == STEP else "last"
            if pending and self._game.timeline.now.kind == "set":
                opens = "same"  # redrawn under a new rule, so stay on the step that was being read
            self._stepper.tell(DECISION, partial(self._story, advice, opens))

    def tell_again(self) -> None:
        """Tell the present story again, after somebody else has borrowed the stepper."""
        self._told = None
        self.refresh()

    def _ask_if_nothing_is_told(self) -> None:
        if not (self._advice() or self._game.over or self._game.task):
            self.do_why()

    def _may_see(self, advice: Advice) -> bool:
        return self._board.may_see(advice.frame.position.turn)

    def _tree(self, advice: Advice) -> Trace | PlanDecision | None:
        """A tree holds positions, so it is shown only to those who may see that seat's secrets."""
        return (
            advice.decision
            if self._may_see(advice) and isinstance(advice.decision, Trace | PlanDecision)
            else None
        )

    def _advice(self) -> Advice | None:
        """The latest decision, while it is about the next move or the one just made."""
        advice: Advice | None = self._driver.advice
        timeline = self._game.timeline
        if not advice or self._pending(advice):
            return advice
        made = timeline.before is advice.frame and timeline.now.entry == str(advice.decision.move)
        return advice if made else None

    def _pending(self, advice: Advice | None) -> bool:
        return advice is not None and advice.frame is self._game.timeline.now

    def _story(self, advice: Advice | None, opens: Opens) -> Story:
        if self._game.over and not advice:
            return Story(
                "Nothing to decide", [Step("The game is over. Go back on the timeline to ask a bot.")]
            )
        if not advice and self._game.task:
            return Story("This one is yours", [Step("This game is a task, so hints are locked.")])
        if not advice:
            invitation = Step("Ask a bot for its next move, and step through how it gets there.")
            return Story("What would a bot do?", [invitation], action=("Ask the bot", self.do_why))
        move, position = advice.decision.move, advice.frame.position
        who = name_of(advice.bot)
        if position.seats > 1:
            who = f"{self._board.seat_name(position.turn)} ({who})"
        tree = self._tree(advice)
        steps = [] if tree else self._steps(advice)
        if not self._pending(advice):
            chosen = f"“{move}”" if self._may_see(advice) else "its move"
            return Story(f"Why {who} chose {chosen}", steps, opens, tree=tree)
        title = f"Why {who} would choose “{move}”" if self._may_see(advice) else f"{who} is about to move"
        action = ("Play it", partial(self._driver.play, advice))
        dial = None if self._driver.mover() else dial_of(advice.bot, self._game.bots)
        if dial and dial["value"] is None:  # the search chose its own depth
            depth = (
                tree.tree.depth
                if isinstance(tree, Trace) and isinstance(tree.tree, SearchNode)
                else dial["min"]
            )
            dial |= {"value": depth, "max": max(depth, dial["max"]), "auto": True}
        slider = (dial, partial(self._turn, dial)) if dial else None
        return Story(title, steps, opens, action=action, dial=slider, tree=tree)

    def _turn(self, dial: dict[str, Any], value: int) -> None:
        player = self._driver.bot
        settings = (
            dict(player.settings) if isinstance(player, NamedBot) and player.name == dial["bot"] else {}
        )
        settings[dial["setting"]] = whole_number(value, "The setting", dial["min"], dial["max"])
        self._driver.bot = bot(dial["bot"], **settings)
        self.do_hint()

    def _steps(self, advice: Advice) -> list[Step]:
        if isinstance(advice.decision, Trace):  # none of its steps is public, and they take time to tell
            return [HIDDEN]
        try:
            steps = advice.decision.steps or [Step("It gives no reasons.")]
        except FAULTS as error:  # somebody's own generator, running only now
            steps = [Step(raised(error, "Its steps"))]
        if self._may_see(advice):
            return steps
        public = [step.public for step in steps if step.public]
        return public or [HIDDEN]

    def _present(self, advice: Advice, opens: Opens) -> None:
        self._board.hint(advice.decision.move)
        self._stepper.tell(DECISION, partial(self._story, advice, opens), open_tab=True)

    def _ask(self, then: Callable[[Advice], None]) -> None:
        if not (self._driver.mover() or self._board.may_see(self._game.turn)):
            raise ValueError("Lift the curtain first: a bot's advice would tell of this person's hand.")
        self._driver.advise(then)

    def do_hint(self) -> None:
        self._ask(partial(self._present, opens="last"))

    def do_why(self) -> None:
        if self._driver.mover() and self._driver.pace == RUN:
            self._driver.pace = PAUSE  # or the move would be made while its reasons are being read
        self._ask(partial(self._present, opens="first"))

    def do_move(self) -> None:
        self._ask(self._driver.play)

    def do_autoplay(self, on: bool) -> None:
        if on:
            self._game.check_hints()
        self._driver.run(on)

    def do_pace(self, pace: str) -> None:
        self._driver.pace = pace

    def do_speed(self, speed: float) -> None:
        self._driver.speed = speed

    def do_choose(self, name: str) -> None:
        asked = self._pending(self._advice())
        self._driver.bot = self._board.players()[name]
        if asked:
            self.do_why()
