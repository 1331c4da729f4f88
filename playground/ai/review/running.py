"""Doing a review's work in the background, a small piece at a time."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from playground.ai.review.verdict import Work
from playground.core.event_loop import running_loop
from playground.core.time_limit import TimeLimit
from playground.lab import background

PIECE_SECONDS = 0.05

_TURN = threading.Lock()
"""However many reviews there are, the event loop competes with one."""


class Running:
    """Each piece is started from the event loop, so that even without threads a page goes on answering."""

    def __init__(
        self, work: Work[Any], progress: Callable[[], None], then: Callable[[Future[Any]], None]
    ) -> None:
        """`progress` is called between pieces. Unless cancelled, `then` gets the answer or the error."""
        self._work, self._progress, self._then = work, progress, then
        self._seconds = PIECE_SECONDS if running_loop() else math.inf
        self._answer: Future[Any] = Future()
        self.cancelled = False

    def start(self) -> None:
        background.start(self._piece, then=self._after_piece)

    def cancel(self) -> None:
        self.cancelled = True

    def _piece(self) -> None:
        with _TURN:
            limit = TimeLimit(self._seconds, time.monotonic)
            try:
                while not self.cancelled:
                    next(self._work)
                    if limit.passed:
                        break
            except StopIteration as end:
                self._answer.set_result(end.value)
            except Exception as error:
                self._answer.set_exception(error)

    def _after_piece(self, piece: Future[None]) -> None:
        if self.cancelled:
            return
        if self._answer.done():
            self._then(self._answer)
        else:
            self._progress()
            self.start()
