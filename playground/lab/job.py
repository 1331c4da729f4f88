"""A run in the background of a page: it reports as it goes, and gives way to the next one."""

import asyncio
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.core.errors import raised
from playground.lab.background import call_on
from playground.lab.dispatch import Dispatch
from playground.lab.pool import Pool
from playground.lab.run import Run

COUNT_SECONDS, MEASURE_SECONDS = 1, 10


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
class Progress:
    run: Run | None
    digest: Any = None
    going: bool = False
    trouble: str = ""


class Job:
    """Its thread mostly waits for workers. `show` is called on the page's event loop, if there is one."""

    def __init__(
        self,
        limits: Limits,
        prepare: Callable[[], Run],
        digest: Callable[[Run], Any],
        show: Callable[[Progress], None],
        loop: asyncio.AbstractEventLoop | None,
    ) -> None:
        self._limits, self._prepare, self._digest, self._show, self._loop = (
            limits,
            prepare,
            digest,
            show,
            loop,
        )
        self._stopped = threading.Event()
        self._dropped = False
        self._digested: Any = None
        self._thread = threading.Thread(target=self._work, name="lab", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """End it, and show what it has."""
        self._stopped.set()

    def drop(self) -> None:
        """End it, and hear no more of it."""
        self._dropped = True
        self.stop()

    def _work(self) -> None:
        run, trouble = None, ""
        try:
            run = self._prepare()
            trouble = self._admitted(run)
        except ValueError as error:
            trouble = str(error)
        except Exception as error:
            if not threading.main_thread().is_alive():
                return  # the process is ending, and its pools take no more work
            trouble = raised(error)
        self._report(run, False, trouble)

    def _admitted(self, run: Run) -> str:
        limits = self._limits
        if limits.games and run._wanted > limits.games:
            raise ValueError(
                f"That is {run._wanted:,} games, and this server plays up to {limits.games:,} in a run. "
                "Ask for fewer, or use a notebook or the playground command."
            )
        # The wait is for a run that was just dropped to leave its place.
        if limits.places and not limits.places.acquire(timeout=1):
            raise ValueError("The server is busy with other people’s runs. Try again in a moment.")
        try:
            return self._play(run)
        finally:
            if limits.places:
                limits.places.release()

    def _play(self, run: Run) -> str:
        limits, started = self._limits, time.monotonic()
        counted = measured = started
        games = 0
        # One batch for each worker, so that runs take turns and a dropped one leaves little behind.
        for _ in Dispatch(run, limits.pool, limits.pool.size, limits.game_seconds):
            now = time.monotonic()
            if self._stopped.is_set() or not run.partial:
                break
            if limits.seconds and now > started + limits.seconds:
                return limits.out_of_time
            # Figures are worked out in the server's own process, so only when they have had time to change.
            fewest = min(map(run._played, range(len(run._plans))))
            if fewest > 2 * games or (fewest > games and now > measured + MEASURE_SECONDS):
                games, counted, measured = fewest, now, now
                self._report(run, going=True)
            elif now > counted + COUNT_SECONDS:
                counted = now
                self._tell(Progress(run, self._digested, going=True))
        return ""

    def _report(self, run: Run | None, going: bool, trouble: str = "") -> None:
        if self._dropped:
            return
        try:
            self._digested = self._digest(run) if run else None
        except Exception as error:  # a game's own measures may be anybody's code
            self.stop()
            run, self._digested, trouble = None, None, f"The games could not be measured: {error!r}."
        self._tell(Progress(run, self._digested, going, trouble))

    def _tell(self, progress: Progress) -> None:
        call_on(self._loop, lambda: self._dropped or self._show(progress))
