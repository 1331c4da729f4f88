"""Saying so at the time, when a rule change has made the game unwinnable."""

from collections.abc import Callable
from concurrent.futures import Future

from playground.ai.review import words
from playground.ai.review.review import made_unwinnable
from playground.ai.review.running import Running
from playground.core.game import Game
from playground.core.timeline import Frame
from playground.ui.wording import worded


class RuleWarning:
    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        self._game, self._report = game, report
        self._frame = game.timeline.now
        self._change: Frame | None = None
        self._running: Running | None = None
        self._said = False

    def refresh(self) -> None:
        timeline = self._game.timeline
        now, before, last_seen = timeline.now, timeline.before, self._frame
        self._frame = now
        if self._change and not any(frame is self._change for frame in timeline.since_the_deal()):
            self.stop()  # it has been undone
        if now.kind == "set" and not now.dealt and before is last_seen:
            self.stop()
            seat = next(iter(self._game.human_seats), 0)
            self._change = now
            work = made_unwinnable(self._game, before.position, now.position, seat)
            self._running = Running(work, lambda: None, self._found, asked_for=False)
            self._running.start()

    def stop(self) -> None:
        if self._running:
            self._running.cancel()
        if self._said:
            self._report("")
        self._running, self._change, self._said = None, None, False

    def _found(self, unwinnable: Future[bool]) -> None:
        """A fault in the game's code is left for a review to report, since nobody asked for this."""
        if self._change and not unwinnable.exception() and unwinnable.result():
            self._said = True
            self._report(f"{words.rule_change(worded(self._change))} Undo takes it back.")
