"""Searching for an order of taps that wins: a beam, widened until it finds one or drops nothing."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from playground.games.carjam.crowd import crowd
from playground.games.carjam.engine import Jam
from playground.games.carjam.moves import Tap

BUDGET = 200_000
"""Positions to look at."""

# Tuned on other seeds than the benchmark's.
WAITING, EXCUSED = 1.5, 0.5
BURIED = [round(others**1.35, 2) for others in range(12)]
FADINGS = (0.72, 0.6, 0.85, 0.66, 0.78)
WORRY = 1.35
WIDENING = 1.25


class Outlook(NamedTuple):
    """How much each car matters to one attempt."""

    fading: float
    """Each car matters this much of the one before it."""
    worries: tuple[float, ...]
    """And this much more if earlier attempts jammed at it. Counted from the end of the queue."""


class Line(NamedTuple):
    """Some taps, and the position that they lead to."""

    trouble: float
    jam: Jam
    depth: int = 0
    first: Tap | None = None
    tap: Tap | None = None
    parent: "Line | None" = None

    def back(self) -> list["Line"]:
        """The lines from the first tap to this one."""
        lines, line = [], self
        while line.parent:
            lines.append(line)
            line = line.parent
        return lines[::-1]


@dataclass
class Attempt:
    """One run of the beam."""

    width: int
    best: Line
    """The winning line, or else the best of those that got furthest."""
    nodes: int = 0
    dropped: int = 0
    openings: dict[Tap | None, float] = field(default_factory=dict)
    """The trouble after each first tap that does not jam."""
    furthest: dict[Tap | None, Line] = field(default_factory=dict)
    """For each first tap, the last of its lines to be kept."""


@dataclass
class Solution:
    verdict: Literal["win", "no win", "budget spent"]
    attempts: list[Attempt]

    @property
    def nodes(self) -> int:
        return sum(attempt.nodes for attempt in self.attempts)

    @property
    def best(self) -> Line:
        return max((attempt.best for attempt in self.attempts), key=lambda line: line.depth)


def solve(jam: Jam, budget: int = BUDGET) -> Solution:
    """After each failure, keep more lines, and dig earlier for the car at which they jammed."""
    attempts: list[Attempt] = []
    width, worries = 1, [1.0] * (len(jam.cars) + 1)
    while True:
        outlook = Outlook(FADINGS[len(attempts) % len(FADINGS)], tuple(worries))
        attempts.append(attempt := beam(jam, width, outlook, budget))
        budget -= attempt.nodes
        if attempt.best.jam.outcome == "won":
            return Solution("win", attempts)
        if budget <= 0:
            return Solution("budget spent", attempts)
        if not attempt.dropped:  # so every order has been tried
            return Solution("no win", attempts)
        worries[len(attempt.best.jam.cars)] *= WORRY
        width = max(width + 1, int(width * WIDENING))


def beam(start: Jam, width: int, outlook: Outlook, budget: int) -> Attempt:
    """Go one tap deeper at a time, keeping only the `width` lines with the least trouble."""
    attempt = Attempt(width, Line(0, start))
    kept = [attempt.best]
    while kept and attempt.best.jam.outcome != "won":
        following: dict[str, Line] = {}  # at one depth, the board settles everything else
        for line in kept:
            for tap in line.jam.legal_moves():
                if attempt.nodes == budget:
                    return attempt
                attempt.nodes += 1
                jam = line.jam.copy()
                jam.apply(tap)
                if jam.outcome != "lost" and (board := "".join(jam.columns)) not in following:
                    following[board] = Line(
                        trouble(jam, outlook), jam, line.depth + 1, line.first or tap, tap, line
                    )
        ranked = sorted(following.values(), key=lambda line: line.trouble)
        kept = ranked[:width]
        attempt.dropped += len(ranked) - len(kept)
        attempt.openings = attempt.openings or {line.tap: line.trouble for line in ranked}
        attempt.furthest |= {line.first: line for line in reversed(kept)}
        attempt.best = kept[0] if kept else attempt.best
    return attempt


def trouble(jam: Jam, outlook: Outlook) -> float:
    """Everybody takes the next free seat of their colour, nearest first. Each adds trouble for being early
    (waiting for a distant car) or late (buried, with their car close)."""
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
