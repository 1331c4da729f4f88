"""A search on a graph as plain data, from which graph.js draws each of its steps."""

from typing import Any

import numpy as np

from playground.search.graph import Graph
from playground.search.layout import layout
from playground.search.path import Found
from playground.search.scene import replay_of
from playground.search.space import Node
from playground.search.steps import inconsistent_edge
from playground.search.wording import number

MAX_LAID_OUT = 150
MAX_PLACED = 2000
MAX_EDGES = 6000


def graph_scene_of(found: Found, graph: Graph) -> dict[str, Any]:
    """Of a large graph only the part that was reached is drawn, or nothing if that is large too."""
    trace, most = found.trace, MAX_PLACED if graph.positions else MAX_LAID_OUT
    reached = [found.start, *trace.nodes, *(found.path or ()), found.goal]
    nodes = list(graph.edges if graph.size <= most else dict.fromkeys(reached))
    spots = {node: spot for spot, node in enumerate(nodes)}
    edges = _edges(graph, spots)
    start, goal = spots[found.start], spots[found.goal]
    if len(nodes) > most or len(edges) > MAX_EDGES:
        points, edges = None, []
    elif graph.positions:
        points = np.array([graph.positions[node] for node in nodes]) * (1, -1)  # y runs up, as in a plot
    else:
        points = layout(len(nodes), [(edge["tail"], edge["head"]) for edge in edges], start, goal)
    flaws = ((step, inconsistent_edge(trace, step)) for step in range(found.expanded))
    return replay_of(found, (spots[node] for node in trace.nodes), len(nodes)) | {
        "kind": "graph",
        "names": [str(node) for node in nodes],
        "points": None if points is None else points.tolist(),
        "edges": edges,
        "total": graph.size,
        "start": start,
        "goal": goal,
        "path": found.path and [spots[node] for node in found.path],
        "flaws": [
            {"step": step, "tail": spots[edge[0]], "head": spots[edge[1]]} for step, edge in flaws if edge
        ],
    }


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
