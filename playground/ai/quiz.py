"""Which branch is cut next?"""

from typing import NamedTuple

from playground.ai.drawing.growth import DepthFirstGrowth, Growth
from playground.ai.tree import Path


class Marked(NamedTuple):
    right: bool
    text: str
    step: int
    """Where to go on from."""


def can_be_quizzed(growth: Growth) -> bool:
    """The branches must be on show before they are reached, and the search must be one that cuts."""
    return (
        isinstance(growth, DepthFirstGrowth) and growth.on_paper and (growth.has_bounds or bool(growth.cuts))
    )


def mark(growth: Growth, at: int, answer: Path | None) -> Marked:
    """`answer` is any node of the branch, or None for "nothing more is cut"."""
    assert isinstance(growth, DepthFirstGrowth)
    coming = min((index for index in growth.cuts.values() if index > at), default=None)
    if answer is None:
        if coming is None:
            return Marked(True, "Right: nothing more is cut.", len(growth.steps) - 1)
        return Marked(False, "Not so: a branch is still to be cut. Look for where α reaches β.", at)
    name = f"“{growth.root.at(answer).move}”" if answer else "the root"
    if (above := growth.cut_above(answer)) is None:
        return Marked(False, f"Not so: the search does not cut {name} off.", at)
    if growth.cuts[above] == coming:
        return Marked(True, f"Right: {name} is cut off.", growth.cuts[above])
    if growth.cuts[above] <= at:
        return Marked(False, f"Not so: {name} is cut off already.", at)
    return Marked(False, f"Nearly: {name} is cut off too, but another branch comes first.", at)
