"""Positions that note what a student's code does with them, so that it can be checked and shown."""

import warnings
from dataclasses import dataclass
from random import Random
from typing import Any

from playground.core.chance import LazyRandom
from playground.core.position import become

PAST_CHANCE = (
    "This search looks past a move that uses chance, and with no generator after() always rolls the same. "
    "Stop the plan there, or write after(move, rng)."
)


@dataclass(eq=False)
class ReachedPosition:
    """A position that the code reached."""

    position: Any
    moves: tuple[Any, ...] = ()
    parent: "ReachedPosition | None" = None
    continued: bool = False
    """Whether the code went on from it."""


def noting_visits(position: Any, visits: list[ReachedPosition]) -> Any:
    """A copy of the position. Every move made on it, or on what comes of it, is added to `visits`."""

    class Noting(type(position)):  # type: ignore[misc]
        visit: ReachedPosition

        def copy(self) -> Any:
            twin = super().copy()
            twin.visit = self.visit
            return twin

        def apply(self, move: Any, rng: Random | None = None) -> None:
            become(self, super().apply(move, rng))
            self.visit.continued = True
            self.visit = ReachedPosition(super().copy(), (*self.visit.moves, move), self.visit)
            visits.append(self.visit)

        def after(self, move: Any, rng: Random | None = None) -> Any:
            """The position after a move, noted as a visit.

            Eel refills its board after the winning line too, which changes no plan.
            """
            fixed = LazyRandom()
            following = super().after(move, rng or fixed)
            if fixed.rolled and not following.over:
                warnings.warn(PAST_CHANCE, stacklevel=2)
            return following

    first = position.copy()
    first.__class__, first.visit = Noting, ReachedPosition(position)
    return first


def by_depth(visits: list[ReachedPosition]) -> list[list[ReachedPosition]]:
    levels: list[list[ReachedPosition]] = [
        [] for _ in range(max((len(visit.moves) for visit in visits), default=0))
    ]
    for visit in visits:
        levels[len(visit.moves) - 1].append(visit)
    return levels


def in_play(level: list[ReachedPosition]) -> list[ReachedPosition]:
    """One visit for each position that is not lost: if there are several, one that was continued."""
    distinct: dict[str, ReachedPosition] = {}
    for visit in sorted(level, key=lambda visit: not visit.continued):
        if visit.position.outcome != "lost":
            distinct.setdefault(str(visit.position), visit)
    return list(distinct.values())
