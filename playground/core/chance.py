"""Chance that replays the same in every process and on every Python version.

Python promises only `random()` across versions, so engines choose and shuffle with these helpers.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat, starmap
from random import Random
from typing import Any, NoReturn, TypeVar

from playground.core.checks import whole_number

T = TypeVar("T")

MAX_SEED = 2**128 - 1


def stream(seed: int, *purpose: object) -> Random:
    """A generator of its own for one purpose, such as ("move", 12), so that no state needs saving."""
    return Random(_key(seed, *purpose))


def _key(*parts: object) -> str:
    return "/".join(map(str, parts))


class LazyRandom(Random):
    """A generator that is seeded only when it is rolled, since seeding takes longer than a move."""

    def __init__(self) -> None:
        self.gauss_next = None
        self.rolled = False

    def _seed_once(self) -> None:
        if not self.rolled:
            self.rolled = True
            self.seed(0)

    def random(self) -> float:
        self._seed_once()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._seed_once()
        return super().getrandbits(k)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        self._seed_once()  # which also forgets the spare value of the move before
        return super().gauss(mu, sigma)


class MoveChance(LazyRandom):
    """The generator for each move of a game in turn: `stream(seed, "move", self.move)`."""

    __slots__ = ("_game_seed", "_seeded_for", "move")

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.move = 0
        self._game_seed, self._seeded_for = seed, -1

    def _seed_once(self) -> None:
        if self._seeded_for != self.move:
            self._seeded_for = self.move
            self.seed(_key(self._game_seed, "move", self.move))

    def random(self) -> float:
        if self._seeded_for != self.move:  # a reshuffle rolls a hundred times, so no call is wasted
            self._seed_once()
        return Random.random(self)

    # In a class that has its own `random` but not this, `choice` and `randint` would roll another way.
    getrandbits = LazyRandom.getrandbits


class Noticing(Random):
    """Rolls another generator, and notes that it did."""

    def __init__(self, rng: Random) -> None:
        self.gauss_next = None
        self.rolled = False
        self._rng = rng

    def random(self) -> float:
        self.rolled = True
        return self._rng.random()

    def getrandbits(self, k: int, /) -> int:
        self.rolled = True
        return self._rng.getrandbits(k)


def new_seed() -> int:
    """A random seed, short enough to read out to a class."""
    return secrets.randbelow(1_000_000)


def checked_seed(seed: object) -> int:
    number = whole_number(seed, "The seed")
    if number > MAX_SEED:
        raise ValueError("The seed is too large: it must be below 2**128.")
    return number


def below(n: int, rng: Random) -> int:
    return int(rng.random() * n)


def choice(items: Sequence[T], rng: Random) -> T:
    return items[below(len(items), rng)]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """Each item gets a roll, and the lowest comes first."""
    rolls = starmap(rng.random, repeat(()))
    return sorted(items, key=partial(next, rolls))  # with no Python call for each item, as a lambda has


def skip_rolls(count: int, rng: Random) -> None:
    """Leave the generator as `count` calls of `random()` would, each of which takes 64 bits."""
    rng.getrandbits(64 * count)


# All that a move may lead to, found by making it once for each way that its dice can fall.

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
    """What the dice showed for an outcome, such as "4" or "heads, 2".

    Empty for a sample, and for an outcome that an engine lists itself.
    """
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
    """Raised for chance that has no list of outcomes. It is no Exception, which the engine might catch."""


class _Unrollable(Random):
    def __init__(self) -> None:
        self.gauss_next = None

    def random(self, *arguments: Any) -> NoReturn:
        raise _CannotBeListed

    getrandbits = random


_NO_CHANCE = _Unrollable()


class _Branching(_Unrollable):
    """A generator that follows one way through a move's chance.

    Takes the branches that it is given, then always the first, and notes those that it passes over.
    """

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
    """How many options there are, up to just past the limit.

    `len` refuses a range that is longer than a machine's word.
    """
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
