"""The stepper's tab of a person's moves with their values, which fills in before anybody asks."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any

from playground.core.bots import Seen, Step
from playground.core.event_loop import running_loop
from playground.core.faults import FAULTS, raised
from playground.core.time_limit import thread_time
from playground.core.timeline import Frame
from playground.lab import background
from playground.lab.driver import RUN, Advice, Driver
from playground.ui.board import Board
from playground.ui.stepper import CANDIDATES, DECISION, Stepper, Story

TITLE = "Your moves at a glance"
QUICK_SECONDS = 0.005
"""After candidates that took less, the next get no thread: starting one would cost as much as they do."""


class Candidates:
    """Only for a board that has `candidates`. They are valued in a sample of what the mover may know."""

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
        """`advice` is the decision that the other tab tells of."""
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
