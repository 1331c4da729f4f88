"""Running a student's own heuristic or search, and saying plainly what went wrong in it."""

import contextlib
import inspect
import math
import numbers
import os
import traceback
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import quoted
from playground.search import watchdog
from playground.search.grid import Cell, Grid
from playground.search.heuristics import Heuristic
from playground.search.trace import Trace

Neighbors = Callable[[Cell], list[tuple[Cell, float]]]
Search = Callable[[Cell, Cell, Neighbors], Generator[Cell, None, list[Cell] | None]]

PACKAGE = f"{Path(__file__).parent}{os.sep}"


class Mistake(Exception):
    """What the code did wrong, as the rest of a sentence that starts with its name."""


@contextlib.contextmanager
def guarded(kind: str, function: object) -> Iterator[watchdog.Watchdog]:
    """Whatever goes wrong in the function becomes a ValueError that names it, and its line."""
    who = f"The {kind} {name_of(function)}"
    dog = watchdog.Watchdog()
    try:
        yield dog
        dog.stop()
    except Mistake as mistake:
        raise ValueError(f"{who} {mistake}") from None
    except watchdog.Stuck as stuck:
        silent = f"{watchdog.PATIENCE:g} seconds without {'yielding' if kind == 'search' else 'returning'}"
        raise ValueError(f"{who} ran for {silent}{_where(stuck)}. Does a loop never end?") from None
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and type(error) is not SystemExit:
            raise  # not their `exit()`, but somebody stopping this thread
        raise ValueError(f"{who} raised {type(error).__name__}: {error}{_where(error)}.") from error
    finally:
        dog.stop()


def _where(error: BaseException) -> str:
    """The line of the student's outermost file that was running."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((PACKAGE, contextlib.__file__))]
    if not theirs:
        return ""
    frame = [frame for frame in theirs if frame.filename == theirs[0].filename][-1]
    return f", at line {frame.lineno}" + (f" (`{frame.line}`)" if frame.line else "")


def checked(heuristic: Heuristic, dog: watchdog.Watchdog) -> Heuristic:
    def estimate(cell: Cell, goal: Cell) -> float:
        dog.fed = True
        h: object = heuristic(cell, goal)
        if not isinstance(h, numbers.Real) or not math.isfinite(h):
            raise Mistake(f"must return a number, but gave {quoted(h)} for {cell}.")
        return float(h)

    return estimate


def check_arguments(kind: str, function: Callable[..., Any], *names: str) -> None:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        raise ValueError(f"The {kind} {name_of(function)} must take ({', '.join(names)}).") from None
    except ValueError:
        pass  # a built-in function, with no signature to check


@dataclass
class OwnTrace(Trace):
    """All that can be seen from outside: the cells that it yields, and the neighbours that it asks for."""

    lines: list[int] = field(default_factory=list)
    """The line of its source at which each step yielded."""


def follow(trace: OwnTrace, search: Search, grid: Grid, start: Cell, goal: Cell, diagonal: bool) -> None:
    """Run the search to its end, and check the path that it returns."""
    yielded: list[Cell] = []
    asked: set[Cell] = set()

    def neighbors(cell: Cell) -> list[tuple[Cell, float]]:
        asked.add(cell := _cell(cell, grid, "asked for the neighbors of"))
        return list(grid.neighbors(cell, diagonal))

    try:
        with guarded("search", search) as dog:
            steps = search(start, goal, neighbors)
            if not inspect.isgenerator(steps):
                raise Mistake("never yields. Write `yield cell` for each cell that it expands.")
            limit = 10_000 + 8 * grid.rows * grid.cols
            while len(yielded) < limit:
                try:
                    yielded.append(_cell(next(steps), grid, "yielded"))
                except StopIteration as end:
                    trace.path = _walked(end.value, grid, start, goal, diagonal)
                    break
                trace.lines.append(steps.gi_frame.f_lineno if steps.gi_frame else 0)
                dog.fed = True
            else:
                [(cell, times)] = Counter(yielded).most_common(1)
                raise Mistake(
                    f"was stopped after {limit:,} steps, having expanded {cell} {times:,} times. "
                    "Does it remember the cells that it has reached?"
                )
            if not trace.path and goal in yielded:
                raise Mistake("expanded the goal, but returned no path. End it with `return path`.")
    finally:
        _write(trace, yielded, asked, grid, diagonal)


def _cell(value: Any, grid: Grid, deed: str) -> Cell:
    try:
        cell = grid.cell(value, "cell")
    except ValueError:
        raise Mistake(f"{deed} {quoted(value)}, which is not a cell (row, column) of this grid.") from None
    if not grid.is_open(*cell):
        raise Mistake(f"{deed} {cell}, which is a wall.")
    return cell


def _walked(answer: object, grid: Grid, start: Cell, goal: Cell, diagonal: bool) -> list[Cell] | None:
    """The path, if it can be walked."""
    if answer is None:
        return None
    if not isinstance(answer, Iterable) or isinstance(answer, str | dict | set):
        raise Mistake(f"must return a list of cells, or None if there is no way, not {quoted(answer)}.")
    path = [_cell(value, grid, "returned a path through") for value in answer]
    if not path:
        return None
    if (path[0], path[-1]) != (start, goal):
        backwards = (path[-1], path[0]) == (start, goal)
        raise Mistake(
            f"returned a path from {path[0]} to {path[-1]}, not from {start} to {goal}. "
            + ("It is backwards." if backwards else "A path includes both ends.")
        )
    for here, there in pairwise(path):
        if there not in dict(grid.neighbors(here, diagonal)):
            raise Mistake(f"returned a path that goes from {here} to {there}, which is not one step.")
    return path


def _write(trace: Trace, yielded: list[Cell], asked: set[Cell], grid: Grid, diagonal: bool) -> None:
    """Its own g and h are out of sight. A cell counts as open from when `neighbors` first gave it."""
    waiting: dict[Cell, int] = {}
    seen: set[Cell] = set()

    def add(cell: Cell, parent: int) -> int:
        seen.add(cell)
        number = len(trace.found)
        trace.found.append((0, 0, number, grid._place(cell), math.nan, math.nan, parent))
        return number

    for cell in yielded:
        before = trace.expanded[-1] if trace.expanded else -1
        trace.expanded.append(taken := waiting.pop(cell) if cell in waiting else add(cell, before))
        for near, _ in grid.neighbors(cell, diagonal) if cell in asked else ():
            if near not in seen:
                waiting[near] = add(near, taken)
