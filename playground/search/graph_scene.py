"""A search on a graph as plain data, from which graph.js draws each of its steps."""

from typing import Any

from playground.search.graph import Graph
from playground.search.graph_plan import plan_of
from playground.search.path import Found
from playground.search.scene import replay_of
from playground.search.steps import inconsistent_edge


def graph_scene_of(found: Found, graph: Graph) -> dict[str, Any]:
    trace = found.trace
    nodes, points, edges = plan_of(trace, graph)
    spots = {node: spot for spot, node in enumerate(nodes)}
    flaws = ((step, inconsistent_edge(trace, step)) for step in range(found.expanded))
    return replay_of(found, (spots[node] for node in trace.nodes), len(nodes)) | {
        "kind": "graph",
        "names": [str(node) for node in nodes],
        "points": None if points is None else points.tolist(),
        "edges": edges,
        "total": graph.size,
        "start": spots[found.start],
        "goal": spots[found.goal],
        "path": found.path and [spots[node] for node in found.path],
        "flaws": [
            {"step": step, "tail": spots[edge[0]], "head": spots[edge[1]]} for step, edge in flaws if edge
        ],
    }
