"""Running a student's own heuristic or search, and saying plainly what went wrong in it."""

import contextlib
import inspect
import math
import numbers
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import Unsuited, quoted
from playground.core.faults import Fault, raised, where
from playground.pathfinding.settings import Search
from playground.pathfinding.space import Heuristic, Node, Space
from playground.pathfinding.trace import NOBODY, PathTrace
from playground.runtime.time_limit import OutOfTime, TimeLimit

MAX_SECONDS = 3.0
"""How long the code may compute without yielding or returning."""


class Mistake(Exception):
    """What the code did wrong, as the rest of a sentence that starts with its name."""


@contextlib.contextmanager
def guarded(kind: str, function: object, awaited: str = "") -> Iterator[TimeLimit]:
    """Turn whatever goes wrong in a user's function into a ValueError that names it, and its line."""
    who, limit = f"The {kind} {name_of(function)}", TimeLimit(MAX_SECONDS)
    try:
        with limit.enforced():
            yield limit
    except Unsuited:
        raise
    except Mistake as mistake:
        raise Fault(f"{who} {mistake}") from None
    except OutOfTime as stuck:
        silent = (
            f"{MAX_SECONDS:g} seconds without {awaited or ('yielding' if kind == 'search' else 'returning')}"
        )
        raise Fault(f"{who} ran for {silent}{where(stuck)}. Does a loop never end?") from None
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and type(error) is not SystemExit:
            raise  # not their `exit()`, but somebody stopping this thread
        raise Fault(raised(error, who)) from error


def checked(heuristic: Heuristic, limit: TimeLimit) -> Heuristic:
    def estimate(node: Node, goal: Node) -> float:
        limit.restart()
        h: object = heuristic(node, goal)
        if not isinstance(h, numbers.Real) or math.isnan(h) or h == -math.inf:
            raise Mistake(f"must return a number, but gave {quoted(h)} for {node}.")
        return float(h)

    return estimate


def follow(trace: PathTrace, search: Search) -> None:
    """Run the search to its end, and check the path that it returns."""
    space, noun = trace.space, trace.space.noun
    yielded: list[Node] = []
    asked: set[Node] = set()

    def neighbors(node: Node) -> list[tuple[Node, float]]:
        asked.add(node := _node(node, space, "asked for the neighbors of"))
        return [
            (near, cost if trace.as_tree else space.cost(node, near)) for near, cost in space.neighbors(node)
        ]

    try:
        with guarded("search", search) as limit:
            steps = search(trace.start, trace.goal, neighbors)
            if not inspect.isgenerator(steps):
                raise Mistake(f"never yields. Write `yield {noun}` for each {noun} that it expands.")
            most = space.size if space.noun == "state" else 10_000 + 8 * space.size
            while len(yielded) < most:
                try:
                    yielded.append(_node(next(steps), space, "yielded"))
                except StopIteration as end:
                    trace.path = _walked(end.value, trace)
                    break
                trace.lines.append(steps.gi_frame.f_lineno if steps.gi_frame else 0)
                limit.restart()
            else:
                [(node, times)] = Counter(yielded).most_common(1)
                raise Mistake(
                    f"was stopped after {most:,} steps, having expanded {node} {times:,} times. "
                    f"Does it remember the {noun}s that it has reached?"
                )
            if not trace.path and trace.goal in yielded:
                raise Mistake("expanded the goal, but returned no path. End it with `return path`.")
        trace.finished = True
    finally:
        _write(trace, yielded, asked)


def _node(value: Any, space: Space, deed: str) -> Node:
    try:
        node = space.node(value, space.noun)
    except ValueError:
        wanted = "a cell (row, column) of this grid" if space.noun == "cell" else "a node of this graph"
        raise Mistake(f"{deed} {quoted(value)}, which is not {wanted}.") from None
    if not space.is_open(node):
        raise Mistake(f"{deed} {node}, which is a wall.")
    return node


def _walked(answer: object, trace: PathTrace) -> list[Node] | None:
    """The path, if it can be walked."""
    space, start, goal = trace.space, trace.start, trace.goal
    if answer is None:
        return None
    if not isinstance(answer, Iterable) or isinstance(answer, str | dict | set):
        wanted = f"a list of {space.noun}s, or None if there is no way"
        raise Mistake(f"must return {wanted}, not {quoted(answer)}.")
    path = [_node(value, space, "returned a path through") for value in answer]
    if not path:
        return None
    if (path[0], path[-1]) != (start, goal):
        backwards = (path[-1], path[0]) == (start, goal)
        raise Mistake(
            f"returned a path from {path[0]} to {path[-1]}, not from {start} to {goal}. "
            + ("It is backwards." if backwards else "A path includes both ends.")
        )
    for here, there in pairwise(path):
        if there not in dict(space.neighbors(here)):
            raise Mistake(f"returned a path that goes from {here} to {there}, which is not one step.")
    return path


def _write(trace: PathTrace, yielded: list[Node], asked: set[Node]) -> None:
    """Write a user's search into a trace.

    Its own g and h are out of sight. A node counts as open from when `neighbors` first gave it.
    """
    waiting: dict[Node, int] = {}
    seen: set[Node] = set()
    taken = NOBODY
    for node in yielded:
        taken = waiting.pop(node) if node in waiting else trace.add(node, math.nan, math.nan, taken)
        trace.take(taken)
        seen.add(node)
        for neighbor, _ in trace.space.neighbors(node) if node in asked else ():
            if neighbor not in seen:
                seen.add(neighbor)
                waiting[neighbor] = trace.add(neighbor, math.nan, math.nan, taken)
