"""Which branch is cut next?"""

from functools import partial
from typing import NamedTuple

from playground.ai.engine.tree import Path
from playground.ai.explain.growth import DepthFirstGrowth, Growth
from playground.ai.explain.steps import name_of_node


class Marked(NamedTuple):
    right: bool
    text: str
    step: int
    """Where to go on from."""
    question: int
    """The step of the cut that was asked for, or one past the last. Each is scored once."""


def can_be_quizzed(growth: Growth) -> bool:
    """The branches must be on show before they are reached, and the search must be one that cuts."""
    return (
        isinstance(growth, DepthFirstGrowth) and growth.on_paper and (growth.has_bounds or bool(growth.cuts))
    )


def mark(growth: Growth, at: int, answer: Path | None) -> Marked:
    """Mark an answer to the quiz. `answer` is any node of the branch, or None for "nothing more is cut"."""
    assert isinstance(growth, DepthFirstGrowth)
    end = len(growth.steps)
    coming = min((index for index in growth.cuts.values() if index > at), default=end)
    wrong = partial(Marked, False, step=at, question=coming)
    if answer is None:
        if coming < end:
            return wrong("Not so: a branch is still to be cut. Look for where α reaches β.")
        return Marked(True, "Right: nothing more is cut.", end - 1, coming)
    name = name_of_node(growth.root.at(answer), answer)
    if (above := growth.cut_above(answer)) is None:
        return wrong(f"Not so: the search does not cut {name} off.")
    if growth.cuts[above] <= at:
        return wrong(f"Not so: {name} is cut off already.", question=growth.cuts[above])
    if growth.cuts[above] == coming:
        return Marked(True, f"Right: {name} is cut off.", coming, coming)
    return wrong(f"Nearly: {name} is cut off too, but another branch comes first.")
