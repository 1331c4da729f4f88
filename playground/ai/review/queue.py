"""Doing reviews in the background, one after another, since each holds many positions while it runs."""

import time
from asyncio import AbstractEventLoop
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from playground.ai.review.judgements import Work
from playground.core.faults import FAULTS, Fault, raised
from playground.runtime import background
from playground.runtime.background import running_loop

PIECE_SECONDS = 0.05
QUICK_SECONDS = 0.1
"""So much of any work is done at once, so that a quick review waits for no slow one."""
LONGEST_SECONDS = 60
"""Work that has taken this long is stopped if a review is waiting behind it."""


class QueuedReview:
    """Work in the queue. It is done in pieces, so that even without threads a page goes on answering."""

    def __init__(
        self,
        work: Work[Any],
        progress: Callable[[], None],
        then: Callable[[Future[Any]], None],
        asked_for: bool = True,
    ) -> None:
        """Queue a review's work.

        `progress` is called between any pieces. Unless cancelled, `then` gets the answer or the error. Work
        that was not `asked_for` gives way to all that was.
        """
        self.work, self.progress, self.then, self.asked_for = work, progress, then, asked_for
        self.answer: Future[Any] = Future()
        self.seconds = 0.0
        self.ahead = 0
        """How many reviews it is waiting for."""
        self.cancelled = False

    def start(self) -> None:
        loop = running_loop()
        if loop:
            _QUEUES.setdefault(loop, _Queue()).add(self)
        else:
            background.start(self.work_for, float("inf"), then=lambda _: self.report(finished=True))

    def cancel(self) -> None:
        self.cancelled = True

    def work_for(self, seconds: float) -> None:
        started = time.monotonic()
        try:
            while not self.cancelled:
                next(self.work)
                if time.monotonic() > started + seconds:
                    break
        except StopIteration as end:
            self.answer.set_result(end.value)
        except FAULTS as error:
            self.answer.set_exception(error)
        self.seconds += time.monotonic() - started

    def report(self, finished: bool) -> None:
        if self.cancelled:
            return
        if finished:
            self.then(self.answer)
        else:
            self.progress()


class _Queue:
    """The reviews that wait, which are done one piece at a time.

    Only its event loop touches it, and one piece runs at a time, so it needs no lock.
    """

    def __init__(self) -> None:
        self._waiting: list[QueuedReview] = []

    def add(self, running: QueuedReview) -> None:
        self._waiting.append(running)
        if len(self._waiting) == 1:
            self._start_a_piece()

    def _start_a_piece(self) -> None:
        quick = (each for each in self._waiting if each.seconds < QUICK_SECONDS)
        running = next(quick, self._waiting[0])
        background.start(running.work_for, PIECE_SECONDS, then=partial(self._after_piece, running))

    def _after_piece(self, running: QueuedReview, piece: Future[None]) -> None:
        everybody = self._waiting
        wanted = any(each.asked_for and not each.cancelled for each in everybody if each is not running)
        if wanted and running.seconds > LONGEST_SECONDS and not running.answer.done():
            stopped = f"The review was stopped after {LONGEST_SECONDS} seconds, since others are waiting."
            running.answer.set_exception(ValueError(stopped))
        elif error := piece.exception():  # such as a KeyboardInterrupt that somebody's code raises
            running.answer.set_exception(Fault(raised(error)))
        self._waiting = []
        for each in sorted(everybody, key=lambda each: not each.asked_for):
            if each.cancelled or each.answer.done():
                each.work.close()  # which frees its positions
            else:
                each.ahead = len(self._waiting)
                self._waiting.append(each)
            # Called apart, so that a fault on one page holds up no other.
            background.call_on(running_loop(), partial(each.report, each.answer.done()))
        if self._waiting:
            self._start_a_piece()


_QUEUES: WeakKeyDictionary[AbstractEventLoop, _Queue] = WeakKeyDictionary()
