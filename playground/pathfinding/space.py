"""What a search needs to know of a grid or a graph."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, Protocol, TypeAlias

Node: TypeAlias = Any
"""A grid's cell, or anything hashable in a graph."""

Neighbors = Callable[[Node], Iterable[tuple[Node, float]]]
Heuristic = Callable[[Node, Node], float]


class Space(Protocol):
    noun: str
    """What its nodes are called."""
    size: int
    resolution: float
    """Costs that are closer than this differ only by rounding errors."""

    def node(self, value: Any, name: str) -> Node:
        """`value` as one of its nodes, or a ValueError that calls it `name`."""

    def is_open(self, node: Node) -> bool: ...

    def neighbors(self, node: Node) -> Iterable[tuple[Node, float]]:
        """Each node one step away, with the cost of that step."""

    def predecessors(self, node: Node) -> Iterable[tuple[Node, float]]:
        """Each node from which one step leads here, with the cost of that step."""

    def cost(self, node: Node, neighbor: Node) -> float: ...

    def heuristic(self, name: str | None) -> Heuristic:
        """The heuristic of this name. Without a name, one that never overestimates."""


def cost_of(path: list[Node], space: Space) -> float:
    return sum(space.cost(node, neighbor) for node, neighbor in pairwise(path))


def resolution_of(lowest: float) -> float:
    """The least difference that counts: about a billionth of the lowest cost, and a power of two."""
    return math.ldexp(1, math.frexp(min(lowest, 1))[1] - 30)
