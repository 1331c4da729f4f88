"""Dijkstra's search from both ends at once."""

import math
from collections.abc import Generator

from playground.pathfinding.frontier import Frontier
from playground.pathfinding.space import Neighbors, Node
from playground.pathfinding.trace import PathTrace


class Half:
    """The search from one end."""

    def __init__(self, end: Node, neighbors: Neighbors, frontier: Frontier) -> None:
        self.neighbors, self.frontier = neighbors, frontier
        self.g: dict[Node, float] = {end: 0}
        self.parents: dict[Node, Node] = {}
        frontier.add(end, 0, 0)

    def way_back(self, node: Node) -> list[Node]:
        path = [node]
        while path[-1] in self.parents:
            path.append(self.parents[path[-1]])
        return path


def bidirectional(trace: PathTrace) -> Generator[Node, None, list[Node] | None]:
    """The first meeting need not be the best. It ends when no way through both frontiers could be cheaper."""
    forward = Half(trace.start, trace.space.neighbors, Frontier(trace))
    backward = Half(trace.goal, trace.space.predecessors, Frontier(trace))
    meeting, best = trace.start, 0 if trace.start == trace.goal else math.inf
    while True:
        half, other = sorted([forward, backward], key=lambda half: half.frontier.next_in_order())
        node = half.frontier.take_best()
        yield node
        for neighbor, cost in half.neighbors(node):
            g = half.g[node] + cost
            if neighbor not in half.g or half.frontier.prefers(g, to=half.g[neighbor]):
                half.g[neighbor], half.parents[neighbor] = g, node
                half.frontier.add(neighbor, g, 0)
                if neighbor in other.g and half.frontier.prefers(g + other.g[neighbor], to=best):
                    meeting, best = neighbor, g + other.g[neighbor]
                    trace.meet(meeting, best)
        if forward.frontier.next_g() + backward.frontier.next_g() >= best:
            break
    if best == math.inf:
        return None
    return forward.way_back(meeting)[::-1] + backward.way_back(meeting)[1:]
