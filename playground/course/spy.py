"""Positions that note what a student's code does with them, so that it can be checked and shown."""

from dataclasses import dataclass
from random import Random
from typing import Any


@dataclass(eq=False)
class Visit:
    """A position that the code reached."""

    position: Any
    moves: tuple[Any, ...] = ()
    parent: "Visit | None" = None
    continued: bool = False
    """Whether the code went on from it."""


def spy_on(position: Any, visits: list[Visit]) -> Any:
    """A copy of the position. Every move made on it, or on what comes of it, is added to `visits`."""

    class Spy(type(position)):  # type: ignore[misc]
        _visit: Visit

        def copy(self) -> Any:
            twin = super().copy()
            twin._visit = self._visit
            return twin

        def apply(self, move: Any, rng: Random | None = None) -> None:
            super().apply(move, rng)
            self._visit.continued = True
            self._visit = Visit(super().copy(), (*self._visit.moves, move), self._visit)
            visits.append(self._visit)

    spy = position.copy()
    spy.__class__, spy._visit = Spy, Visit(position)
    return spy


def by_depth(visits: list[Visit]) -> list[list[Visit]]:
    levels: list[list[Visit]] = [[] for _ in range(max((len(visit.moves) for visit in visits), default=0))]
    for visit in visits:
        levels[len(visit.moves) - 1].append(visit)
    return levels


def in_play(level: list[Visit]) -> list[Visit]:
    """One visit for each position that is not lost: if there are several, one that was continued."""
    distinct: dict[str, Visit] = {}
    for visit in sorted(level, key=lambda visit: not visit.continued):
        if visit.position.outcome != "lost":
            distinct.setdefault(str(visit.position), visit)
    return list(distinct.values())
