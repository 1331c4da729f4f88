"""Chance that replays the same in every process and on every Python version.

Python promises only `random()` across versions, so engines choose and shuffle with these helpers.
"""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import repeat, starmap
from random import Random
from typing import TypeVar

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
