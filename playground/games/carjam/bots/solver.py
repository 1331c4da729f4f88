"""Searching for an order of taps that wins: a beam, widened until it finds one or drops nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from playground.ai.beam import beam_search
from playground.ai.verdict import Verdict
from playground.core.words import counted
from playground.games.carjam.engine import FADING, Jam, Outlook, trouble
from playground.games.carjam.moves import Tap

BUDGET = 200_000
"""Positions to look at."""

# Tuned on other seeds than the benchmark's.
FADINGS = (FADING, 0.6, 0.85, 0.66, 0.78)
WORRY = 1.35
WIDENING = 1.25


class TapOrder(NamedTuple):
    """Some taps, and the position that they lead to."""

    trouble: float
    jam: Jam
    depth: int = 0
    first: Tap | None = None
    tap: Tap | None = None
    parent: "TapOrder | None" = None

    def back(self) -> list["TapOrder"]:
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
    best: TapOrder
    """The winning line, or else the best of those that got furthest."""
    nodes: int = 0
    dropped: int = 0
    openings: dict[Tap | None, float] = field(default_factory=dict)
    """The trouble after each first tap that does not jam."""
    furthest: dict[Tap | None, TapOrder] = field(default_factory=dict)
    """For each first tap, the last of its lines to be kept."""


@dataclass
class Solution:
    verdict: Literal["win", "no win", "budget spent"]
    attempts: list[Attempt]

    @property
    def nodes(self) -> int:
        return sum(attempt.nodes for attempt in self.attempts)

    @property
    def best(self) -> TapOrder:
        return max((attempt.best for attempt in self.attempts), key=lambda line: line.depth)


def solve(jam: Jam, budget: int = BUDGET) -> Solution:
    """Search for a winning order with a beam.

    After each failure, keep more lines, and dig earlier for the car at which they jammed.
    """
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
    attempt = Attempt(width, TapOrder(0, start))
    met: set[str] = set()  # at one depth, the board settles everything else
    out_of_budget = False

    def expand(line: TapOrder) -> Iterator[TapOrder]:
        nonlocal out_of_budget
        for tap in line.jam.legal_moves():
            if out_of_budget := attempt.nodes == budget:
                return
            attempt.nodes += 1
            jam = line.jam.copy()
            jam.apply(tap)
            if jam.outcome != "lost" and (board := "".join(jam.columns)) not in met:
                met.add(board)
                yield TapOrder(trouble(jam, outlook), jam, line.depth + 1, line.first or tap, tap, line)

    for kept, dropped in beam_search(attempt.best, expand, lambda line: -line.trouble, width):
        if out_of_budget:
            break
        met.clear()
        attempt.dropped += len(dropped)
        attempt.openings = attempt.openings or {line.tap: line.trouble for line in kept + dropped}
        attempt.furthest |= {line.first: line for line in reversed(kept)}
        attempt.best = kept[0]
        if attempt.best.jam.outcome == "won":
            break
    return attempt


# Whether a position can be won, for the editor.

VERDICT_BUDGET = 40_000
"""Positions to look at."""


def verdict(jam: Jam, budget: int = VERDICT_BUDGET) -> Verdict:
    """Whether a position can be won by taps alone.

    Everybody is tapped once, so all winning orders are equally long.
    """
    if jam.outcome == "won":
        return Verdict(None, "It is won before the first tap: no car has anybody to wait for.")
    if jam.outcome == "lost":
        return Verdict(False, "It is lost before the first tap: every waiting spot is taken.")
    solution = solve(jam, budget)
    if solution.verdict == "win":
        way = tuple(str(line.tap) for line in solution.best.back())
        text = f"It can be won in {counted(len(way), 'tap')}, and no fewer: each character takes one."
        return Verdict(True, text, way)
    if solution.verdict == "no win":
        return Verdict(False, "It cannot be won without a help: every order of taps jams.")
    return Verdict(
        None, f"Cannot tell whether it can be won. No win was found in {counted(solution.nodes, 'position')}."
    )
