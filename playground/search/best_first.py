"""One best-first search. The five algorithms differ only in which open cell they take next."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

from playground.search.grid import BLOCKED, Cell, Grid
from playground.search.heuristics import Heuristic
from playground.search.trace import Entry, Trace

# Adding this rounds to about six decimals, so that a heuristic's rounding errors break no tie.
# `round` would take half as long as all the rest of a step.
ROUNDING = 2.0**32
SLACK = 1e-9


@dataclass(frozen=True)
class Algorithm:
    title: str
    score: str
    """What it ranks open cells by: "f", "g", "h", or "" for the order in which they were found."""
    priority: Callable[[float, float, int], float]
    """From g, h and the node's number. The lowest is taken first."""
    margin: float = SLACK
    """By how much a new way to an open cell must be cheaper to replace the known one."""

    @property
    def informed(self) -> bool:
        return self.score in ("f", "h")


ALGORITHMS = {
    "astar": Algorithm("A*", "f", lambda g, h, n: g + h),
    "dijkstra": Algorithm("Dijkstra", "g", lambda g, h, n: g),
    "greedy": Algorithm("Greedy search", "h", lambda g, h, n: h),
    "bfs": Algorithm("Breadth-first search", "", lambda g, h, n: n, margin=inf),  # the first way stays
    "dfs": Algorithm("Depth-first search", "", lambda g, h, n: -n, margin=-inf),  # the last way wins
}

TieBreak = Callable[[float, int], float]
"""From h and the node's number. The lowest wins, and then the older node."""

TIE_BREAKS: dict[str, TieBreak] = {
    "low_h": lambda h, n: h + ROUNDING,
    "high_h": lambda h, n: 2 * ROUNDING - h,
    "oldest": lambda h, n: n,
    "newest": lambda h, n: -n,
}


def best_first(
    trace: Trace,
    grid: Grid,
    start: Cell,
    goal: Cell,
    diagonal: bool,
    algorithm: Algorithm,
    estimate: Heuristic,
    tie_break: TieBreak,
    reopens: bool,
) -> None:
    """Take the best open cell until it is the goal or none is left, and note it all in the trace.

    A cell goes by its place in the grid's flat list of costs: numbers are much quicker than pairs.
    """
    costs, width, moves = grid._costs, grid._width, grid._moves(diagonal)
    found, expanded, priority, margin = trace.found, trace.expanded, algorithm.priority, algorithm.margin
    first, last = grid._place(start), grid._place(goal)

    h = estimate(start, goal)
    node: Entry = (priority(0, h, 0), 0, 0, first, 0, h, -1)
    found.append(node)
    frontier = [node]
    best = {first: node}
    to_beat = {first: -inf}
    while frontier:
        _, _, parent, here, so_far, _, _ = node = heappop(frontier)
        if node is not best[here]:
            continue  # a better way to this cell has replaced it
        expanded.append(parent)
        if here == last:
            trace.path = trace.way_to(trace.node(parent))
            return
        if not reopens:
            to_beat[here] = -inf  # closed
        for step, length, corners in moves:
            there = here + step
            cost = costs[there]
            if cost == BLOCKED:
                continue
            g = so_far + length * cost
            if there in to_beat and g >= to_beat[there]:
                continue
            if corners and BLOCKED in (costs[here + corners[0]], costs[here + corners[1]]):
                continue
            to_beat[there] = g - margin
            h, number = estimate(divmod(there, width), goal), len(found)
            node = (priority(g, h, number) + ROUNDING, tie_break(h, number), number, there, g, h, parent)
            best[there] = node
            found.append(node)
            heappush(frontier, node)
