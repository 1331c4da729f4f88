"""A run in the background of a page: it reports as it goes, and gives way to the next one."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from playground.core.faults import FAULTS, explained
from playground.lab.dispatch import Dispatch
from playground.lab.results import Experiment, Results
from playground.runtime import background
from playground.runtime.pool import Pool
from playground.runtime.time_limit import TimeLimit

COUNT_SECONDS, MEASURE_SECONDS = 1, 10

E = TypeVar("E", bound=Experiment, default=Results)


@dataclass(frozen=True)
class Limits:
    pool: Pool
    games: int | None = None
    seconds: float | None = None
    game_seconds: float | None = None
    places: threading.Semaphore | None = None
    """One for each run that may go on at a time."""

    @property
    def out_of_time(self) -> str:
        return f"A run stops after {self.seconds or 0:g} seconds here."


@dataclass(frozen=True)
class Progress(Generic[E]):
    results: E | None
    figures: Any = None
    going: bool = False
    trouble: str = ""


class Job(Generic[E]):
    """An experiment that runs in the background of a page.

    It mostly waits for workers. `show` is called on the page's event loop, if there is one.
    """

    def __init__(
        self,
        limits: Limits,
        prepare: Callable[[], E],
        measure: Callable[[E], Any],
        show: Callable[[Progress[E]], None],
        loop: asyncio.AbstractEventLoop | None,
    ) -> None:
        self._limits, self._prepare, self._measure = limits, prepare, measure
        self._show, self._loop = show, loop
        self._stopped = threading.Event()
        self._dropped = False
        self._figures: Any = None
        self.finished = background.start_steps(self._work())

    def stop(self) -> None:
        """End it, and show what it has."""
        self._stopped.set()

    def drop(self) -> None:
        """End it, and hear no more of it."""
        self._dropped = True
        self.stop()

    def _work(self) -> Iterator[None]:
        results, trouble = None, ""
        try:
            results = self._prepare()
            trouble = yield from self._play_within_limits(results)
        except FAULTS as error:
            if not threading.main_thread().is_alive():
                return  # the process is ending, and its pools take no more work
            trouble = explained(error)
        self._report(results, False, trouble)

    def _play_within_limits(self, results: E) -> Generator[None, None, str]:
        limits = self._limits
        if limits.games and results.wanted > limits.games:
            raise ValueError(
                f"That is {results.wanted:,} games, and this server plays up to {limits.games:,} in a run. "
                "Ask for fewer, or use a notebook or the playground command."
            )
        # The wait is for a run that was just dropped to leave its place.
        if limits.places and not limits.places.acquire(timeout=1):
            raise ValueError("The server is busy with other people’s runs. Try again in a moment.")
        try:
            with closing(results.rounds()) as rounds:
                return (yield from self._play(results, rounds))
        finally:
            if limits.places:
                limits.places.release()

    def _play(self, experiment: E, rounds: Iterator[Results]) -> Generator[None, None, str]:
        limits = self._limits
        time_limit = TimeLimit(limits.seconds or math.inf, time.monotonic)
        counted = measured = time.monotonic()
        games = 0
        for number, results in enumerate(rounds):
            if number and (number == 1 or time.monotonic() > measured + COUNT_SECONDS):
                counted = measured = time.monotonic()
                self._report(experiment, going=True)
            # One batch for each worker, so that runs take turns and a dropped one leaves little behind.
            for _ in Dispatch(results, limits.pool, limits.pool.size, limits.game_seconds):
                now = time.monotonic()
                if self._stopped.is_set() or not experiment.partial:
                    return ""
                if time_limit.passed:
                    return limits.out_of_time
                # Figures cost the server's own process, so they wait until they have had time to change.
                fewest = min(arm.played for arm in results.arms)
                if fewest > 2 * games or (fewest > games and now > measured + MEASURE_SECONDS):
                    games, counted, measured = fewest, now, now
                    self._report(experiment, going=True)
                elif now > counted + COUNT_SECONDS:
                    counted = now
                    self._tell(Progress(experiment, self._figures, going=True))
                yield
        return ""

    def _report(self, results: E | None, going: bool, trouble: str = "") -> None:
        if self._dropped:
            return
        try:
            self._figures = self._measure(results) if results else None
        except FAULTS as error:  # a game's own measures may be anybody's code
            self.stop()
            results, self._figures, trouble = (
                None,
                None,
                f"The games could not be measured. {explained(error)}",
            )
        self._tell(Progress(results, self._figures, going, trouble))

    def _tell(self, progress: Progress[E]) -> None:
        def show() -> None:
            if not self._dropped:
                self._show(progress)

        background.call_on(self._loop, show)
