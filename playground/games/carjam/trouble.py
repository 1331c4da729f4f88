"""How bad a position looks, without looking ahead."""

from functools import lru_cache
from typing import NamedTuple

from playground.games.carjam.crowd import crowd
from playground.games.carjam.layout import Layout

# Tuned on other seeds than the benchmark's.
WAITING, EXCUSED = 1.5, 0.5
BURIED = [round(others**1.35, 2) for others in range(12)]
FADING = 0.72


class Outlook(NamedTuple):
    """How much each car matters to one attempt."""

    fading: float
    """Each car matters this much of the one before it."""
    worries: tuple[float, ...]
    """And this much more if earlier attempts jammed at it. Counted from the end of the queue."""


def trouble(jam: Layout, outlook: Outlook | None = None) -> float:
    """Everybody takes the next free seat of their colour, nearest first. Each adds trouble for being early
    (waiting for a distant car) or late (buried, with their car close)."""
    outlook = outlook or Outlook(FADING, (1.0,) * (len(jam.cars) + 1))
    free_seats = _seats(jam.cars, jam.aboard, jam.rules.car_capacity, outlook)
    seats = {color: iter(urgencies) for color, urgencies in free_seats}
    total = 0.0
    for color in jam.waiting:
        total += WAITING - EXCUSED * next(seats[color])
    for (row, col), others in crowd(jam.columns).in_the_way.items():
        total += BURIED[others] * next(seats[jam.columns[col][row]])
    return total


@lru_cache(maxsize=256)
def _seats(cars: str, aboard: int, capacity: int, outlook: Outlook) -> list[tuple[str, list[float]]]:
    """For each colour, how urgent its free seats are: 1 in the first car, and fading with each car after."""
    seats: dict[str, list[float]] = {}
    urgency, taken = 1.0, aboard
    for ahead, color in enumerate(cars):
        worried = min(1.0, urgency * outlook.worries[len(cars) - ahead])
        seats.setdefault(color, []).extend([worried] * (capacity - taken))
        urgency, taken = urgency * outlook.fading, 0
    return list(seats.items())
