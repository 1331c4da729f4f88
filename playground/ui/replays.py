"""Replaying games for a page: in the background, and for as long as its visitor waits."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import panel as pn

from playground.core.history.record import in_overtime
from playground.runtime import background
from playground.runtime.time_limit import TimeLimit
from playground.ui.workarounds import call_on_loop

T = TypeVar("T")

TURN_SECONDS = 0.05
_TURN = threading.Lock()


def start(work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
    """Do work that replays games, in the background.

    No replay in `work` gives up for lack of time. `then` is called if the page is still open.
    """
    doc = pn.state.curdoc
    session = doc.session_context if doc else None

    def has_left() -> bool:
        return bool(session and session.destroyed)

    def run() -> T:
        turns = _Turns(has_left)
        try:
            with in_overtime(turns.wait):
                return work()
        finally:
            turns.release()

    def finish(done: Future[T]) -> None:
        if not session:
            then(done)
        elif not has_left():
            call_on_loop(doc, partial(then, done))

    background.start(run, then=finish)


class _Turns:
    """Has slow replays take turns, so that however many there are, the event loop competes with only one."""

    def __init__(self, has_left: Callable[[], bool]) -> None:
        self._has_left = has_left
        self._turn: TimeLimit | None = None

    def wait(self) -> None:
        if self._has_left():
            raise ValueError("Nobody is waiting for this game.")
        if self._turn and self._turn.passed:
            self.release()
            time.sleep(0.001)  # or this thread would take the lock straight back
        if not self._turn:
            _TURN.acquire()
            self._turn = TimeLimit(TURN_SECONDS, time.monotonic)

    def release(self) -> None:
        if self._turn:
            self._turn = None
            _TURN.release()
