"""For one goal: what the search has seen, and how likely the verdict is to confirm it under any rules."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.lab.statistics import FEWEST_GAMES, Z
from playground.lab.tuning.gaussian_process import GaussianProcess
from playground.lab.tuning.goals import ROUNDING, Goal
from playground.lab.tuning.rule_space import Array, Point, RuleSpace

BORROWED_GAMES = 5
"""A few games may all come out alike, so a variance is mixed with this many games' worth of the others'."""


class Forecast:
    """The surface is fitted on a scale that evens out a rate's noise, and draws in a mean's far values."""

    def __init__(self, goal: Goal, rate: bool, space: RuleSpace) -> None:
        self.goal, self.rate, self._space = goal, rate, space
        self.surface = GaussianProcess(space.rule_of_coordinate)
        self._centre = float(np.mean([end for end in goal if math.isfinite(end)]))
        self._unit = 1.0
        self._ends = tuple(goal)
        self._sums: dict[Point, Array] = {}  # games, and the sum of their values and of their squares

    def add(self, point: Point, values: Array) -> None:
        if len(values):
            sums = np.array([len(values), values.sum(), (values**2).sum()])
            self._sums[point] = self._sums.get(point, 0) + sums

    def seen(self, point: Point) -> float:
        """The plain mean of its games, or NaN if the measure applied to none."""
        return float(self._sums[point][1] / self._sums[point][0]) if point in self._sums else math.nan

    def fit(self, verdict_share: float) -> None:
        """The verdict will have `verdict_share` times as many games as have been added."""
        games, totals, squares = np.transpose(list(self._sums.values()))
        verdict_games = games.sum() * verdict_share
        means = totals / games
        scatter = np.maximum(0, squares - totals * means)
        steady = scatter <= ROUNDING * squares
        low, high = self.goal
        self._ends = -_with_room(-low, -means, steady, games), _with_room(high, means, steady, games)
        if self.rate:
            values, variances = self._scaled((totals + 3 / 8) / (games + 3 / 4)), 1 / (4 * games + 2)
            self._verdict_error = 1 / math.sqrt(4 * verdict_games)
        else:
            pooled = scatter.sum() / max(1, (games - 1).sum())
            self._unit = float(np.median(np.abs(means - self._centre))) + math.sqrt(pooled) or 1.0
            values, stretch = self._scaled(means), self._unit**2 + (means - self._centre) ** 2
            usual = np.median(scatter / np.maximum(1, games - 1) / stretch)
            each_game = (scatter / stretch + BORROWED_GAMES * usual) / (games - 1 + BORROWED_GAMES)
            variances = each_game / games
            self._verdict_error = math.sqrt(np.average(each_game, weights=games) / verdict_games) + 1e-4
        self.surface.fit(self._space.coordinates(list(self._sums)), values, variances)

    def expected(self, points: Sequence[Point]) -> Array:
        """The measure itself, as the surface has it."""
        mean, _ = self.surface.at(self._space.coordinates(points))
        if self.rate:
            return np.sin(np.clip(mean, 0, math.pi / 2)) ** 2
        return self._centre + self._unit * np.sinh(mean)

    def log_chance(self, mean: Array, deviation: Array | float = 0) -> Array:
        """The log of the chance that the verdict's interval lies inside the goal, given what is known."""
        low, high = self._passing()
        spread = np.hypot(deviation, self._verdict_error)
        above, below = (mean - low) / spread, (high - mean) / spread
        within_nearer = _log_normal(np.minimum(above, below))
        past_farther = _log_normal(-np.maximum(above, below))
        return np.asarray(within_nearer + np.log1p(-np.exp(np.minimum(past_farther - within_nearer, -1e-9))))

    def at_best(self, mean: Array, deviation: Array) -> Array:
        """The mean, moved toward the middle of the goal by up to two deviations."""
        return np.asarray(np.clip(sum(self._passing()) / 2, mean - 2 * deviation, mean + 2 * deviation))

    def _passing(self) -> tuple[float, float]:
        """The estimates whose interval fits. If none would, those in the middle of the goal."""
        low, high = map(float, self._scaled(np.array(self._ends)))
        if self.rate:  # no interval passes 0 or 1
            low, high = low if self.goal.low > 0 else -math.inf, high if self.goal.high < 1 else math.inf
        margin = min(Z * self._verdict_error, 0.4 * (high - low))
        return max(low + margin, -1e6), min(high - margin, 1e6)

    def _scaled(self, values: Any) -> Array:
        if self.rate:
            return np.asarray(np.arcsin(np.sqrt(np.clip(values, 0, 1))))
        return np.asarray(np.arcsinh((values - self._centre) / self._unit))


def _with_room(high: float, means: Array, steady: Any, games: Array) -> float:
    """A goal's high end, moved halfway to the next figure seen if some rules hit it in every game.

    Their verdict will be met, with no margin at all, though a surface can only tell that they are near.
    """
    on_it = np.isclose(means, high, rtol=ROUNDING, atol=0)
    if not (on_it.any() and steady[on_it].all() and (steady.all() or games[on_it].sum() >= FEWEST_GAMES)):
        return high
    return float((high + means[~on_it & (means > high)].min(initial=math.inf)) / 2)


def _log_normal(z: Array) -> Array:
    """The logarithm of the normal distribution function, by Bowling's logistic fit: it never underflows."""
    return -np.logaddexp(0, -(1.5976 * z + 0.07056 * z * z * z))
