"""95% intervals: Wilson's for a rate, Student's for a mean, and one for a difference on the same seeds."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

Z = NormalDist().inv_cdf(0.975)
SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int
    rate: bool
    same: bool = False
    """Of a difference: whether every game came out the same."""


def estimate(values: Any) -> Estimate:
    """Of a Series with a value for each game: a rate if they are true or false, and otherwise a mean."""
    if values.dtype == bool:
        return wilson(int(values.sum()), len(values))
    games, mean = len(values), float(values.mean())
    half = student(games - 1) * float(values.std()) / math.sqrt(games) if games > 1 else math.inf
    return Estimate(mean, mean - half, mean + half, games, rate=False)


def wilson(wins: int, games: int) -> Estimate:
    middle = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    low, high = middle - half if wins else 0.0, middle + half if wins < games else 1.0
    return Estimate(wins / games, low, high, games, rate=True)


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


def difference(before: Any, after: Any) -> Estimate:
    """`after` less `before`, for two Series in which the same index means the same seed.

    The two intervals are combined by how alike the paired games came out (Newcombe's method).
    For means, that is the paired t interval.
    """
    old, new = estimate(before), estimate(after)
    games, change = min(old.games, new.games), new.value - old.value
    if games < 2:
        return Estimate(change, -math.inf, math.inf, games, old.rate)
    one, other = before.astype(float).align(after.astype(float), join="inner")
    varied = one.nunique() > 1 and other.nunique() > 1
    alike = float(one.corr(other)) if varied else 0.0
    if old.rate and alike > 0:
        # As if one more pair had differed each way: few that differ do not prove that few ever would.
        alike = max(0.0, alike - 1 / (len(one) * float(one.std(ddof=0) * other.std(ddof=0))))
    alike *= len(one) / math.sqrt(old.games * new.games)

    def reach(x: float, y: float) -> float:
        return math.sqrt(max(0.0, x * x + y * y - 2 * alike * x * y))

    low = change - reach(new.value - new.low, old.high - old.value)
    high = change + reach(new.high - new.value, old.value - old.low)
    return Estimate(change, low, high, games, old.rate, same=before.equals(after))
