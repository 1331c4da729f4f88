"""Which of a graph's nodes and edges are drawn, and where."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.search.graph import Graph
from playground.search.layout import layout
from playground.search.space import Node
from playground.search.trace import Trace
from playground.search.wording import number

MAX_LAID_OUT = 150
MAX_PLACED = 2000
MAX_EDGES = 6000


class Plan(NamedTuple):
    nodes: list[Node]
    points: NDArray[np.float64] | None
    edges: list[dict[str, Any]]
    """Their ends are places in `nodes`."""


def plan_of(trace: Trace, graph: Graph) -> Plan:
    """Of a large graph only the part that was reached is drawn, or nothing if that is large too."""
    most = MAX_PLACED if graph.positions else MAX_LAID_OUT
    reached = [trace.start, *trace.nodes, *(trace.path or ()), trace.goal]
    nodes = list(graph.edges if graph.size <= most else dict.fromkeys(reached))
    spots = {node: spot for spot, node in enumerate(nodes)}
    edges = _edges(graph, spots)
    start, goal = spots[trace.start], spots[trace.goal]
    if len(nodes) > most or len(edges) > MAX_EDGES:
        points, edges = None, []
    elif graph.positions:
        points = np.array([graph.positions[node] for node in nodes]) * (1, -1)  # y runs up, as in a plot
    else:
        points = layout(len(nodes), [(edge["tail"], edge["head"]) for edge in edges], start, goal)
    return Plan(nodes, points, edges)


def _edges(graph: Graph, spots: dict[Node, int]) -> list[dict[str, Any]]:
    """Two that cost the same each way are one line. Two that differ are bent apart. A loop is never taken."""
    edges = []
    for node, tail in spots.items():
        for neighbor, cost in graph.neighbors(node):
            head, back = spots.get(neighbor, tail), graph.edges[neighbor].get(node)
            if head != tail and (back != cost or tail < head):
                shape = {None: "arrow", cost: "line"}.get(back, "bent")
                edges.append({"tail": tail, "head": head, "cost": number(cost), "shape": shape})
    return edges
