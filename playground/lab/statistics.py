"""95% intervals: Wilson's for a rate, Student's for a mean, and one for a difference on the same seeds."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

from playground.lab.repeats import Repeats

Z = NormalDist().inv_cdf(0.975)
SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int
    rate: bool
    independent: float
    """How many trials the games count for. With 0, there is no interval, and its ends are NaN."""
    same: bool = False
    """Of a difference: whether every game came out the same."""


class Sample(NamedTuple):
    """A measure in some games."""

    values: Any
    """A Series, by the games' numbers: true or false for a rate, and otherwise numbers."""
    seats: float = 1
    """For somebody's wins: the seats that they held in an average game, among which the wins are shared."""
    repeats: Repeats = Repeats()
    games_a_seed: int = 1
    """This many games in a row share their deal and their opening."""


def estimate(sample: Sample) -> Estimate:
    """The sample's rate or mean, with the interval that its independent games support."""
    values, trials = sample.values, _independent(sample)
    if values.dtype == bool:
        found = wilson(int(values.sum()), len(values), trials)
        value, low, high = (share / sample.seats for share in found[:3])
        return found._replace(value=value, low=low, high=high)
    mean, freedom = float(values.mean()), math.floor(trials) - 1
    if freedom > 0:
        half = student(freedom) * float(values.std(ddof=0)) / math.sqrt(freedom)
    else:
        half = math.inf if trials else math.nan
    return Estimate(mean, mean - half, mean + half, len(values), False, trials)


def _independent(sample: Sample) -> float:
    """Repeats count once, and games that share a seed count for less, as far as they came out alike."""
    values = sample.values
    trials = sample.repeats.independent(values.index, len(values))
    if sample.games_a_seed == 1:
        return trials
    import numpy as np  # on first use: workers never need it

    deviations = values.astype(float).values - float(values.mean())
    by_seed = np.bincount(np.asarray(values.index) // sample.games_a_seed, deviations)
    apart, together = float(deviations @ deviations), float(by_seed @ by_seed)
    design_effect = max(1, together / apart) if apart else sample.games_a_seed
    return min(trials, len(values) / design_effect)


def wilson(wins: int, games: int, independent: float | None = None) -> Estimate:
    """A rate with Wilson's interval, for games that may count for fewer `independent` trials."""
    rate, n = wins / games, games if independent is None else independent
    if not n:
        return Estimate(rate, math.nan, math.nan, games, True, n)
    middle = (rate * n + Z**2 / 2) / (n + Z**2)
    half = Z * math.sqrt(n * rate * (1 - rate) + Z**2 / 4) / (n + Z**2)
    low, high = middle - half if wins else 0.0, middle + half if wins < games else 1.0
    return Estimate(rate, low, high, games, True, n)


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Past the table, the Cornish-Fisher series has five digits."""
    if freedom <= len(SMALL_T):
        return SMALL_T[freedom - 1]
    terms = [
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    ]
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def difference(before: Sample, after: Sample) -> Estimate:
    """`after` less `before`, for two samples in which the same index means the same seed.

    The two intervals are combined by how alike the paired games came out (Newcombe's method).
    For means, that is the paired t interval.
    """
    old, new = estimate(before), estimate(after)
    games, change = min(old.games, new.games), new.value - old.value
    trials = min(old.independent, new.independent)
    same = before.values.equals(after.values) and before.seats == after.seats
    if trials < 2:
        unknown = math.inf if trials else math.nan
        return Estimate(change, -unknown, unknown, games, old.rate, trials, same)
    one, other = before.values.astype(float).align(after.values.astype(float), join="inner")
    varied = one.nunique() > 1 and other.nunique() > 1
    alike = float(one.corr(other)) if varied else 0.0
    if old.rate and alike > 0:
        # As if one more pair had differed each way: few that differ do not prove that few ever would.
        pairs = len(one) * trials / games
        alike = max(0.0, alike - 1 / (pairs * float(one.std(ddof=0) * other.std(ddof=0))))
    alike *= len(one) / math.sqrt(old.games * new.games)

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(0.0, x * x + y * y - 2 * alike * x * y))

    low = change - reach(new.value - new.low, old.high - old.value)
    high = change + reach(new.high - new.value, old.value - old.low)
    return Estimate(change, low, high, games, old.rate, trials, same)
