"""`find_path`, and what it finds."""

import math
import numbers
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import quoted, unknown
from playground.search import own, untraced
from playground.search.best_first import ALGORITHMS, TIE_BREAKS, best_first
from playground.search.grid import Cell, Grid
from playground.search.heuristics import HEURISTICS, Heuristic, manhattan, octile, zero
from playground.search.own import OwnTrace, Search
from playground.search.steps import Expansion, tell
from playground.search.trace import Trace

MAX_WEIGHT = 1e9


@dataclass(frozen=True)
class Settings:
    """How to search: `find_path`'s keyword arguments, checked."""

    algorithm: str | Search = "astar"
    heuristic: str | Heuristic | None = None
    diagonal: bool = False
    weight: float = 1
    tie_break: str = "low_h"

    def __post_init__(self) -> None:
        if callable(self.algorithm):
            own.check_arguments("search", self.algorithm, "start", "goal", "neighbors")
        else:
            _check_name("algorithm", self.algorithm, ALGORITHMS)
        if callable(self.heuristic):
            own.check_arguments("heuristic", self.heuristic, "cell", "goal")
        elif self.heuristic is not None:
            _check_name("heuristic", self.heuristic, HEURISTICS)
        _check_name("tie-break", self.tie_break, TIE_BREAKS)
        if self.diagonal not in (False, True):
            raise ValueError(f"diagonal must be True or False, not {quoted(self.diagonal)}.")
        if not isinstance(self.weight, numbers.Real) or not 0 <= self.weight <= MAX_WEIGHT:
            raise ValueError(
                f"The weight must be a number from 0 up to a billion, not {quoted(self.weight)}."
            )

    @property
    def title(self) -> str:
        return name_of(self.algorithm) if callable(self.algorithm) else ALGORITHMS[self.algorithm].title

    @property
    def score(self) -> str:
        """What open cells are ranked by, if that is a number that we know."""
        return "" if callable(self.algorithm) else ALGORITHMS[self.algorithm].score

    @property
    def informed(self) -> bool:
        return not callable(self.algorithm) and ALGORITHMS[self.algorithm].informed

    @property
    def reopens(self) -> bool:
        """Somebody's own heuristic may be admissible but not consistent. A* then has to reopen cells."""
        return self.algorithm == "astar" and self.weight <= 1 and callable(self.heuristic)

    def estimate_on(self, grid: Grid) -> Heuristic:
        if not self.informed:
            return zero
        if self.heuristic is not None:
            return self.heuristic if callable(self.heuristic) else HEURISTICS[self.heuristic]
        if grid._has_free_cells:
            return zero  # any distance would overestimate a way across them
        return octile if self.diagonal else manhattan


def _check_name(kind: str, name: object, known: dict[str, Any]) -> None:
    if not isinstance(name, str) or name not in known:
        raise unknown(kind, name, known)


@dataclass(frozen=True, repr=False, eq=False)
class Found:
    grid: Grid
    start: Cell
    goal: Cell
    _settings: Settings
    path: list[Cell] | None
    """With both ends, or None if there is no way."""
    expanded: int
    """How many cells were taken from the frontier, the goal included."""
    _kept: Trace | None = None

    @cached_property
    def cost(self) -> float:
        return self.grid._cost_of(self.path) if self.path else math.inf

    @cached_property
    def _trace(self) -> Trace:
        return self._kept or attempt(self.grid, self.start, self.goal, self._settings)[0]._trace

    @cached_property
    def steps(self) -> list[Expansion]:
        return [tell(self, step) for step in range(self.expanded)]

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
    algorithm: str | Search = "astar",
    heuristic: str | Heuristic | None = None,
    diagonal: bool = False,
    weight: float = 1,
    tie_break: str = "low_h",
) -> Found:
    """Search for a way across the grid. `weight` multiplies the heuristic; above 1, it may miss the best.

    `algorithm` may be your own generator `search(start, goal, neighbors)`, which yields each cell that it
    expands and returns the path. `neighbors(cell)` lists `(cell, cost)` for each step from there.
    """
    if not isinstance(grid, Grid):
        raise ValueError(f"find_path needs a Grid, such as Grid.from_text('..#'), not {quoted(grid)}.")
    start, goal = grid.cell(start, "start"), grid.cell(goal, "goal")
    settings = Settings(algorithm, heuristic, diagonal, weight, tie_break)
    plain = (algorithm, weight, tie_break) == ("astar", 1, "low_h") and not callable(heuristic)
    if (
        plain
        and settings.estimate_on(grid) is (octile if diagonal else manhattan)
        and untraced.suits(grid, start, goal)
    ):
        return Found(grid, start, goal, settings, *untraced.astar(grid, start, goal, diagonal))
    found, fault = attempt(grid, start, goal, settings)
    if fault:
        raise fault
    return found


def attempt(grid: Grid, start: Cell, goal: Cell, settings: Settings) -> tuple[Found, ValueError | None]:
    """The traced search as far as it got, and the fault in somebody's own code that stopped it."""
    trace = (OwnTrace if callable(settings.algorithm) else Trace)(grid._width)
    fault = None
    try:
        if grid.is_open(*start) and grid.is_open(*goal):
            _search(trace, grid, start, goal, settings)
    except ValueError as error:
        fault, trace.cut_short = error, True
    return Found(grid, start, goal, settings, trace.path, len(trace.expanded), trace), fault


def _search(trace: Trace, grid: Grid, start: Cell, goal: Cell, settings: Settings) -> None:
    problem = (grid, start, goal, settings.diagonal)
    if callable(settings.algorithm):
        assert isinstance(trace, OwnTrace)
        return own.follow(trace, settings.algorithm, *problem)
    algorithm, tie_break = ALGORITHMS[settings.algorithm], TIE_BREAKS[settings.tie_break]
    estimate, weight = settings.estimate_on(grid), float(settings.weight)

    def run(h: Heuristic) -> None:
        weighted = h if weight == 1 else lambda cell, goal: weight * h(cell, goal)
        best_first(trace, *problem, algorithm, weighted, tie_break, settings.reopens)

    if estimate is not settings.heuristic:
        return run(estimate)
    with own.guarded("heuristic", estimate) as dog:
        return run(own.checked(estimate, dog))
