"""A graph as a search sees it, from a dict of dicts or from networkx."""

import math
import numbers
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Any, Self

from playground.core.errors import quoted, unknown
from playground.search.heuristics import HEURISTICS, zero
from playground.search.space import Heuristic, Node, resolution_of
from playground.search.tables import MAX_COST

Point = tuple[float, float]

EXAMPLE = "{'S': {'A': 1}, 'A': {'G': 3}}"


class Graph:
    """A copy, so that its steps stay true when the original is changed."""

    noun = "node"

    def __init__(self, nodes: Iterable[Node], edges: Iterable[tuple[Node, Node, Any]]) -> None:
        self.edges: dict[Node, dict[Node, float]] = {node: {} for node in nodes}
        self.positions: dict[Node, Point] = {}
        """For every node, or for none."""
        lowest: float = 1
        for node, neighbor, weight in edges:
            cost = _cost(weight, node, neighbor)
            self.edges.setdefault(neighbor, {})
            if cost < self.edges[node].get(neighbor, math.inf):  # the cheapest of parallel edges
                self.edges[node][neighbor] = cost
                lowest = min(lowest, cost or 1)
        self.size, self.resolution = len(self.edges), resolution_of(lowest)

    @classmethod
    def of(cls, given: Any) -> Self:
        networkx = sys.modules.get("networkx")  # whoever has made such a graph has imported it
        if networkx and isinstance(given, networkx.Graph):
            return cls._from_networkx(given)
        if not isinstance(given, Mapping):
            raise ValueError(
                f"find_path needs a Grid, such as pg.Grid('..#') or pg.Grid(array), a dict such as "
                f"{EXAMPLE}, or a networkx graph, not {quoted(given)}."
            )
        for node, costs in given.items():
            if not isinstance(costs, Mapping):
                raise ValueError(
                    f"Each node needs a dict of its neighbors and their costs, as in {EXAMPLE}. "
                    f"{quoted(node)} has {quoted(costs)}."
                )
        return cls(given, ((node, *edge) for node, costs in given.items() for edge in costs.items()))

    @classmethod
    def _from_networkx(cls, given: Any) -> Self:
        edges = [(node, *edge) for node, neighbors in given.adjacency() for edge in neighbors.items()]
        if given.is_multigraph():
            edges = [(node, neighbor, one) for node, neighbor, keyed in edges for one in keyed.values()]
        graph = cls(given, edges)
        graph.positions = _points(given.nodes(data="pos"))
        return graph

    def node(self, value: Any, name: str) -> Node:
        try:
            if value in self.edges:
                return value
        except TypeError:
            pass  # a list, say, which no node can be
        if isinstance(value, str) and self.size <= 50 and all(isinstance(node, str) for node in self.edges):
            raise ValueError(f"The {name} is not in the graph. {unknown('node', value, self.edges)}")
        raise ValueError(
            f"The {name} {quoted(value)} is not in the graph, which has {quoted([*self.edges])}."
        )

    def is_open(self, node: Node) -> bool:
        return True

    def neighbors(self, node: Node) -> Iterable[tuple[Node, float]]:
        return self.edges[node].items()

    def predecessors(self, node: Node) -> Iterable[tuple[Node, float]]:
        return self._reversed[node].items()

    @cached_property
    def _reversed(self) -> dict[Node, dict[Node, float]]:
        edges: dict[Node, dict[Node, float]] = {node: {} for node in self.edges}
        for node, costs in self.edges.items():
            for neighbor, cost in costs.items():
                edges[neighbor][node] = cost
        return edges

    def cost(self, node: Node, neighbor: Node) -> float:
        return self.edges[node][neighbor]

    def heuristic(self, name: str | None) -> Heuristic:
        if name is None or name == "zero":
            return zero
        if points := self.positions or _points((node, node) for node in self.edges):
            return partial(_distance, HEURISTICS[name], points)
        raise ValueError(
            f"The heuristic {name!r} needs nodes that are pairs (x, y), or a `pos` for each. "
            "Give a function, such as heuristic=lambda node, goal: h[node]."
        )


def _cost(weight: Any, node: Node, neighbor: Node) -> float:
    """From a number, or from an edge's attributes. An infinite cost is no edge."""
    cost = weight.get("weight", 1) if isinstance(weight, Mapping) else weight
    if not isinstance(cost, int | float) and isinstance(cost, numbers.Real):
        cost = int(cost) if isinstance(cost, numbers.Integral) else float(cost)
    if isinstance(cost, int | float) and (0 <= cost <= MAX_COST or cost == math.inf):
        return cost
    raise ValueError(
        f"The edge from {quoted(node)} to {quoted(neighbor)} has the weight {quoted(cost)}. "
        f"A weight must be a number that is not negative, up to {MAX_COST:g}."
    )


def _points(pairs: Iterable[tuple[Node, Any]]) -> dict[Node, Point]:
    """Empty, unless every node has two finite numbers."""
    try:
        points = {node: (x + 0.0, y + 0.0) for node, (x, y) in pairs}
        return points if all(math.isfinite(x + y) for x, y in points.values()) else {}
    except (TypeError, ValueError):
        return {}


def _distance(measure: Heuristic, points: dict[Node, Point], node: Node, goal: Node) -> float:
    return measure(points[node], points[goal])
