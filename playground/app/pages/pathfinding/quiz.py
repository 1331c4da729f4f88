"""Why a search did not take some other cell: for the quiz, and for two searches that part."""

from collections.abc import Iterator
from itertools import zip_longest

from playground.app.pages.pathfinding.experiment import is_own
from playground.pathfinding.explain.steps import (
    decimals_between,
    number,
    score_of,
    sum_of,
    tie_won,
    weighted_h,
)
from playground.pathfinding.find_path import Found
from playground.pathfinding.grid import Cell

MAP_DECIMALS = 1


def judge(found: Found, step: int, cell: Cell) -> tuple[bool, str]:
    """Whether this cell is a fair guess at what the step takes, and why, without giving the answer away."""
    trace, settings = found.trace, found.settings
    taken, way = trace.taken(step), trace.known(cell, step)
    if cell == taken.node:
        return True, f"Yes, {cell}."
    if not found.grid.is_open(*cell):
        return False, f"{cell} is a wall."
    if callable(settings.algorithm):
        return False, f"{settings.title} does not take {cell} next."
    if not way:
        why = (
            "no jump has ended there"
            if settings.algorithm == "jps"
            else "no neighbour of it has been expanded"
        )
        return False, f"{cell} is not open yet: {why}."
    if trace.step_of.get(way.number, step) < step:
        return False, f"{cell} is closed: it was expanded in step {trace.step_of[way.number] + 1}."
    if not settings.score:
        return (
            False,
            f"{cell} is open, but another was found {'earlier' if settings.algorithm == 'bfs' else 'later'}.",
        )
    if way.rank != taken.rank:
        decimals = decimals_between(score_of(way, settings), score_of(taken, settings))
        lowest = number(score_of(taken, settings), decimals)
        return False, f"{cell} has {sum_of(way, settings, decimals)}, but another open cell has {lowest}."
    if settings.tie_break.endswith("_h") and way.tie != taken.tie:
        return False, f"{cell} ties with another cell on {tie_won(taken, way, settings)}."
    # The order of finding is not in the picture, so nobody could know.
    return True, f"{cell} is as good: {taken.node} ties with it on {tie_won(taken, way, settings)}."


def judge_on_the_map(found: Found, step: int, cell: Cell) -> tuple[bool, str]:
    """The map rounds its numbers, so a cell that loses by less than they show is right too."""
    right, why = judge(found, step, cell)
    trace, settings = found.trace, found.settings
    taken, way = trace.taken(step), trace.known(cell, step)
    if right or not way or not settings.score or trace.step_of.get(way.number, step) < step:
        return right, why
    name, measure = (settings.score, score_of) if way.rank != taken.rank else (settings.h_name, weighted_h)
    theirs, best = measure(way, settings), measure(taken, settings)
    if number(theirs, MAP_DECIMALS) != number(best, MAP_DECIMALS):
        return right, why
    decimals = decimals_between(theirs, best)
    both = f"{number(best, decimals)} against {number(theirs, decimals)}"
    return True, f"{cell} looks as good on the map. {taken.node} goes first, on {name}: {both}."


def first_difference(left: Found, right: Found) -> tuple[int, str] | None:
    """The first step in which they expand different cells, and a sentence about it."""
    for step, (one, other) in enumerate(zip_longest(_cells(left), _cells(right))):
        if one != other:
            deeds = [f"takes {cell}" if cell else "has stopped" for cell in (one, other)]
            text = f"In step {step + 1:,}, the left {deeds[0]} and the right {deeds[1]}."
            return step, f"{text} {_our_view(left, right, step) if one and other else ''}".strip()
    return None


def _cells(found: Found) -> Iterator[Cell]:
    return (found.trace.taken(step).node for step in range(found.expanded))


def _our_view(left: Found, right: Found, step: int) -> str:
    """Why our search passed over the cell that somebody's own took."""
    ours, theirs = sorted((left, right), key=lambda found: is_own(found.settings))
    if is_own(ours.settings) or not is_own(theirs.settings):
        return ""
    taken, cell = ours.trace.taken(step), theirs.trace.taken(step).node
    way = ours.trace.known(cell, step)
    if way and way.rank == taken.rank and ours.trace.step_of.get(way.number, step) >= step:
        return f"For our {ours.settings.title} both have the same {ours.settings.score}: either will do."
    return f"For our {ours.settings.title}, {judge(ours, step, cell)[1]}"
