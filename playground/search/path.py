"""`find_path`, and what it finds."""

import math
import numbers
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from playground.core.errors import quoted, unknown
from playground.search.best_first import ALGORITHMS, Trace, best_first
from playground.search.grid import Cell, Grid
from playground.search.heuristics import HEURISTICS, Heuristic, manhattan, octile, zero
from playground.search.steps import Expansion, tell


@dataclass(frozen=True, repr=False)
class Found:
    grid: Grid
    start: Cell
    goal: Cell
    algorithm: str
    _trace: Trace

    @cached_property
    def path(self) -> list[Cell] | None:
        """With both ends, or None if there is no way."""
        cells, node = [], self._trace.goal
        while node:
            cells.append(node.cell)
            node = node.parent
        return cells[::-1] or None

    @property
    def cost(self) -> float:
        return self._trace.goal.g if self._trace.goal else math.inf

    @property
    def expanded(self) -> int:
        """How many cells were taken from the frontier, the goal included."""
        return len(self._trace.expanded)

    @cached_property
    def steps(self) -> list[Expansion]:
        return list(tell(self._trace, self.algorithm))

    def __repr__(self) -> str:
        return f"Found(path={quoted(self.path)}, cost={self.cost:g}, expanded={self.expanded})"

    def __panel__(self) -> Any:
        from playground.search.view import stepper_for

        return stepper_for(self)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return self.__panel__()._repr_mimebundle_(include, exclude)


def find_path(
    grid: Grid,
    start: Cell,
    goal: Cell,
    algorithm: str = "astar",
    heuristic: str | Heuristic | None = None,
    diagonal: bool = False,
    weight: float = 1,
) -> Found:
    """Search for a way across the grid. `weight` multiplies the heuristic; above 1, it may miss the best."""
    if not isinstance(grid, Grid):
        raise ValueError(f"find_path needs a Grid, such as Grid.from_text('..#'), not {quoted(grid)}.")
    start, goal = grid.cell(start, "start"), grid.cell(goal, "goal")
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise unknown("algorithm", algorithm, ALGORITHMS)
    if not isinstance(weight, numbers.Real) or not 0 <= weight < math.inf:
        raise ValueError(f"The weight must be a number from 0 up, not {quoted(weight)}.")
    estimate = _heuristic(heuristic, grid, diagonal)
    if not ALGORITHMS[algorithm].informed:
        estimate = zero
    trace = Trace()
    if grid.is_open(*start) and grid.is_open(*goal):
        # Somebody's own heuristic may be admissible but not consistent. A* then has to reopen cells.
        reopens = algorithm == "astar" and weight <= 1 and callable(heuristic)
        neighbors = partial(grid.neighbors, diagonal=diagonal)
        trace = best_first(
            start, goal, neighbors, lambda cell: weight * estimate(cell, goal), ALGORITHMS[algorithm], reopens
        )
    return Found(grid, start, goal, algorithm, trace)


def _heuristic(heuristic: str | Heuristic | None, grid: Grid, diagonal: bool) -> Heuristic:
    if heuristic is None:
        if any("0" in line for line in grid.lines):
            return zero  # any distance would overestimate a way across free cells
        return octile if diagonal else manhattan
    if callable(heuristic):
        return partial(_checked, heuristic)
    if not isinstance(heuristic, str) or heuristic not in HEURISTICS:
        raise unknown("heuristic", heuristic, HEURISTICS)
    return HEURISTICS[heuristic]


def _checked(heuristic: Heuristic, cell: Cell, goal: Cell) -> float:
    estimate: object = heuristic(cell, goal)
    if not isinstance(estimate, numbers.Real) or not math.isfinite(estimate):
        raise ValueError(f"The heuristic must return a number, but gave {quoted(estimate)} for {cell}.")
    return float(estimate)
