"""One best-first search. The five algorithms differ only in which open cell they take next."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from playground.search.grid import Cell


class Node(NamedTuple):
    """One way to reach a cell. Nodes sort in the order in which the search takes them."""

    f: float
    tie: float
    number: int
    """In order of finding, so that a full tie goes to the older node."""
    cell: Cell
    g: float
    h: float
    parent: "Node | None"


@dataclass(frozen=True)
class Algorithm:
    title: str
    priority: Callable[[float, float, int], float]
    """f, from g, h and the node's number."""
    replaces: Callable[[float, float], bool]
    """Whether a new way to an open cell replaces the known one, from their costs."""
    informed: bool = False
    """Whether it uses h."""


def _cheaper(new: float, known: float) -> bool:
    return new < known - 1e-9


ALGORITHMS = {
    "astar": Algorithm("A*", lambda g, h, n: g + h, _cheaper, informed=True),
    "dijkstra": Algorithm("Dijkstra", lambda g, h, n: g, _cheaper),
    "greedy": Algorithm("Greedy search", lambda g, h, n: h, _cheaper, informed=True),
    "bfs": Algorithm("Breadth-first search", lambda g, h, n: n, lambda new, known: False),
    "dfs": Algorithm("Depth-first search", lambda g, h, n: -n, lambda new, known: True),
}


@dataclass
class Trace:
    """What a search did. Its steps are read from this, never acted out again."""

    found: list[Node] = field(default_factory=list)
    expanded: list[Node] = field(default_factory=list)
    goal: Node | None = None


def best_first(
    start: Cell,
    goal: Cell,
    neighbors: Callable[[Cell], Iterable[tuple[Cell, float]]],
    estimate: Callable[[Cell], float],
    algorithm: Algorithm,
    reopens: bool = False,
) -> Trace:
    """Take the open cell with the lowest f, then the lowest h, until it is the goal or none is left."""
    trace = Trace()
    frontier: list[Node] = []
    best: dict[Cell, Node] = {}
    closed: set[Cell] = set()

    def reach(cell: Cell, g: float, parent: Node | None) -> None:
        h, number = estimate(cell), len(trace.found)
        # Rounded, so that sums of √2 that are equal on paper tie here too.
        node = Node(round(algorithm.priority(g, h, number), 9), round(h, 9), number, cell, g, h, parent)
        best[cell] = node
        trace.found.append(node)
        heapq.heappush(frontier, node)

    reach(start, 0, None)
    while frontier:
        node = heapq.heappop(frontier)
        if node is not best[node.cell]:
            continue  # a better way to this cell has replaced it
        trace.expanded.append(node)
        if node.cell == goal:
            trace.goal = node
            break
        closed.add(node.cell)
        for cell, cost in neighbors(node.cell):
            g = node.g + cost
            if cell not in best or ((reopens or cell not in closed) and algorithm.replaces(g, best[cell].g)):
                reach(cell, g, node)
    return trace
