"""Chance that replays the same in every process and on every Python version.

Python promises only `random()` across versions, so engines choose and shuffle with these helpers.
"""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial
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


class MoveChance(Random):
    """`stream(seed, "move", self.move)`, seeded only on use: seeding takes longer than a move."""

    __slots__ = ("_seed", "_seeded_for", "move")

    def __init__(self, seed: int) -> None:
        self.move = 0
        self._seed, self._seeded_for = seed, -1
        self.gauss_next = None

    def _catch_up(self) -> None:
        if self._seeded_for != self.move:
            self._seeded_for = self.move
            self.seed(_key(self._seed, "move", self.move))

    def random(self) -> float:
        self._catch_up()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._catch_up()
        return super().getrandbits(k)


def new_seed() -> int:
    """Short enough to read out to a class."""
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
    return sorted(
        items, key=partial(next, iter(rng.random, None))
    )  # a fresh roll for each, with no Python call
