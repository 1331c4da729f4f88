"""What a designer asks for: each of some measures between two bounds."""

import math
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any, NamedTuple

from playground.core.errors import quoted, unknown
from playground.core.values import tidy
from playground.lab.statistics import Estimate

MET, MISSED, UNSURE, UNMEASURED = "met", "missed", "too close to tell", "not measured"

ROUNDING = 1e-12
"""A figure this near to a bound, as a share of it, is on it: the mean of many tenths is not quite 0.1."""


class Goal(NamedTuple):
    """An open end is infinite."""

    low: float
    high: float

    def verdict(self, found: Estimate | None) -> str:
        if found is None:
            return UNMEASURED
        # With no interval, no chance took part, and the figure is exact.
        least, most = (found.low, found.high) if found.independent else (found.value, found.value)
        low, high = self.low - abs(self.low) * ROUNDING, self.high + abs(self.high) * ROUNDING
        if low <= least and most <= high:
            return MET
        return MISSED if most < low or least > high else UNSURE

    def text(self, rate: bool) -> str:
        low, high = (f"{end * 100:g}%" if rate else f"{end:g}" for end in self)
        if math.isinf(self.high):
            return f"at least {low}"
        return f"at most {high}" if math.isinf(self.low) else f"{low} to {high}"


def checked_goals(goals: Any, measures: Collection[str]) -> dict[str, Goal]:
    if not isinstance(goals, Mapping) or not goals:
        raise ValueError(
            f"Tuning needs goals by measure, as in {{'moves': (None, 60)}}, not {quoted(goals)}. "
            f"The measures are: {', '.join(measures)}."
        )
    spelt = {tidy(name): name for name in measures}
    checked: dict[str, Goal] = {}
    for given, ends in goals.items():
        if (name := given if given in measures else spelt.get(tidy(str(given)))) is None:
            raise unknown("measure", given, measures)
        if name in checked:
            raise ValueError(f"{quoted(name)} has two goals; give it one, with both ends.")
        checked[name] = _goal(name, ends)
    return checked


def check_rate(name: str, goal: Goal) -> None:
    if any(math.isfinite(end) and not 0 <= end <= 1 for end in goal):
        raise ValueError(
            f"{quoted(name)} is a rate, so its goal lies between 0 and 1, as 0.25 does for 25%; "
            f"not {goal.text(rate=False)}."
        )


def _goal(name: str, ends: Any) -> Goal:
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2
    if not is_pair or not all(end is None or (isinstance(end, Real) and not math.isnan(end)) for end in ends):
        raise ValueError(
            f"Write the goal for {quoted(name)} as (low, high), with None for an open end; "
            f"not {quoted(ends)}."
        )
    low, high = ends
    goal = Goal(-math.inf if low is None else float(low), math.inf if high is None else float(high))
    if goal.low >= goal.high:
        raise ValueError(
            f"The goal for {quoted(name)} is an empty range, {goal.low:g} to {goal.high:g}. "
            "Its low end must be below its high end, with room for an interval between them."
        )
    if not any(map(math.isfinite, goal)):
        raise ValueError(f"The goal for {quoted(name)} asks for nothing. Give a low end, a high end or both.")
    return goal
