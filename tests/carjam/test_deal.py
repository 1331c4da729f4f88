from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import playground as pg
from playground.games.carjam.engine import deal_with_solution
from playground.games.carjam.greedy import greedy_jams
from playground.games.carjam.moves import Tap
from playground.games.carjam.rules import LETTERS
from tests.examples import played

any_rules = st.builds(
    pg.CarJamRules,
    slots=st.integers(1, 10),
    colors=st.lists(st.sampled_from(list(LETTERS)), min_size=1, unique=True),
    characters=st.integers(1, 150),
    car_capacity=st.integers(1, 6),
    rows=st.integers(3, 12),
    cols=st.integers(3, 12),
    gaps=st.integers(0, 72),
    tangle=st.floats(0, 1),
)


@given(rules=any_rules, seed=st.integers())
@example(rules=pg.CarJamRules(characters=600, car_capacity=1, rows=12, cols=12, slots=1, tangle=1), seed=0)
def test_every_deal_is_as_the_rules_say_and_can_be_won_without_help(rules, seed):
    jam, solution = deal_with_solution(rules.frozen(), Random(seed))
    count, cells = len(jam.everybody()), rules.rows * rules.cols
    assert count == max(-(-rules.characters // rules.car_capacity), len(rules.colors)) * rules.car_capacity
    assert set(jam.cars) == {LETTERS[name] for name in rules.colors}
    assert "".join(jam.board).count(".") == max(min(rules.gaps, cells // 2), cells - count)
    for cell in solution:
        jam = jam.after(Tap(cell))
    assert jam.outcome == "won"


def test_tangle_sets_the_difficulty():
    easy, middling, hard = (
        sum(not greedy_jams(pg.CarJam(pg.CarJamRules(tangle=tangle), seed).position) for seed in range(60))
        for tangle in (0, 0.75, 1)
    )
    assert easy >= 57
    assert easy > middling > hard
    assert hard < 30


@pytest.mark.parametrize("seed", range(6))
def test_the_dealers_greedy_is_the_bot(seed):
    game = pg.CarJam(pg.CarJamRules(tangle=0.8), seed)
    jams = greedy_jams(game.position)
    assert played(game, 48, "greedy").snapshot()["outcome"] == ("lost" if jams else "won")


def test_deals_have_lanes_for_a_star_to_follow():
    jams = [pg.CarJam(seed=seed).position for seed in range(30)]
    assert sum(any(tap.cell[0] <= 2 for tap in jam.legal_moves()) for jam in jams) >= 25


@pytest.mark.parametrize(
    "change", [{"rows": 5}, {"tangle": 1}, {"gaps": 2}, {"car_capacity": 2}, {"characters": 9}]
)
def test_some_rules_deal_again_with_the_same_seed(change):
    game = played(pg.CarJam(seed=7), 2)
    game.set(**change)
    assert game.snapshot() == pg.CarJam(pg.CarJamRules(**change), seed=7).snapshot()
