"""Why a search did not take some other cell: for the quiz, and for two searches that part."""

from collections.abc import Iterator
from itertools import zip_longest

from playground.pages.pathfinding.experiment import is_own
from playground.search.grid import Cell
from playground.search.path import Found
from playground.search.steps import number, score_of, sum_of, tie_won


def judge(found: Found, step: int, cell: Cell) -> tuple[bool, str]:
    """Whether this cell is a fair guess at what the step takes, and why, without giving the answer away."""
    trace, settings = found._trace, found._settings
    taken, node = trace.taken(step), trace.known(cell, step)
    if cell == taken.cell:
        return True, f"Yes, {cell}."
    if not found.grid.is_open(*cell):
        return False, f"{cell} is a wall."
    if callable(settings.algorithm):
        return False, f"{settings.title} does not take {cell} next."
    if not node:
        return False, f"{cell} is not open yet: no neighbour of it has been expanded."
    if trace.step_of.get(node.number, step) < step:
        return False, f"{cell} is closed: it was expanded in step {trace.step_of[node.number] + 1}."
    if not settings.score:
        return (
            False,
            f"{cell} is open, but another was found {'earlier' if settings.algorithm == 'bfs' else 'later'}.",
        )
    if node.rank != taken.rank:
        lowest = number(score_of(taken, settings))
        return False, f"{cell} has {sum_of(node, settings)}, but another open cell has {lowest}."
    if settings.tie_break.endswith("_h") and node.tie != taken.tie:
        return False, f"{cell} ties with another cell on {tie_won(taken, node, settings)}."
    # The order of finding is not in the picture, so nobody could know.
    return True, f"{cell} is as good: {taken.cell} ties with it on {tie_won(taken, node, settings)}."


def first_difference(left: Found, right: Found) -> tuple[int, str] | None:
    """The first step in which they expand different cells, and a sentence about it."""
    for step, (one, other) in enumerate(zip_longest(_cells(left), _cells(right))):
        if one != other:
            deeds = [f"takes {cell}" if cell else "has stopped" for cell in (one, other)]
            text = f"In step {step + 1:,}, the left {deeds[0]} and the right {deeds[1]}."
            return step, f"{text} {_our_view(left, right, step) if one and other else ''}".strip()
    return None


def _cells(found: Found) -> Iterator[Cell]:
    return (found._trace.taken(step).cell for step in range(found.expanded))


def _our_view(left: Found, right: Found, step: int) -> str:
    """Why our search passed over the cell that somebody's own took."""
    ours, theirs = sorted((left, right), key=lambda found: is_own(found._settings))
    if is_own(ours._settings) or not is_own(theirs._settings):
        return ""
    taken, cell = ours._trace.taken(step), theirs._trace.taken(step).cell
    node = ours._trace.known(cell, step)
    if node and node.rank == taken.rank and ours._trace.step_of.get(node.number, step) >= step:
        return f"For our {ours._settings.title} both have the same {ours._settings.score}: either will do."
    return f"For our {ours._settings.title}, {judge(ours, step, cell)[1]}"
