"""The bots' controls: hint, why, one move and autoplay. It tells their decisions in the stepper."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from playground.core.bots import Step, name_of
from playground.core.game import HUMAN
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.driver import Advice, Driver
from playground.ui.part import Part
from playground.ui.stepper import DECISION, Stepper, Story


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
        own = [player for player in self._game._players() if player != HUMAN]
        self._bots = {name_of(bot): bot for bot in [*self._game.bots, *own]}
        stepper.on_open[DECISION] = lambda: None if self._advice() or self._game.over else self.do_why()

    def refresh(self, *events: object) -> None:
        driver, advice = self._driver, self._advice()
        self.draw(
            {
                "bots": list(self._bots),
                "bot": name_of(driver.bot),
                "running": driver.running,
                "speed": driver.speed,
                "speeds": driver.param.speed.bounds,
                "thinking": bool(driver.thinking) and not driver.running,
                "over": self._game.over,
            }
        )
        if (news := (advice, self._pending(advice), self._game.over)) != self._told:
            self._told = news
            self._stepper.tell(DECISION, partial(self._story, advice, "last"))

    def _advice(self) -> Advice | None:
        """The latest decision, while it is about the next move or the one just made."""
        advice: Advice | None = self._driver.advice
        history = self._game._history
        if not advice or self._pending(advice):
            return advice
        made = history.cursor and history.frames[history.cursor - 1] is advice.frame
        return advice if made and history.now.entry == str(advice.decision.move) else None

    def _pending(self, advice: Advice | None) -> bool:
        return advice is not None and advice.frame is self._game._history.now

    def _story(self, advice: Advice | None, opens: Literal["first", "last"]) -> Story:
        if self._game.over and not advice:
            return Story(
                "Nothing to decide", [Step("The game is over. Go back on the timeline to ask a bot.")]
            )
        if not advice:
            invitation = Step("Ask a bot for its next move, and step through how it gets there.")
            return Story("What would a bot do?", [invitation], action=("Ask the bot", self.do_why))
        move = advice.decision.move
        try:
            steps = advice.decision.steps or [Step(f"It chose {move}, and gives no reasons.")]
        except Exception as error:  # somebody's own generator, running only now
            steps = [Step(f"Its steps raised {type(error).__name__}: {error}")]
        if not self._pending(advice):
            return Story(f"Why {name_of(advice.bot)} played {move}", steps, opens)
        action = ("Play it", partial(self._driver.play, advice))
        return Story(f"Why {name_of(advice.bot)} would play {move}", steps, opens, action=action)

    def _present(self, advice: Advice, opens: Literal["first", "last"]) -> None:
        self._board.hint(advice.decision.move)
        self._stepper.tell(DECISION, partial(self._story, advice, opens), open_tab=True)

    def do_hint(self) -> None:
        self._driver.advise(partial(self._present, opens="last"))

    def do_why(self) -> None:
        self._driver.advise(partial(self._present, opens="first"))

    def do_move(self) -> None:
        self._driver.advise(self._driver.play)

    def do_autoplay(self, on: bool) -> None:
        self._driver.run(on)

    def do_speed(self, speed: Any) -> None:
        self._driver.speed = speed

    def do_choose(self, bot: str) -> None:
        asked = self._pending(self._advice())
        self._driver.bot = self._bots[bot]
        if asked:
            self.do_why()
