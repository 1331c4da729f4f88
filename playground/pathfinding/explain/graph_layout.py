"""Laying out a graph for its picture."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.pathfinding.explain.steps import number
from playground.pathfinding.graph import Graph
from playground.pathfinding.grid import Costs
from playground.pathfinding.space import Node
from playground.pathfinding.trace import PathTrace

# Where to draw the nodes of a graph that has no positions. networkx's layouts would need it, and SciPy.

ROUNDS = 150
MOST_TRIES = 24
SHAPE = 1.5
"""The picture's width over its height."""


def layout(size: int, edges: list[tuple[int, int]], start: int, goal: int) -> Costs:
    """An (x, y) for each node. The drawing lies wide, with the start left of the goal."""
    if size == 1:
        return np.zeros((1, 2))
    ends = np.array(sorted({(min(edge), max(edge)) for edge in edges}), int).reshape(-1, 2)
    hops, rng = _hops(size, ends), np.random.default_rng(0)
    tries = max(1, min(MOST_TRIES, 600 // max(size, len(ends))))
    drawings = [_relaxed(rng.normal(size=(size, 2)), hops) for _ in range(tries)]
    points = min(drawings, key=lambda points: _clutter(points, ends, hops)) if tries > 1 else drawings[0]
    points -= points.mean(axis=0)
    _, _, axes = np.linalg.svd(points, full_matrices=False)
    turned: Costs = points @ axes.T
    width, height = np.ptp(turned, axis=0)
    turned[:, 0] *= np.clip(SHAPE * height / width, 1, SHAPE)
    return -turned if turned[start, 0] > turned[goal, 0] else turned


def _hops(size: int, ends: np.ndarray) -> Costs:
    """The fewest edges between each two nodes, by Floyd and Warshall's method."""
    hops = np.full((size, size), np.inf)
    hops[ends[:, 0], ends[:, 1]] = hops[ends[:, 1], ends[:, 0]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(size):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    return np.where(np.isinf(hops), hops[np.isfinite(hops)].max() / 2 + 1, hops)


def _relaxed(points: Costs, hops: Costs) -> Costs:
    """Stress majorization: each round brings the distances on paper nearer to those in the graph."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(ROUNDS):
        push = weights * hops / np.maximum(_distances(points), 1e-9)
        points = inverse @ (np.diag(push.sum(axis=1)) - push) @ points
    return points


def _distances(points: Costs) -> Costs:
    distances: Costs = np.linalg.norm(points[:, None] - points, axis=2)
    return distances


def _clutter(points: Costs, ends: np.ndarray, hops: Costs) -> float:
    """How hard a layout is to read.

    Counts crossings, and nodes that lie on an edge, which are worse. Distortion decides between equals.
    """
    tails, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]
    offsets = points[None] - tails[:, None]  # from each edge to each node
    lengths = np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-9)
    aside = (along[:, [0]] * offsets[..., 1] - along[:, [1]] * offsets[..., 0]) / lengths
    share = (offsets * along[:, None]).sum(axis=2) / lengths**2
    straddles = aside[:, ends[:, 0]] * aside[:, ends[:, 1]] < -1e-9
    covered = (abs(aside) < 0.25) & (share > 0.01) & (share < 0.99)
    distortion = (((_distances(points) - hops) / np.maximum(hops, 1)) ** 2).mean()
    return float((straddles & straddles.T).sum() / 2 + 3 * covered.sum() + distortion)


# Which of a graph's nodes and edges are drawn, and where.

MAX_LAID_OUT = 150
MAX_PLACED = 2000
MAX_EDGES = 6000


class GraphLayout(NamedTuple):
    nodes: list[Node]
    points: NDArray[np.float64] | None
    edges: list[dict[str, Any]]
    """Their ends are places in `nodes`."""


def plan_of(trace: PathTrace, graph: Graph) -> GraphLayout:
    """Where a graph's nodes and edges are drawn.

    Of a large graph only the part that was reached is drawn, or nothing if that is large too.
    """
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
    return GraphLayout(nodes, points, edges)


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
