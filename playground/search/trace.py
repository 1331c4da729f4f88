"""What a search did. Its steps are read from this, never acted out again."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from operator import itemgetter
from typing import Final, NamedTuple

from playground.search.grid import Cell

Entry = tuple[float, float, int, int, float, float, int]
"""A node as the search writes it: a plain tuple, with a place for its cell."""

NUMBER: Final = 2
PLACE: Final = 3
PARENT: Final = 6


class Node(NamedTuple):
    """One way to reach a cell. Nodes sort in the order in which the search takes them."""

    rank: float
    tie: float
    number: int
    """In order of finding."""
    cell: Cell
    g: float
    h: float
    parent: int
    """The number of the node whose expansion found it, or -1."""


@dataclass
class Trace:
    width: int
    found: list[Entry] = field(default_factory=list)
    expanded: list[int] = field(default_factory=list)
    """The number of the node that each step took."""
    path: list[Cell] | None = None
    cut_short: bool = False
    """By a fault in somebody's own code."""

    def node(self, number: int) -> Node:
        rank, tie, _, place, g, h, parent = self.found[number]
        return Node(rank, tie, number, divmod(place, self.width), g, h, parent)

    def taken(self, step: int) -> Node:
        return self.node(self.expanded[step])

    def way_to(self, node: Node) -> list[Cell]:
        cells, number = [], node.number
        while number >= 0:
            entry = self.found[number]
            cells.append(divmod(entry[PLACE], self.width))
            number = entry[PARENT]
        return cells[::-1]

    def found_in(self, step: int) -> list[Node]:
        low, high = (find(self.born, step) for find in (bisect_left, bisect_right))
        return [self.node(number) for number in range(low, high)]

    def known(self, cell: Cell, step: int) -> Node | None:
        """The best way to this cell just before this step."""
        place = cell[0] * self.width + cell[1]
        earlier = self.found[: bisect_left(self.born, step)]
        return next((self.node(entry[NUMBER]) for entry in reversed(earlier) if entry[PLACE] == place), None)

    @cached_property
    def step_of(self) -> dict[int, int]:
        """The step that took each node, by its number."""
        return {number: step for step, number in enumerate(self.expanded)}

    @cached_property
    def born(self) -> list[int]:
        """The step that found each node, or -1."""
        return [self.step_of.get(parent, -1) for parent in map(itemgetter(PARENT), self.found)]

    @cached_property
    def firsts(self) -> dict[int, int]:
        """The number of the first node at each place."""
        return {entry[PLACE]: entry[NUMBER] for entry in reversed(self.found)}

    def is_first(self, node: Node) -> bool:
        return self.firsts[self.found[node.number][PLACE]] == node.number

    @cached_property
    def rivals(self) -> list[int | None]:
        """The number of the node that was next in line at each step."""
        frontier: list[Entry] = []
        best: dict[int, Entry] = {}
        rivals: list[int | None] = []
        pushed = 0
        for step, taken in enumerate(self.expanded):
            for entry in self.found[pushed : (pushed := bisect_left(self.born, step, pushed))]:
                best[entry[PLACE]] = entry
                heappush(frontier, entry)
            while frontier and (frontier[0][NUMBER] == taken or frontier[0] is not best[frontier[0][PLACE]]):
                heappop(frontier)
            rivals.append(frontier[0][NUMBER] if frontier else None)
        return rivals
