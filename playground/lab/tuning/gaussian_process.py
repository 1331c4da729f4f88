"""A smooth guess at a measure under every set of rules, from noisy figures for some: a Gaussian process."""

import math

import numpy as np
from numpy.typing import NDArray

from playground.lab.tuning.rule_space import Array

FIRST_STEPS, LATER_STEPS = 25, 4
LEAST_ROUGHNESS = 0.01
REACH = 4
"""How far a setting may go from its prior, which keeps the matrices fit to invert."""

CLEARLY = 3
"""In standard deviations. Two would not do, since the rules in question are the luckiest of many."""


class GaussianProcess:
    """A belief about one measure, over all sets of rules.

    It learns a length for each rule, over which the measure changes; the measure's height; and its roughness,
    the part that neighbouring rules say nothing about. All are kept as logarithms.
    """

    def __init__(self, rule_of_coordinate: NDArray[np.int_]) -> None:
        self._rule_of = rule_of_coordinate
        rules = int(rule_of_coordinate.max()) + 1
        self._prior = np.log([0.5 * math.sqrt(rules)] * rules + [1, 0.05])
        self._prior_spread = np.array([1.5] * rules + [1, 1.5])
        self._settings = self._prior.copy()
        self._steps = FIRST_STEPS

    def fit(self, places: Array, values: Array, variances: Array) -> None:
        """Each fit goes on from the last one's settings, uphill in their likelihood (Rprop)."""
        self._places, self._middle = places, float(values.mean())
        self._unit = math.sqrt(values.var() + variances.mean()) or 1.0
        self._values, self._noise = (values - self._middle) / self._unit, variances / self._unit**2
        step, last = np.full(len(self._settings), 0.2), np.zeros(len(self._settings))
        for _ in range(self._steps):
            way = np.sign(self._slope())
            step = np.minimum(0.6, step * np.where(way * last < 0, 0.5, 1.2))
            self._settings = np.clip(self._settings + way * step, self._prior - REACH, self._prior + REACH)
            last = way
        self._steps = LATER_STEPS
        self._solve()

    def at(self, places: Array) -> tuple[Array, Array]:
        """The mean at each place, and its standard deviation."""
        across = self._covariance(places, self._places)
        variance = self._height + self._roughness + 1 - ((across @ self._inverse) * across).sum(axis=1)
        return self._mean(across), self._unit * np.sqrt(np.maximum(variance, 1e-12))

    def tells_apart(self, pair: Array) -> bool:
        """Whether the measure differs between two places by clearly more than is in doubt."""
        across = self._covariance(pair, self._places)
        left = self._covariance(pair, pair) - across @ self._inverse @ across.T
        gap, doubt = np.ptp(across @ self._weights), left[0, 0] + left[1, 1] - 2 * left[0, 1]
        return bool(gap > CLEARLY * math.sqrt(max(doubt, 1e-12)))

    def draws(self, places: Array, count: int, rng: np.random.Generator) -> Array:
        """Surfaces that the figures allow, a row each."""
        across = self._covariance(places, self._places)
        left = self._covariance(places, places) - across @ self._inverse @ across.T
        # Not Cholesky's, which fails when a measure has no noise and rounding leaves a variance below 0.
        variances, axes = np.linalg.eigh(left)
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
        wobbles: Array = rng.standard_normal((count, len(places))) @ root
        return self._mean(across) + self._unit * wobbles

    def _mean(self, across: Array) -> Array:
        return self._middle + self._unit * across @ self._weights

    @property
    def _height(self) -> float:
        return math.exp(2 * self._settings[-2])

    @property
    def _roughness(self) -> float:
        return self._height * (LEAST_ROUGHNESS**2 + math.exp(2 * self._settings[-1]))

    def _scaled(self, places: Array) -> Array:
        return np.asarray(math.sqrt(5) * places / np.exp(self._settings[self._rule_of]))

    def _distances(self, some: Array, others: Array) -> Array:
        a, b = self._scaled(some), self._scaled(others)
        squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
        return np.asarray(np.sqrt(np.maximum(0, squares)))

    def _covariance(self, some: Array, others: Array) -> Array:
        """The covariance between two sets of places.

        Matérn's 5/2, the roughness where two places are one, and 1 for the unknown level of the whole.
        """
        apart = self._distances(some, others)
        smooth = self._height * (1 + apart + apart**2 / 3) * np.exp(-apart)
        return smooth + self._roughness * (apart < 1e-6) + 1

    def _solve(self) -> Array:
        covariance = self._covariance(self._places, self._places)
        self._inverse = np.linalg.inv(covariance + np.diag(self._noise + 1e-6 * self._height))
        self._weights = self._inverse @ self._values
        return covariance

    def _slope(self) -> Array:
        """The gradient of the log likelihood and the prior, by each setting."""
        covariance = self._solve()
        pull = (np.outer(self._weights, self._weights) - self._inverse) / 2
        apart, x = self._distances(self._places, self._places), self._scaled(self._places)
        pairs = pull * self._height * (1 + apart) * np.exp(-apart) / 3
        by_coordinate = 2 * (pairs.sum(axis=1) @ x**2 - (x * (pairs @ x)).sum(axis=0))
        by_height = 2 * (pull * (covariance - 1)).sum()
        by_roughness = 2 * np.trace(pull) * self._height * math.exp(2 * self._settings[-1])
        slope = np.array([*np.bincount(self._rule_of, by_coordinate), by_height, by_roughness])
        return np.asarray(slope - (self._settings - self._prior) / self._prior_spread**2)
