"""The open nodes, in the order in which a search takes them."""

import math
from heapq import heappop, heappush

from playground.pathfinding.space import Node
from playground.pathfinding.trace import NOBODY, PathTrace


class Frontier:
    """The open nodes, the best first.

    Notes in the trace all that it is given and asked for, so that a search need not.
    """

    def __init__(self, trace: PathTrace) -> None:
        self.reopens = trace.settings.reopens
        self._trace, self._order = trace, trace.order
        # By how much a new way must be cheaper. Breadth-first keeps the first way, and depth-first the last.
        margins: dict[object, float] = {"bfs": math.inf, "dfs": -math.inf}
        self._margin = margins.get(trace.settings.algorithm, trace.space.resolution / 1000)
        self._heap: list[tuple[float, float, int]] = []
        self._open: dict[Node, int] = {}
        self._taken = NOBODY

    def __bool__(self) -> bool:
        return bool(self._open)

    def add(self, node: Node, g: float, h: float) -> None:
        """Open a node.

        Its parent is the node that was taken last. It replaces any earlier way to this node.
        """
        number = self._open[node] = self._trace.add(node, g, h, self._taken)
        heappush(self._heap, self._order(g, h, number))

    def take_best(self) -> Node:
        nodes, heap = self._trace.nodes, self._heap
        _, _, number = heappop(heap)
        while self._open.get(node := nodes[number]) != number:  # a way that has been replaced
            _, _, number = heappop(heap)
        del self._open[node]
        self._taken = number
        self._trace.take(number, self._first())
        return node

    def prefers(self, g: float, to: float) -> bool:
        """Whether a new way to a node replaces the known one. For most searches, the cheaper does."""
        return g < to - self._margin

    def next_g(self) -> float:
        return self._trace.g[self._first()] if self else math.inf

    def next_in_order(self) -> tuple[float, float, int]:
        """What its best node is sorted by, to compare it with another frontier's."""
        self._first()
        return self._heap[0]

    def _first(self) -> int:
        """The number of the best way. Ways that have been replaced stay in the heap until they come up."""
        while self._heap:
            _, _, number = self._heap[0]
            if self._open.get(self._trace.nodes[number]) == number:
                return number
            heappop(self._heap)
        return NOBODY
