"""A*. With another order in the frontier it is Dijkstra's, greedy, breadth-first or depth-first search."""

from collections.abc import Callable, Generator

from playground.search.frontier import Frontier
from playground.search.space import Neighbors, Node


def best_first(
    start: Node, goal: Node, neighbors: Neighbors, h: Callable[[Node], float], frontier: Frontier
) -> Generator[Node, None, list[Node] | None]:
    """Yields each node that it expands, and returns the path."""
    g: dict[Node, float] = {start: 0}
    closed = set()
    frontier.add(start, g[start], h(start))
    while frontier:
        node = frontier.take_best()
        yield node
        if node == goal:
            return frontier.path_taken()
        closed.add(node)
        for neighbor, cost in neighbors(node):
            if neighbor in closed and not frontier.reopens:
                continue
            if neighbor not in g or frontier.prefers(g[node] + cost, to=g[neighbor]):
                g[neighbor] = g[node] + cost
                frontier.add(neighbor, g[neighbor], h(neighbor))
    return None
