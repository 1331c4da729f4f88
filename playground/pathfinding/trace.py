"""What a search did. Its steps are read from this, never acted out again."""

from array import array
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from playground.pathfinding.settings import KNOWN, TIE_BREAKS, SearchSettings
from playground.pathfinding.space import Node, Space

NOBODY = -1


class Way(NamedTuple):
    """One way to reach a node."""

    number: int
    """In order of finding."""
    node: Node
    g: float
    h: float
    """Before any weight."""
    parent: int
    """The number of the way that it continues, or NOBODY."""
    rank: float
    tie: float


class PathTrace:
    """All that a search did. Kept in columns, which take a tenth of the memory of an object for each way."""

    def __init__(self, space: Space, start: Node, goal: Node, settings: SearchSettings) -> None:
        self.space, self.start, self.goal, self.settings = space, start, goal, settings
        self.path: list[Node] | None = None
        self.finished = False
        self.as_tree = False
        """Whether it is drawn as a tree, and not on a map."""

        # For each way:
        self.nodes: list[Node] = []
        self.g, self.h, self.parents = array("d"), array("d"), array("i")

        # For each step: the way taken, the one next in line, and how many had been found before it.
        self.expanded, self.rivals, self._known = array("i"), array("i"), array("i")
        self.lines: list[int] = []
        """For somebody's own search, the line of its source at which each step yielded."""
        self.bounds = array("d")
        """For iterative deepening, the bound at each step."""
        self.meetings: dict[int, tuple[Node, float]] = {}
        """For a search from both ends, the steps that joined them more cheaply: where, and at what cost."""

    def add(self, node: Node, g: float, h: float, parent: int) -> int:
        self.nodes.append(node)
        self.g.append(g)
        self.h.append(h)
        self.parents.append(parent)
        return len(self.nodes) - 1

    def take(self, number: int, rival: int = NOBODY) -> None:
        self.expanded.append(number)
        self.rivals.append(rival)
        self._known.append(len(self.nodes))

    def meet(self, node: Node, cost: float) -> None:
        self.meetings[len(self.expanded) - 1] = (node, cost)

    def forget_last_step(self) -> None:
        for column in (self.expanded, self.rivals, self._known):
            column.pop()

    @property
    def order(self) -> Callable[[float, float, int], tuple[float, float, int]]:
        """From a way's g, h and number, what the frontier sorts it by: its rank, tie-break and number."""
        name = "bfs" if callable(self.settings.algorithm) else self.settings.algorithm
        priority, tie_break = KNOWN[name].priority, TIE_BREAKS[self.settings.tie_break]
        weight = self.settings.h_weight
        # A float has 52 bits below its first, so adding this drops those below the resolution. Rounding
        # errors then break no tie. Unlike `round`, it is quick, and lets an infinite h pass.
        large = 1.5 * 2**52 * self.space.resolution

        def plain_astar(g: float, h: float, number: int) -> tuple[float, float, int]:
            return g + h + large, h + large, number

        def key(g: float, h: float, number: int) -> tuple[float, float, int]:
            h = weight * h if weight else 0
            return priority(g, h, number) + large, tie_break(h, number) + large, number

        return plain_astar if (name, self.settings.tie_break, weight) == ("astar", "low_h", 1) else key

    def way(self, number: int) -> Way:
        g, h = self.g[number], self.h[number]
        rank, tie, _ = self.order(g, h, number)
        return Way(number, self.nodes[number], g, h, self.parents[number], rank, tie)

    def taken(self, step: int) -> Way:
        return self.way(self.expanded[step])

    def rival(self, step: int) -> Way | None:
        return None if self.rivals[step] == NOBODY else self.way(self.rivals[step])

    def path_to(self, number: int) -> list[Node]:
        path = []
        while number != NOBODY:
            path.append(self.nodes[number])
            number = self.parents[number]
        return path[::-1]

    def found_in(self, step: int) -> range:
        """The numbers of the ways that this step added."""
        last = step + 1 == len(self._known)
        return range(self._known[step], len(self.nodes) if last else self._known[step + 1])

    def known(self, node: Node, step: int) -> Way | None:
        """The best way to this node just before this step. Of one from each end, the next to be taken."""
        latest = {n in self.backward: n for n in range(self._known[step]) if self.nodes[n] == node}.values()
        waiting = [number for number in latest if self.step_of.get(number, step) >= step]
        return min(map(self.way, waiting or latest), key=lambda way: (way.rank, way.tie), default=None)

    @cached_property
    def step_of(self) -> dict[int, int]:
        """The step that took each way, by its number."""
        return {number: step for step, number in enumerate(self.expanded)}

    @cached_property
    def overestimates(self) -> dict[int, float]:
        """In a tree, the ways on the found path whose h is more than the rest of it costs, with that cost."""
        if not (self.as_tree and self.path and self.settings.score == "f"):
            return {}
        way, found = self.expanded[-1], {}
        while way != NOBODY:
            if self.h[way] > (left := self.g[self.expanded[-1]] - self.g[way]) + self.space.resolution:
                found[way] = left
            way = self.parents[way]
        return dict(reversed(found.items()))

    @cached_property
    def firsts(self) -> dict[Node, int]:
        """The number of the first way to each node."""
        return {self.nodes[number]: number for number in reversed(range(len(self.nodes)))}

    @cached_property
    def backward(self) -> set[int]:
        """The ways that lead from the goal."""
        if self.settings.algorithm != "bidirectional":
            return set()
        numbers = {1}
        for number, parent in enumerate(self.parents):
            if parent in numbers:
                numbers.add(number)
        return numbers

    @cached_property
    def replaced(self) -> dict[int, int]:
        """For each way that is not the first to its node from its end, the one whose place it took."""
        from_start: dict[Node, int] = {}
        from_goal: dict[Node, int] = {}
        replaced = {}
        for number, node in enumerate(self.nodes):
            latest = from_goal if number in self.backward else from_start
            if node in latest:
                replaced[number] = latest[node]
            latest[node] = number
        return replaced
