"""Estimates, as people read them."""

import math

from playground.lab.repeats import FEWEST_GAMES
from playground.lab.statistics import Estimate

HIGHER, LOWER, NOISE, TOO_FEW = "higher", "lower", "within the noise", "too few games to tell"


def number(value: float, rate: bool) -> str:
    if math.isinf(value):
        return "?"
    text = f"{value:.1%}" if rate else f"{value:,.{2 if abs(value) < 10 else 1}f}"
    return text.replace("-", "−")


def size(change: float, rate: bool) -> str:
    return f"{abs(change) * 100:.1f} points" if rate else number(abs(change), rate=False)


def interval(found: Estimate) -> str:
    if not found.independent:
        return "no interval"
    return f"{number(found.low, found.rate)} to {number(found.high, found.rate)}"


def direction(change: Estimate) -> str:
    if change.independent < FEWEST_GAMES:
        return TOO_FEW
    return HIGHER if change.low > 0 else LOWER if change.high < 0 else NOISE


def verdict(change: Estimate) -> str:
    """Whether a difference is larger than the noise."""
    if change.games < FEWEST_GAMES:
        return "Too few games to tell."
    if change.same:
        return "No difference in any game."
    if (way := direction(change)) == TOO_FEW:
        return "Too few different games to tell."
    if way == NOISE:
        return f"Within the noise: {size(max(-change.low, change.high), change.rate)} at most."
    return f"{way.capitalize()} by {size(change.value, change.rate)}: more than the noise."
