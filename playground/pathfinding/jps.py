"""Jump point search: A* that jumps along straight lines, and stops only where a cheapest path may turn."""

from collections.abc import Callable, Generator, Iterator
from itertools import pairwise

from playground.pathfinding.best_first import best_first
from playground.pathfinding.explain.steps import decimals_between, number
from playground.pathfinding.frontier import Frontier
from playground.pathfinding.grid import DIAGONAL, STRAIGHT, Cell
from playground.pathfinding.grid_moves import GridMoves, octile
from playground.pathfinding.trace import NOBODY, PathTrace

Direction = tuple[int, int]


def jps(trace: PathTrace, h: Callable[[Cell], float]) -> Generator[Cell, None, list[Cell] | None]:
    space = trace.space
    if not isinstance(space, GridMoves):
        raise ValueError("Jump point search (jps) needs a grid. On a graph, use 'astar' or 'bidirectional'.")
    lowest, highest = space.grid.cost_range
    if lowest != highest:
        decimals = decimals_between(lowest, highest)
        raise ValueError(
            "Jump point search (jps) needs ground that all costs the same, but this grid's costs differ, "
            f"from {number(lowest, decimals)} to {number(highest, decimals)}. Use A*."
        )
    jumps = Jumps(space, trace.goal)

    def jump_points(cell: Cell) -> Iterator[tuple[Cell, float]]:
        parent = trace.parents[trace.expanded[-1]]
        heading = None if parent == NOBODY else _direction(trace.nodes[parent], cell)
        return ((point, lowest * octile(cell, point)) for point in jumps.points_from(cell, heading))

    turns = yield from best_first(trace.start, trace.goal, jump_points, h, Frontier(trace))
    return turns and _every_cell(turns)


class Jumps:
    """Finds the jump points that follow a cell.

    Works on places, so a step is a number to add. No diagonal step cuts a corner.
    """

    def __init__(self, space: GridMoves, goal: Cell) -> None:
        self._space, self._ground, self._goal = space, space.ground, space.place(goal)

    def points_from(self, cell: Cell, heading: Direction | None) -> Iterator[Cell]:
        place, width = self._space.place(cell), self._space.width
        for down, right in self._directions(place, heading):
            if down and right:
                point = self._diagonal(place, down * width, right)
            else:
                point = self._straight(place, down * width + right)
            if point is not None:
                yield divmod(point, width)

    def _directions(self, place: int, heading: Direction | None) -> list[Direction]:
        """The directions that lead where the parent could not have gone as cheaply without this cell."""
        if heading is None:
            return [*STRAIGHT, *DIAGONAL] if self._space.diagonal else [*STRAIGHT]
        down, right = heading
        if down and right:
            return [(down, 0), (0, right), heading]
        sides = [(right, down), (-right, -down)]
        if not self._space.diagonal:
            return [heading, *sides]
        forced = [s for s in sides if self._opens(place, self._space.place(heading), self._space.place(s))]
        return [heading, *forced, *((down + side[0], right + side[1]) for side in forced)]

    def _opens(self, place: int, step: int, side: int) -> bool:
        """Whether a wall on this side has just ended."""
        return bool(self._ground[place + side]) and not self._ground[place + side - step]

    def _straight(self, place: int, step: int) -> int | None:
        side = self._space.width if abs(step) == 1 else 1
        # Without diagonals, a jump up or down looks along each row, as a diagonal one would.
        looks_aside = side == 1 and not self._space.diagonal
        while self._ground[place := place + step]:
            if place == self._goal or self._opens(place, step, side) or self._opens(place, step, -side):
                return place
            if looks_aside and self._sees_a_point(place, 1, -1):
                return place
        return None

    def _diagonal(self, place: int, down: int, right: int) -> int | None:
        ground = self._ground
        while ground[place + down] and ground[place + right] and ground[place + down + right]:
            place += down + right
            if place == self._goal or self._sees_a_point(place, down, right):
                return place
        return None

    def _sees_a_point(self, place: int, *steps: int) -> bool:
        return any(self._straight(place, step) is not None for step in steps)


def _direction(cell: Cell, to: Cell) -> Direction:
    down, right = to[0] - cell[0], to[1] - cell[1]
    length = max(abs(down), abs(right))
    return down // length, right // length


def _every_cell(turns: list[Cell]) -> list[Cell]:
    path = turns[:1]
    for cell, to in pairwise(turns):
        down, right = _direction(cell, to)
        while path[-1] != to:
            path.append((path[-1][0] + down, path[-1][1] + right))
    return path
