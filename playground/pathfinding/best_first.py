"""A*. With another order in the frontier it is Dijkstra's, greedy, breadth-first or depth-first search."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple

from playground.pathfinding.space import Neighbors, Node

if TYPE_CHECKING:
    from playground.pathfinding.frontier import Frontier

PRIORITY: dict[str, Callable[[float, float, int], float]] = {
    "astar": lambda g, h, order: g + h,
    "dijkstra": lambda g, h, order: g,
    "greedy": lambda g, h, order: h,
    "bfs": lambda g, h, order: order,
    "dfs": lambda g, h, order: -order,
}
"""The frontier gives up the lowest first. g is the cost so far, and h the guess of the rest."""


class PathNode(NamedTuple):
    """A node as it was reached: at cost g, from its parent."""

    node: Node
    g: float
    parent: "PathNode | None"


def best_first(
    start: Node, goal: Node, neighbors: Neighbors, h: Callable[[Node], float], frontier: "Frontier"
) -> Generator[Node, None, list[Node] | None]:
    """Yield each node that it expands, and return the path."""
    reached = {start: PathNode(start, g=0, parent=None)}
    closed = set()
    frontier.add(start, 0, h(start))
    while frontier:
        node = frontier.take_best()
        yield node
        if node == goal:
            return path_to(reached[node])
        closed.add(node)
        parent = reached[node]
        for neighbor, cost in neighbors(node):
            if neighbor in closed and not frontier.reopens:
                continue
            g = parent.g + cost
            if neighbor not in reached or frontier.prefers(g, to=reached[neighbor].g):
                reached[neighbor] = PathNode(neighbor, g, parent)
                frontier.add(neighbor, g, h(neighbor))
    return None


def path_to(end: PathNode | None) -> list[Node]:
    """Follow the parents back to the start."""
    path = []
    while end:
        path.append(end.node)
        end = end.parent
    return path[::-1]
