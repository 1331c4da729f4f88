"""Iterative deepening: depth-first search within a bound, again and again with the next bound up.

With the number of steps as its score it is IDS, and with g + h it is IDA*. It remembers only its own path.
"""

from collections.abc import Callable, Generator
from math import inf
from typing import NamedTuple

from playground.pathfinding.best_first import PathNode, path_to
from playground.pathfinding.space import Neighbors, Node

Score = Callable[[Node, float, int], float]
"""From a node, the cost g of the way there, and the number of its steps."""

ROUNDING = 1e-9


class Visit(NamedTuple):
    here: PathNode
    bound: float
    children: list[PathNode]
    """Those beyond the bound too."""


def iterative_deepening(
    start: Node, goal: Node, neighbors: Neighbors, score: Score
) -> Generator[Visit, None, list[Node] | None]:
    """Yield each visit, and return the path."""
    bound = score(start, 0, 0)
    while bound < inf:
        stack, next_bound = [PathNode(start, g=0, parent=None)], inf
        while stack:
            here = stack.pop()
            path = path_to(here)
            if here.node == goal:
                yield Visit(here, bound, [])
                return path
            children = [
                PathNode(node, here.g + cost, here) for node, cost in neighbors(here.node) if node not in path
            ]
            yield Visit(here, bound, children)
            for child in reversed(children):
                if (f := score(child.node, child.g, len(path))) <= bound + ROUNDING:
                    stack.append(child)
                else:
                    next_bound = min(next_bound, f)
        bound = next_bound
    return None
