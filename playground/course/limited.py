"""Running a student's code, and stopping it if it never ends."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from playground.core.time_limit import raise_in

T = TypeVar("T")

WATCHED = 10
WAITING = 15
"""The limit counts computing, so that a busy machine fails nobody. Waiting may take this many times it."""


class Stopped(SystemExit):
    """Not an Exception, so that `except Exception` in an answer lets it by."""


def within(seconds: float, work: Callable[[], T]) -> T:
    """What `work` returns or raises, or `Stopped`."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    computed, waited = time.process_time() + seconds, time.monotonic() + seconds * WAITING
    thread.start()
    try:
        while thread.is_alive() and time.process_time() < computed and time.monotonic() < waited:
            thread.join(0.05)
    finally:  # also when the kernel is interrupted
        _stop(thread)
    if not outcome.done():
        raise Stopped
    return outcome.result()


def patiently(function: Callable[..., T], *arguments: object) -> T:
    """For code that is being watched. All the positions that it reaches are kept, so it may not run long."""
    try:
        return within(WATCHED, partial(function, *arguments))
    except Stopped:
        raise ValueError(f"It was stopped after {WATCHED} seconds. Watch it on something smaller.") from None


def _stop(thread: threading.Thread) -> None:
    """More than once, since a bare `except` may swallow it."""
    for _ in range(20):
        if thread.is_alive() and thread.ident:
            raise_in(thread.ident, Stopped)
            thread.join(0.1)
