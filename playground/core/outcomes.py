"""All that a move may lead to, found by making it once for each way that its dice can fall."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NoReturn, TypeVar

from playground.core.chance import stream

T = TypeVar("T")

MOST_BRANCHES = 256
MOST_ROLLS = 32
"""In one move. "Roll again on a 1" could go on for ever."""
SAMPLES = 20


class Sampled(list[tuple[float, T]]):
    """Outcomes that could not be listed. Each probability is a share of `SAMPLES` tries."""


class Outcome(tuple[float, T]):
    """A (probability, result) pair that also knows what the dice showed."""

    fell = ""


def outcome(probability: float, result: T, fell: str) -> Outcome[T]:
    pair = Outcome((probability, result))
    pair.fell = fell
    return pair


def what_fell(pair: tuple[float, Any]) -> str:
    """Such as "4" or "heads, 2". Empty for a sample, and for an outcome that an engine lists itself."""
    return pair.fell if isinstance(pair, Outcome) else ""


def outcomes_of(play: Callable[[Random], T]) -> list[tuple[float, T]]:
    """Each result of `play(rng)`, with its probability."""
    try:
        return [(1.0, play(_NO_CHANCE))]  # most moves roll nothing, and this way is quicker
    except _CannotBeListed:
        pass
    try:
        return _listed(play)
    except _CannotBeListed:
        return _sampled(play)


def _listed(play: Callable[[Random], T]) -> list[tuple[float, T]]:
    found: list[tuple[float, T]] = []
    waiting: list[list[int]] = [[]]
    while waiting:
        rng = _Branching(waiting.pop())
        result = play(rng)
        found.append(outcome(1 / rng.ways, result, ", ".join(rng.fallen)))
        waiting += rng.not_taken
        if len(found) + len(waiting) > MOST_BRANCHES:
            raise _CannotBeListed
    return found


def _sampled(play: Callable[[Random], T]) -> Sampled[T]:
    results: list[T] = []
    counts: list[int] = []
    for number in range(SAMPLES):
        result = play(_EvenlySpread(number))
        if result in results:
            counts[results.index(result)] += 1
        else:
            results.append(result)
            counts.append(1)
    return Sampled((count / SAMPLES, result) for count, result in zip(counts, results, strict=True))


class _CannotBeListed(BaseException):
    """Not an Exception, which the engine might catch."""


class _Unrollable(Random):
    def __init__(self) -> None:
        self.gauss_next = None

    def random(self, *arguments: Any) -> NoReturn:
        raise _CannotBeListed

    getrandbits = random


_NO_CHANCE = _Unrollable()


class _Branching(_Unrollable):
    """Takes the branches that it is given, then always the first, and notes those that it passes over."""

    def __init__(self, branches: list[int]) -> None:
        super().__init__()
        self.ways = 1
        self.not_taken: list[list[int]] = []
        self._branches = branches
        self._rolls = 0
        self.fallen: list[str] = []

    def choice(self, options: Sequence[T]) -> T:  # type: ignore[override]
        if self._rolls == len(self._branches):
            if not 0 < _count(options) <= MOST_BRANCHES or self._rolls == MOST_ROLLS:
                raise _CannotBeListed
            self.not_taken += ([*self._branches, other] for other in range(len(options) - 1, 0, -1))
            self._branches.append(0)
        self._rolls += 1
        self.ways *= len(options)
        chosen = options[self._branches[self._rolls - 1]]
        self.fallen.append(str(chosen))
        return chosen

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))  # also for `randint`


def _count(options: Sequence[Any]) -> int:
    """`len` refuses a range that is longer than a machine's word."""
    return len(options[: MOST_BRANCHES + 1] if isinstance(options, range) else options)


class _EvenlySpread(Random):
    """The samples' first `random()`s lie evenly from 0 to 1, so `rng.random() < 0.3` comes out at 30%."""

    def __init__(self, number: int) -> None:
        self.gauss_next = None
        self._rng = stream(number, "outcomes")
        self._first = [(number + 0.5) / SAMPLES]

    def random(self) -> float:
        return self._first.pop() if self._first else self._rng.random()

    def getrandbits(self, k: int, /) -> int:
        return self._rng.getrandbits(k)
