"""The lab's estimates and their intervals."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, NamedTuple

# Games that repeat each other, as those of bots that use no chance do, and so are no new evidence.

FEWEST_GAMES = 10
"""Fewer different games than this support no claim about the noise."""


@dataclass(frozen=True)
class Repeats:
    """Which of some numbered games were the same as an earlier one."""

    originals: Mapping[int, int] = field(default_factory=dict)
    """For each game that is a repeat, the one that it repeats."""
    by_chance: bool = False
    """Whether games that began alike ever went differently. Then a repeat is a fair draw like any other."""
    opened_at_random: bool = False

    def different(self, numbers: Iterable[int]) -> int:
        """How many of these games differ from each other."""
        return len({self.originals.get(number, number) for number in numbers})

    def independent(self, numbers: Iterable[int], games: int) -> int:
        """How many trials these `games` games count for in an interval; 0 if they support none."""
        if self.by_chance or not self.originals:
            return games
        different = self.different(numbers)
        return different if self.opened_at_random or different >= min(games, FEWEST_GAMES) else 0

    def matter(self, games: int) -> bool:
        """Whether a reader must be told of them: they widen the intervals, or are most of the games."""
        return len(self.originals) > (games / 2 if self.by_chance else 0)

    def in_words(self, games: int) -> str:
        """How many of all the games differed, and what follows from that."""
        different = games - len(self.originals)
        count = (
            f"Only {different:,} of {games:,} games differed"
            if different > 1
            else f"All {games:,} games were the same"
        )
        if self.by_chance:
            return f"{count} in their moves or result, though chance chose among them."
        if self.opened_at_random or different >= FEWEST_GAMES:
            return f"{count}, and an interval counts each once."
        return f"{count}, so there is no interval. A few random opening moves would vary them."


def repeats_in(
    games: Mapping[int, Hashable], beginning: Callable[[int], Hashable], opened_at_random: bool
) -> Repeats:
    """Find the repeats among games, each given by its number as all that tells it from another.

    `beginning` gives what was settled before a bot moved in that game: the seating and the opening.
    """
    firsts: dict[Hashable, int] = {}
    originals = {n: first for n, game in games.items() if (first := firsts.setdefault(game, n)) != n}
    if not originals:
        return Repeats()
    followed: dict[Hashable, Hashable] = {}
    by_chance = any(followed.setdefault(beginning(n), game) != game for n, game in games.items())
    return Repeats(originals, by_chance, opened_at_random)


# 95% intervals: Wilson's for a rate, Student's for a mean, and one for a difference on the same seeds.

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
    """How many independent trials a sample is worth.

    Repeats count once, and games that share a seed count for less, as far as they came out alike.
    """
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


# Estimates, as people read them.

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
