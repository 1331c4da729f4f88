"""The open nodes, in the order in which a search takes them."""

import math
from heapq import heappop, heappush

from playground.search.space import Node
from playground.search.trace import NOBODY, Trace


class Frontier:
    """Notes in the trace all that it is given and asked for, so that a search need not."""

    def __init__(self, trace: Trace) -> None:
        self.reopens = trace.settings.reopens
        self._trace, self._order = trace, trace.order
        self._algorithm, self._noise = trace.settings.algorithm, trace.space.resolution / 1000
        self._heap: list[tuple[float, float, int]] = []
        self._open: dict[Node, int] = {}
        self._taken = NOBODY

    def __bool__(self) -> bool:
        return bool(self._open)

    def add(self, node: Node, g: float, h: float) -> None:
        """Its parent is the node that was taken last. It replaces any earlier way to this node."""
        number = self._open[node] = self._trace.add(node, g, h, self._taken)
        heappush(self._heap, self._order(g, h, number))

    def take_best(self) -> Node:
        self._taken = self._first()
        node = self._trace.nodes[self._taken]
        del self._open[node]
        heappop(self._heap)
        self._trace.take(self._taken, rival=self._first())
        return node

    def path_taken(self) -> list[Node]:
        """To the node that was taken last."""
        return self._trace.path_to(self._taken)

    def prefers(self, g: float, to: float) -> bool:
        """Whether a new way to a node replaces the known one. For most searches, the cheaper does."""
        if self._algorithm == "bfs":
            return False
        return self._algorithm == "dfs" or g < to - self._noise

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
