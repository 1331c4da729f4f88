"""Where to draw the nodes of a graph that has no positions. networkx's layouts would need it, and SciPy."""

import numpy as np

from playground.search.tables import Table

ROUNDS = 150
MOST_TRIES = 24
SHAPE = 1.5
"""The picture's width over its height."""


def layout(size: int, edges: list[tuple[int, int]], start: int, goal: int) -> Table:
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
    turned: Table = points @ axes.T
    width, height = np.ptp(turned, axis=0)
    turned[:, 0] *= np.clip(SHAPE * height / width, 1, SHAPE)
    return -turned if turned[start, 0] > turned[goal, 0] else turned


def _hops(size: int, ends: np.ndarray) -> Table:
    """The fewest edges between each two nodes, by Floyd and Warshall's method."""
    hops = np.full((size, size), np.inf)
    hops[ends[:, 0], ends[:, 1]] = hops[ends[:, 1], ends[:, 0]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(size):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    return np.where(np.isinf(hops), hops[np.isfinite(hops)].max() / 2 + 1, hops)


def _relaxed(points: Table, hops: Table) -> Table:
    """Stress majorization: each round brings the distances on paper nearer to those in the graph."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(ROUNDS):
        push = weights * hops / np.maximum(_distances(points), 1e-9)
        points = inverse @ (np.diag(push.sum(axis=1)) - push) @ points
    return points


def _distances(points: Table) -> Table:
    distances: Table = np.linalg.norm(points[:, None] - points, axis=2)
    return distances


def _clutter(points: Table, ends: np.ndarray, hops: Table) -> float:
    """Counts crossings, and nodes that lie on an edge, which are worse. Distortion decides between equals."""
    tails, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]
    offsets = points[None] - tails[:, None]  # from each edge to each node
    lengths = np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-9)
    aside = (along[:, [0]] * offsets[..., 1] - along[:, [1]] * offsets[..., 0]) / lengths
    share = (offsets * along[:, None]).sum(axis=2) / lengths**2
    straddles = aside[:, ends[:, 0]] * aside[:, ends[:, 1]] < -1e-9
    covered = (abs(aside) < 0.25) & (share > 0.01) & (share < 0.99)
    distortion = (((_distances(points) - hops) / np.maximum(hops, 1)) ** 2).mean()
    return float((straddles & straddles.T).sum() / 2 + 3 * covered.sum() + distortion)
