"""Running a student's code, and stopping it if it never ends."""

from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from typing import TypeVar

from playground.core.time_limit import TICK, OutOfTime, TimeLimit
from playground.lab import background

T = TypeVar("T")

WATCH_SECONDS = 10
SECONDS_TO_STOP = 2


def within(seconds: float, work: Callable[[], T]) -> T:
    """What `work` returns or raises, or `OutOfTime`. Code that cannot be stopped is left in its thread."""
    limit = TimeLimit(seconds)

    def limited() -> T:
        with limit.enforced():
            return work()

    outcome = background.start(limited)
    try:
        while not (outcome.done() or limit.passed):
            wait([outcome], TICK)
    finally:  # also when the kernel is interrupted
        limit.expire()
        wait([outcome], SECONDS_TO_STOP)
    if not outcome.done():
        raise OutOfTime
    return outcome.result()


def run_to_watch(function: Callable[..., T], *arguments: object) -> T:
    """All the positions that it reaches are kept, so it may not run long."""
    try:
        return within(WATCH_SECONDS, partial(function, *arguments))
    except OutOfTime:
        raise ValueError(
            f"It was stopped after {WATCH_SECONDS} seconds. Watch it on something smaller."
        ) from None
