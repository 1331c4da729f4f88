import numpy as np
import pandas as pd
import pytest
from scipy import stats

from playground.lab import statistics
from playground.lab.statistics import Sample, student, wilson


def estimate(values, **more):
    return statistics.estimate(Sample(values, **more))


def difference(before, after):
    return statistics.difference(Sample(before), Sample(after))


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 30), (3, 10), (30, 30), (2_517, 10_000)])
def test_a_rate_has_wilsons_interval(wins, games):
    theirs = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins, games)[:3] == pytest.approx((wins / games, *theirs), abs=1e-12)


def test_students_t_is_scipys():
    freedoms = [*range(1, 60), 1_000, 10**7]
    assert [student(n) for n in freedoms] == pytest.approx(stats.t.ppf(0.975, freedoms), rel=1e-5)


@pytest.mark.parametrize("games", [2, 7, 500])
def test_a_mean_and_a_paired_difference_have_the_t_interval(games):
    rng = np.random.default_rng(games)
    before = pd.Series(rng.gamma(3, 20, games))
    after = before + rng.normal(2, 5, games)
    assert estimate(before)[1:3] == pytest.approx(
        stats.ttest_1samp(before, 0).confidence_interval(), rel=1e-4
    )
    paired = stats.ttest_rel(after, before).confidence_interval()
    assert difference(before, after)[1:3] == pytest.approx(paired, rel=1e-4)


def test_one_game_says_nothing_of_the_noise():
    assert estimate(pd.Series([4]))[:3] == (4, -np.inf, np.inf)
    assert statistics.verdict(difference(pd.Series([4]), pd.Series([9]))) == "Too few games to tell."


@pytest.mark.parametrize(("shared", "applies"), [(0, 1), (0.8, 1), (0.8, 0.6)])
def test_a_difference_of_rates_covers_the_truth_19_times_in_20(shared, applies):
    """However alike the paired games are, and also if the measure applies only to some."""
    rng, covered = np.random.default_rng(1), 0
    for _ in range(600):
        luck = rng.random(200)
        later = np.where(rng.random(200) < shared, luck, rng.random(200))
        before, after = (pd.Series(won)[rng.random(200) < applies] for won in (luck < 0.2, later < 0.3))
        change = difference(before, after)
        covered += change.low <= 0.1 <= change.high
    assert 0.925 < covered / 600 < 0.975


@pytest.mark.parametrize("shift", [0.01, 0.02, 0.04])
def test_also_when_only_a_few_games_differ(shift):
    covered = 0
    for differing in range(30):
        before, after = (pd.Series(np.arange(100) < wins) for wins in (46, 46 + differing))
        change = difference(before, after)
        covered += stats.binom.pmf(differing, 100, shift) * (change.low <= shift <= change.high)
    assert covered > 0.94


@pytest.mark.parametrize("shared", [0, 0.7])
def test_games_that_share_a_seed_count_for_less_as_far_as_they_are_alike(shared):
    rng, covered = np.random.default_rng(2), 0
    for _ in range(2000):
        luck = np.where(rng.random(200) < shared, rng.random(100).repeat(2), rng.random(200))
        found = estimate(pd.Series(luck < 0.3), games_a_seed=2)
        covered += found.low <= 0.3 <= found.high
    assert 0.925 < covered / 2000 < 0.975


def test_two_games_that_always_come_out_alike_count_as_one():
    twice = pd.Series((np.arange(100) < 30).repeat(2))
    assert estimate(twice, games_a_seed=2)[:3] == pytest.approx(wilson(30, 100)[:3])


def test_the_verdict_is_in_words():
    before = pd.Series([True] * 20 + [False] * 80)
    after = pd.Series([True] * 35 + [False] * 65)
    assert statistics.verdict(difference(before, after)) == "Higher by 15.0 points: more than the noise."
    assert statistics.verdict(difference(after * 10, before * 10)) == "Lower by 1.50: more than the noise."
    assert statistics.verdict(difference(before, before.shift(1, fill_value=True))).startswith(
        "Within the noise"
    )
    assert statistics.verdict(difference(after, after)) == "No difference in any game."
