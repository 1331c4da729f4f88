"""`find_path`, and what it finds."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from playground.core.checks import whole_number
from playground.core.display import Displayed
from playground.core.errors import quoted
from playground.drawing.pictures import Picture
from playground.pathfinding import untraced
from playground.pathfinding.best_first import best_first
from playground.pathfinding.bidirectional import bidirectional
from playground.pathfinding.explain.picture import page, standing_after
from playground.pathfinding.explain.search_tree import SearchTree
from playground.pathfinding.explain.steps import Expansion, LazySteps, sentence, tell
from playground.pathfinding.frontier import Frontier
from playground.pathfinding.graph import EdgeCost, Graph
from playground.pathfinding.grid import Grid
from playground.pathfinding.grid_moves import GridMoves, moves_on
from playground.pathfinding.jps import jps
from playground.pathfinding.own_search import checked, follow, guarded
from playground.pathfinding.settings import DEEPENING, Search, SearchSettings
from playground.pathfinding.space import Heuristic, Node, Space, cost_of
from playground.pathfinding.state_space import Goal, Successors
from playground.pathfinding.trace import PathTrace
from playground.pathfinding.tree_search import search_as_tree

MAX_STEPS = 2**20
"""How far a search that kept no trace is run again, for its steps."""
FIRST_STEPS = 2**14
MAX_CELLS = 2**20
"""The largest grid that is drawn."""


class Found(Displayed):
    def __init__(self, trace: PathTrace, path: list[Node] | None, expanded: int) -> None:
        self._trace = trace
        self.space, self.settings = trace.space, trace.settings
        self.start, self.goal = trace.start, trace.goal
        self.path = path
        """With both ends, or None if there is no way."""
        self.expanded = expanded
        """How many nodes were taken from the frontier, the goal included."""

    @property
    def grid(self) -> Grid:
        if not isinstance(self.space, GridMoves):
            raise AttributeError("This search was on a graph, so it has no grid.")
        return self.space.grid

    @cached_property
    def cost(self) -> float:
        return cost_of(self.path, self.space) if self.path else math.inf

    @cached_property
    def steps(self) -> Sequence[Expansion]:
        """A list, unless the search is too long for all its steps to be read."""
        if self.expanded > MAX_STEPS:
            return LazySteps(self.expanded, lambda step: tell(self._trace_through(step), step))
        trace = self.trace
        return [tell(trace, step) for step in range(self.expanded)]

    @property
    def trace(self) -> PathTrace:
        return self._trace_through(self.expanded - 1)

    def _trace_through(self, step: int) -> PathTrace:
        """A search that kept no trace is run again: at first only a little way, as few read further."""
        if step >= len(self._trace.expanded):
            if step >= MAX_STEPS:
                raise ValueError(
                    f"This search took {self.expanded:,} steps, and only the first {MAX_STEPS:,} can be read."
                )
            trace = PathTrace(self.space, self.start, self.goal, self.settings)
            _run(trace, FIRST_STEPS if step < FIRST_STEPS else MAX_STEPS)
            self._trace = trace
        return self._trace

    def picture(self, step: int | None = None) -> Picture:
        """The search after a step, counted from 1 as in the stepper. By default the last; 0 is the map."""
        last = self.expanded
        step = last if step is None else whole_number(step, "The step", 0, last)
        if isinstance(self.space, GridMoves) and self.grid.rows * self.grid.cols > MAX_CELLS:
            raise ValueError(
                f"The grid is {self.grid.rows}×{self.grid.cols}, and a picture holds {MAX_CELLS:,} cells."
            )
        trace = self._trace_through(step - 1)
        standing = standing_after(trace, step, self.path if self.path and step == last else [])
        if not step:
            return page(standing, f"From {self.start} to {self.goal}", "")
        title = f"{self.settings.title}, step {step:,} of {last:,}"
        return page(standing, title, sentence(trace, step - 1))

    def __repr__(self) -> str:
        return f"Found(path={quoted(self.path)}, cost={self.cost:g}, expanded={self.expanded})"

    def __panel__(self) -> Any:
        from playground.pathfinding.view.stepper import stepper_for

        return stepper_for(self)


class FoundInATree(Found):
    """A search that is drawn as a tree: of states, towards a goal that is a test, or by deepening."""

    @cached_property
    def tree(self) -> SearchTree:
        return SearchTree(self._trace)

    @cached_property
    def steps(self) -> Sequence[Expansion]:
        return LazySteps(self.expanded, partial(tell, self._trace))

    def picture(self, step: int | None = None) -> Picture:
        """The tree after a step, counted from 1 as in the stepper. By default the last."""
        return self.tree.picture(step)

    def __panel__(self) -> Any:
        return self.tree.__panel__()


def find_path(
    grid: Grid | Mapping[Any, Mapping[Any, float]] | Any,
    start: Node,
    goal: Node,
    algorithm: str | Search = "astar",
    heuristic: str | Heuristic | None = None,
    diagonal: bool = False,
    weight: float = 1,
    tie_break: str = "low_h",
    *,
    cost: EdgeCost | None = None,
) -> Found:
    """Search for a way across a grid, a networkx graph, or a dict such as `{"S": {"A": 1}, "A": {"G": 3}}`.

    In place of a graph, a function may give each node's successors as (node, cost) pairs. The goal may be a
    test, which is a function of a node.

    `weight` multiplies the heuristic; above 1, it may miss the cheapest path.

    `cost` says what a graph's edge costs: an attribute such as "length", or a function of `(u, v, data)`.

    `algorithm` may be your own generator `search(start, goal, neighbors)`, which yields each node that it
    expands and returns the path. `neighbors(node)` lists `(node, cost)` for each step from there.
    """
    settings = SearchSettings(algorithm, heuristic, diagonal, weight, tie_break)
    trace = _blank_trace(grid, start, goal, settings, cost)
    if trace.as_tree:
        search_as_tree(trace)
        return FoundInATree(trace, trace.path, len(trace.expanded))
    if isinstance(trace.space, GridMoves) and untraced.suits(trace.space, trace.start, trace.goal, settings):
        return Found(trace, *untraced.search(trace.space, trace.start, trace.goal, settings.informed))
    _run(trace)
    return Found(trace, trace.path, len(trace.expanded))


def tree_of(space: Any, start: Node, goal: Node, **arguments: Any) -> SearchTree:
    """What `find_path` does with these arguments, as a tree even on a graph."""
    cost = arguments.pop("cost", None)
    trace = _blank_trace(space, start, goal, SearchSettings(**arguments), cost)
    trace.as_tree = True
    search_as_tree(trace)
    return SearchTree(trace)


def attempt(grid: Grid, start: Node, goal: Node, settings: SearchSettings) -> tuple[Found, ValueError | None]:
    """The traced search as far as it got, and the fault that stopped it, as in somebody's own code."""
    trace, fault = _blank_trace(grid, start, goal, settings), None
    try:
        if trace.as_tree:
            raise ValueError(
                f"{settings.title} is drawn as a tree, not on a map. Call pg.find_path to see it."
            )
        _run(trace)
    except ValueError as error:
        fault = error
    return Found(trace, trace.path, len(trace.expanded)), fault


def _blank_trace(
    grid: object, start: Node, goal: Node, settings: SearchSettings, cost: EdgeCost | None = None
) -> PathTrace:
    space: Space
    if isinstance(grid, Grid):
        space = moves_on(grid, bool(settings.diagonal))
    else:
        space = Successors(grid) if callable(grid) else Graph.of(grid, cost)
    is_test = callable(goal) and not (isinstance(space, Graph) and goal in space.edges)
    if is_test and settings.informed and not callable(settings.heuristic):
        if settings.heuristic not in (None, "zero"):
            raise ValueError(
                f"The heuristic {settings.heuristic!r} needs one goal. For a test, give a function."
            )
        settings = replace(settings, heuristic="zero")
    if cost is not None and not isinstance(space, Graph):
        raise ValueError(
            "cost= is for graphs. A grid's cells, or a function's successors, say what they cost."
        )
    if isinstance(space, Graph):
        if settings.diagonal:
            raise ValueError("diagonal=True is for grids. A graph's edges say which steps there are.")
        if settings.informed and isinstance(settings.heuristic, str):
            # A distance need not fit a graph's weights, so it is treated like somebody's own function.
            settings = replace(settings, heuristic=space.heuristic(settings.heuristic))
    trace = PathTrace(
        space, space.node(start, "start"), Goal(goal) if is_test else space.node(goal, "goal"), settings
    )
    trace.as_tree = is_test or isinstance(space, Successors) or settings.algorithm in DEEPENING
    if trace.as_tree and not (space.is_open(trace.start) and (is_test or space.is_open(trace.goal))):
        raise ValueError("The start or the goal is a wall, so there is no way.")
    return trace


def _run(trace: PathTrace, most_steps: float = math.inf) -> None:
    space, settings = trace.space, trace.settings
    if not (space.is_open(trace.start) and space.is_open(trace.goal)):
        return
    if callable(settings.algorithm):
        follow(trace, settings.algorithm)
        return
    heuristic = settings.heuristic_on(space)
    if heuristic is settings.heuristic:
        with guarded("heuristic", heuristic) as limit:
            _drive(_search(trace, checked(heuristic, limit)), trace, most_steps)
    else:
        _drive(_search(trace, heuristic), trace, most_steps)


def _search(trace: PathTrace, heuristic: Heuristic) -> Generator[Node, None, list[Node] | None]:
    def h(node: Node) -> float:
        return heuristic(node, trace.goal)

    if trace.settings.algorithm == "bidirectional":
        return bidirectional(trace)
    if trace.settings.algorithm == "jps":
        return jps(trace, h)
    return best_first(trace.start, trace.goal, trace.space.neighbors, h, Frontier(trace))


def _drive(search: Generator[Node, None, list[Node] | None], trace: PathTrace, most_steps: float) -> None:
    try:
        while len(trace.expanded) <= most_steps:  # a step is whole once the next has begun
            next(search)
    except StopIteration as end:
        trace.path, trace.finished = end.value, True
    else:
        trace.forget_last_step()
