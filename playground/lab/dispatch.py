"""Hands an experiment's games out in batches, to any executor, and again if a worker is lost."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass, field

from playground.core.rules import rules_class
from playground.lab import batch
from playground.lab.batch import Batch, play_batch
from playground.lab.pickling import pickled
from playground.lab.plan import Plan
from playground.lab.results import Arm, Results
from playground.lab.run import Run, RunFault
from playground.runtime import background

TRIES = 4
"""How often workers may be lost over the same game before it is blamed."""


@dataclass
class Queue:
    """The games of one arm that are still to be handed out."""

    arm: Arm
    sent: Plan | bytes
    waiting: deque[range]
    handed_out: int
    batch_size: int = 1
    losses: Counter[int] = field(default_factory=Counter)
    """By a batch's first game."""

    def take(self, most: int) -> range:
        numbers = self.waiting.popleft()
        if numbers[most:]:
            self.waiting.appendleft(numbers[most:])
        self.handed_out += len(numbers[:most])
        return numbers[:most]

    def put_back(self, numbers: range) -> None:
        if numbers:
            self.handed_out -= len(numbers)
            self.waiting.appendleft(numbers)


class Dispatch:
    """Sends batches of games to an executor.

    Iterating plays the games that `results` lack, and yields now and then. Stopping cancels the rest.
    """

    def __init__(
        self, results: Results, on: Executor, at_once: int, game_seconds: float | None = None
    ) -> None:
        """Prepare to play on an executor. `at_once` batches are out at a time."""
        self._results, self._on, self._at_once, self._game_seconds = results, on, at_once, game_seconds
        plans: Sequence[Plan | bytes] = results.plans if on is background.INLINE else pickled(results.plans)
        self._queues = [
            Queue(arm, sent, deque(arm.missing()), arm.played)
            for arm, sent in zip(results.arms, plans, strict=True)
        ]
        self._out: dict[Future[Batch], tuple[Queue, range]] = {}
        self.played = results.played

    def __iter__(self) -> Iterator[None]:
        try:
            while self._out or self._unfinished():
                while len(self._out) < self._at_once and (queues := self._unfinished()):
                    self._hand_out(queues)
                for future in background.wait_for_any(self._out, batch.SECONDS):
                    self._take_in(future, *self._out.pop(future))
                yield
        finally:
            for future in self._out:
                future.cancel()

    def _unfinished(self) -> list[Queue]:
        return [queue for queue in self._queues if queue.waiting]

    def _hand_out(self, queues: list[Queue]) -> None:
        # The arm that is furthest behind, so that all estimates sharpen together.
        queue = min(queues, key=lambda each: each.handed_out / each.arm.plan.games)
        left = sum(len(numbers) for each in queues for numbers in each.waiting)
        # Smaller at the end, so that no worker waits idle.
        numbers = queue.take(max(1, min(queue.batch_size, left // self._at_once)))
        task = queue.sent, numbers.start, len(numbers), self._game_seconds
        try:
            self._out[background.start(play_batch, *task, on=self._on)] = queue, numbers
        except BrokenExecutor:
            raise self._stopped("The executor has lost a worker, and takes no more tasks.") from None

    def _take_in(self, future: Future[Batch], queue: Queue, numbers: range) -> None:
        try:
            played = future.result()
        except Exception as error:
            # Dask has its own error for this, and importing Dask to name it would be slow.
            if not isinstance(error, BrokenExecutor) and type(error).__name__ != "KilledWorker":
                raise self._stopped(f"A worker could not play the games: {error!r}.") from error
            self._lost(queue, numbers)
            return
        if played.games:
            queue.arm.batches.append(played)
        self.played += played.games
        if played.fault:
            raise self._failed(queue.arm.plan, numbers[played.games], *played.fault)
        del queue.losses[numbers.start]
        queue.batch_size = max(1, int(0.8 * batch.SECONDS * played.games / max(played.seconds, 1e-6)))
        queue.put_back(numbers[played.games :])

    def _lost(self, queue: Queue, numbers: range) -> None:
        """One death fails every batch that is out. So after two, games go singly, to find the cause."""
        queue.losses[numbers.start] += 1
        losses = queue.losses[numbers.start]
        if losses >= TRIES and len(numbers) == 1 and not self._out and self._at_once == 1:
            raise self._failed(queue.arm.plan, numbers.start, f"It killed its worker process {losses} times.")
        if losses >= 2:
            self._at_once, queue.batch_size = 1, max(1, len(numbers) // 2)
        queue.put_back(numbers)

    def _stopped(self, why: str) -> RunFault:
        fault = RunFault(why)
        fault.run = Run(self._results)
        return fault

    def _failed(self, plan: Plan, number: int, why: str, traceback: str = "") -> RunFault:
        seed, rules = plan.seed_of(number), plan.setup_for(number).rules
        changed = ", ".join(f"{name}={value!r}" for name, value in rules.unusual().items())
        start = "" if plan.setup.start is None else f", start={plan.setup.start!r}"
        opening = f", opening={plan.setup.opening}" if plan.setup.opening else ""
        bots = ", ".join(plan.names[place] for place in plan.seating(number))
        fault = self._stopped(f"The game with seed {seed} failed. {why}")
        fault.seed = seed
        fault.add_note(
            f"To repeat it, simulate {rules_class(rules).__name__}({changed}) with games=1, seed={seed}"
            f"{start}{opening} and these bots in the seats: {bots}.\n{traceback}".rstrip()
        )
        return fault
