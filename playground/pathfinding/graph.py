"""A graph as a search sees it, from a dict of dicts or from networkx."""

import math
import numbers
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, Self

from playground.core.errors import quoted, unknown
from playground.core.faults import raised
from playground.core.words import listed
from playground.pathfinding.grid import MAX_COST
from playground.pathfinding.grid_moves import HEURISTICS, zero
from playground.pathfinding.space import Heuristic, Node, resolution_of

Spot = tuple[float, float]
EdgeCost = str | Callable[[Node, Node, Any], float]
"""The name of an edge's attribute, or a function of its two ends and its data."""

EXAMPLE = "{'S': {'A': 1}, 'A': {'G': 3}}"
NUMERAL = re.compile(r"\d+\.?\d*")


class Graph:
    """A copy, so that its steps stay true when the original is changed."""

    noun = "node"

    def __init__(self, nodes: Iterable[Node], edges: Iterable[tuple[Node, Node, float]]) -> None:
        self.edges: dict[Node, dict[Node, float]] = {node: {} for node in nodes}
        self.positions: dict[Node, Spot] = {}
        """For every node, or for none."""
        lowest: float = 1
        for node, neighbor, cost in edges:
            self.edges.setdefault(neighbor, {})
            if cost < self.edges[node].get(neighbor, math.inf):  # the cheapest of parallel edges
                self.edges[node][neighbor] = cost
                lowest = min(lowest, cost or 1)
        self.size, self.resolution = len(self.edges), resolution_of(lowest)

    @classmethod
    def of(cls, given: Any, cost: EdgeCost | None = None) -> Self:
        if not (cost is None or isinstance(cost, str) or callable(cost)):
            raise ValueError(
                f"cost must name an edge attribute, or be a function of (u, v, data), not {quoted(cost)}."
            )
        networkx = sys.modules.get("networkx")  # whoever has made such a graph has imported it
        from_networkx = networkx is not None and isinstance(given, networkx.Graph)
        adjacency = dict(given.adjacency()) if from_networkx else given
        if not isinstance(adjacency, Mapping):
            raise ValueError(
                f"find_path needs a Grid, such as pg.Grid('..#') or pg.Grid(array), a dict such as "
                f"{EXAMPLE}, or a networkx graph, not {quoted(given)}."
            )
        graph = cls(adjacency, ((u, v, _cost(u, v, data, cost)) for u, v, data in _edges_in(adjacency)))
        if from_networkx:
            graph.positions = _points(given.nodes(data="pos")) or _points(
                (node, (data.get("x"), data.get("y"))) for node, data in given.nodes(data=True)
            )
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
            f"The heuristic {name!r} needs nodes that are pairs (x, y), or for each a `pos`, or an `x` "
            "and a `y`. "
            "Give a function, such as heuristic=lambda node, goal: h[node]."
        )


def _edges_in(adjacency: Mapping[Node, Any]) -> Iterator[tuple[Node, Node, Any]]:
    """Each edge's ends, and its data: a number, or its attributes."""
    for node, neighbors in adjacency.items():
        if not isinstance(neighbors, Mapping):
            raise ValueError(
                f"Each node needs a dict of its neighbors and their costs, as in {EXAMPLE}. "
                f"{quoted(node)} has {quoted(neighbors)}."
            )
        for neighbor, data in neighbors.items():
            for one in data.values() if _holds_parallel_edges(data) else [data]:
                yield node, neighbor, one


def _holds_parallel_edges(data: object) -> bool:
    """A multigraph keeps a dict of attributes under each edge's key."""
    return isinstance(data, Mapping) and bool(data) and all(isinstance(one, Mapping) for one in data.values())


def _cost(node: Node, neighbor: Node, data: Any, rule: EdgeCost | None) -> float:
    """An edge's cost, checked. An infinite cost is no edge."""
    try:
        cost = _cost_by(rule, node, neighbor, data)
        if not isinstance(cost, int | float) and isinstance(cost, numbers.Real):
            cost = int(cost) if isinstance(cost, numbers.Integral) else float(cost)
        if isinstance(cost, int | float) and (0 <= cost <= MAX_COST or cost == math.inf):
            return cost
        noun = "cost" if callable(rule) else rule or "weight"
        raise ValueError(
            f"has the {noun} {quoted(cost)}. It must be a number that is not negative, up to {MAX_COST:g}."
        )
    except ValueError as error:
        raise ValueError(f"The edge from {quoted(node)} to {quoted(neighbor)} {error}") from error.__cause__


def _cost_by(rule: EdgeCost | None, node: Node, neighbor: Node, data: Any) -> Any:
    """An edge's cost by `cost=`. Its errors end a sentence about the edge."""
    if callable(rule):
        try:
            return rule(node, neighbor, data)
        except Exception as error:
            raise ValueError(f"has no cost: {raised(error, 'cost(u, v, data)').removesuffix('.')}") from error
    if rule is not None:
        if isinstance(data, Mapping) and rule in data:
            return data[rule]
        has = listed(map(quoted, data)) if isinstance(data, Mapping) and data else quoted(data)
        raise ValueError(f"has no attribute {quoted(rule)}. It has {has}.")
    if not isinstance(data, Mapping):
        return data
    if "weight" in data:
        return data["weight"]
    if measures := [name for name, value in data.items() if _looks_like_a_number(value)]:
        likeliest = "length" if "length" in measures else measures[0]
        raise ValueError(
            f"has no 'weight', but has {listed(map(quoted, measures))}. Say what it costs, as with "
            f"cost={quoted(likeliest)}, or count edges with cost=lambda u, v, data: 1."
        )
    return 1


def _looks_like_a_number(value: object) -> bool:
    """Whether a value is a number, also as text, which is how a graph read from a file may have it."""
    if isinstance(value, str):
        return bool(NUMERAL.fullmatch(value))
    return isinstance(value, numbers.Number) and not isinstance(value, bool)


def _points(pairs: Iterable[tuple[Node, Any]]) -> dict[Node, Spot]:
    """Each node's position. Empty, unless every node has two finite numbers."""
    try:
        points = {node: (x + 0.0, y + 0.0) for node, (x, y) in pairs}
        return points if all(math.isfinite(x + y) for x, y in points.values()) else {}
    except (TypeError, ValueError):
        return {}


def _distance(measure: Heuristic, points: dict[Node, Spot], node: Node, goal: Node) -> float:
    return measure(points[node], points[goal])
