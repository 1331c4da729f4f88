"""Running a search that is drawn as a tree. Its space may have no end, so the search has a limit."""

from collections.abc import Callable, Generator
from functools import lru_cache

from playground.core.errors import Unsuited
from playground.pathfinding.best_first import best_first
from playground.pathfinding.frontier import Frontier
from playground.pathfinding.iterative_deepening import iterative_deepening
from playground.pathfinding.own_search import checked, follow, guarded
from playground.pathfinding.settings import DEEPENING
from playground.pathfinding.space import Node
from playground.pathfinding.state_space import MOST_STATES, Successors
from playground.pathfinding.trace import NOBODY, PathTrace

MOST_PATH_STEPS = 20_000_000
"""Deepening looks along its whole path at each step, which on an endless line is all of its work."""


def search_as_tree(trace: PathTrace) -> None:
    """Fill a blank trace in."""
    settings, space = trace.settings, trace.space
    if callable(settings.algorithm):
        follow(trace, settings.algorithm)
        if not trace.expanded:
            trace.take(trace.add(trace.start, 0, 0, NOBODY))
        return
    if settings.algorithm in ("bidirectional", "jps"):
        raise ValueError(f"{settings.title} needs a grid or a graph with one goal.")
    most = space.size if isinstance(space, Successors) else MOST_STATES
    heuristic = settings.heuristic_on(space)
    with guarded("search", settings.title, "returning") as limit:
        estimate = checked(heuristic, limit)

        def h(node: Node) -> float:
            return estimate(node, trace.goal)

        if settings.algorithm in DEEPENING:
            search = _deepening(trace, lru_cache(maxsize=64)(h))
        else:
            search = best_first(trace.start, trace.goal, space.neighbors, h, Frontier(trace))
        try:
            while len(trace.nodes) <= most:
                next(search)
                limit.restart()
        except StopIteration as end:
            trace.path, trace.finished = end.value, True
            return
    raise _too_large(trace, f"{most:,} {space.noun}s")


def _too_large(trace: PathTrace, limit: str) -> Unsuited:
    advice = "a better heuristic" if trace.settings.informed else "astar with a heuristic"
    return Unsuited(
        f"{trace.settings.title} has met more than {limit}, which is the limit, and no goal. The space is "
        f"endless or too large for it: try {advice}, or check that a goal can be reached."
    )


def _deepening(trace: PathTrace, h: Callable[[Node], float]) -> Generator[Node, None, list[Node] | None]:
    """Iterative deepening, noting each visit in the trace."""
    settings, numbers, steps = trace.settings, {}, 0

    def score(node: Node, g: float, depth: int) -> float:
        nonlocal steps
        steps += depth
        return g + settings.h_weight * h(node) if settings.informed else depth

    visits = iterative_deepening(trace.start, trace.goal, trace.space.neighbors, score)
    while steps <= MOST_PATH_STEPS:
        try:
            here, bound, children = next(visits)
        except StopIteration as end:
            if not trace.expanded:  # since h says that there is no way
                trace.take(trace.add(trace.start, 0, h(trace.start), NOBODY))
                trace.bounds.append(0)
            return end.value  # type: ignore[no-any-return]
        if here.parent is None:
            numbers = {id(here): trace.add(here.node, 0, h(here.node), NOBODY)}
        trace.take(number := numbers.pop(id(here)))
        trace.bounds.append(bound)
        numbers |= {id(child): trace.add(child.node, child.g, h(child.node), number) for child in children}
        yield here.node
    raise _too_large(trace, f"{MOST_PATH_STEPS:,} steps of paths")
