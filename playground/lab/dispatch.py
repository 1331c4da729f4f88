"""Hands a run's games out in batches, to any executor, and again if a worker is lost."""

from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import Any

from playground.lab import batch
from playground.lab.batch import Batch, play_batch
from playground.lab.parcel import packed
from playground.lab.run import Run

TRIES = 4
"""How often workers may be lost over the same game before it is blamed."""


class Dispatch:
    """Iterating plays the games that `run` lacks, and yields now and then. Stopping cancels the rest."""

    def __init__(
        self, run: Run, executor: Executor | None, width: int = 1, patience: float | None = None
    ) -> None:
        """`width` batches are out at a time. With no executor, they are played in this process."""
        self._run, self._executor, self._width, self._patience = run, executor, width, patience
        self._plans = packed(run._plans) if executor else run._plans
        self._waiting = [deque(run._missing(arm)) for arm in range(len(run._plans))]
        self._handed = [run._played(arm) for arm in range(len(run._plans))]
        self.played = len(run)
        self._sizes = [1] * len(run._plans)
        self._out: dict[Future[Batch], tuple[int, range]] = {}
        self._losses: Counter[tuple[int, int]] = Counter()

    def __iter__(self) -> Iterator[None]:
        try:
            while self._out or any(self._waiting):
                while len(self._out) < self._width and any(self._waiting):
                    self._hand_out()
                for future in wait(self._out, batch.SECONDS, FIRST_COMPLETED).done:
                    self._take_in(future, *self._out.pop(future))
                yield
        finally:
            for future in self._out:
                future.cancel()

    def _hand_out(self) -> None:
        # The plan that is furthest behind, so that all estimates sharpen together.
        plans = self._run._plans
        arm = min(
            (arm for arm, waiting in enumerate(self._waiting) if waiting),
            key=lambda arm: self._handed[arm] / plans[arm].games,
        )
        left = sum(len(numbers) for waiting in self._waiting for numbers in waiting)
        size = max(1, min(self._sizes[arm], left // self._width))  # smaller at the end, so none waits idle
        numbers = self._waiting[arm].popleft()
        if numbers[size:]:
            self._waiting[arm].appendleft(numbers[size:])
        numbers = numbers[:size]
        self._handed[arm] += len(numbers)
        self._out[self._submit(self._plans[arm], numbers.start, len(numbers), self._patience)] = arm, numbers

    def _submit(self, *task: Any) -> Future[Batch]:
        if not self._executor:
            done: Future[Batch] = Future()
            done.set_result(play_batch(*task))
            return done
        try:
            return self._executor.submit(play_batch, *task)
        except BrokenExecutor:
            raise self._run._stopped("The executor has lost a worker, and takes no more tasks.") from None

    def _take_in(self, future: Future[Batch], arm: int, numbers: range) -> None:
        try:
            played = future.result()
        except Exception as error:
            # Dask has its own error for this, and importing Dask to name it would be slow.
            if not isinstance(error, BrokenExecutor) and type(error).__name__ != "KilledWorker":
                raise self._run._stopped(f"A worker could not play the games: {error!r}.") from error
            self._lost(arm, numbers)
            return
        self._run._add(arm, played)
        self.played += played.games
        if played.fault:
            raise self._run._failed(arm, numbers[played.games], *played.fault)
        self._losses.pop((arm, numbers.start), None)
        self._sizes[arm] = max(1, int(0.8 * batch.SECONDS * played.games / max(played.seconds, 1e-6)))
        self._put_back(arm, numbers[played.games :])

    def _lost(self, arm: int, numbers: range) -> None:
        """One death fails every batch that is out. So after two, games go singly, to find the cause."""
        self._losses[arm, numbers.start] += 1
        losses = self._losses[arm, numbers.start]
        if losses >= TRIES and len(numbers) == 1 and not self._out and self._width == 1:
            raise self._run._failed(arm, numbers.start, f"It killed its worker process {losses} times.")
        if losses >= 2:
            self._width, self._sizes[arm] = 1, max(1, len(numbers) // 2)
        self._put_back(arm, numbers)

    def _put_back(self, arm: int, numbers: range) -> None:
        if numbers:
            self._handed[arm] -= len(numbers)
            self._waiting[arm].appendleft(numbers)
