from random import Random

import pytest

import playground as pg
from playground.core.bots import Seen
from playground.core.chance import shuffled, skip_rolls
from playground.games.shamano.bots.priority import priority
from tests.shamano.helpers import table

RULES = [
    {},
    {"anger": True, "anger_limit": 4, "priorities": "healing, shield, attack, control"},
    {"players": 2, "shamans": "rain, fire", "anger": True, "max_health": 12, "stacking": False},
    {"players": 6, "max_turns": 30, "hand_size": 3, "max_health": 6},
    {"skills": False, "players": 3, **{f"{w}_weight": 0 for w in ("base", "health", "shield", "cards")}},
]


def asked(battle, explains, seed):
    """Its move, and where that leaves its generator."""
    rng = Random(seed)
    answer = priority(Seen(battle, {}, battle.turn, explains), battle.legal_moves(), rng)
    return answer.move if explains else answer, rng.random()


@pytest.mark.parametrize("rules", RULES)
def test_the_quick_way_plays_as_the_tree_does_and_uses_no_hidden_card(rules):
    rng, frozen = Random(1), pg.ShamanoRules(**rules).frozen()
    for _ in range(20):
        battle = pg.Shamano.Engine.deal(frozen, rng)
        while not battle.over:
            seed, dealt_again = rng.random(), battle.sample(battle.turn, rng)
            move, _ = explained = asked(battle, True, seed)
            assert asked(battle, False, seed) == asked(dealt_again, False, seed) == explained
            assert battle.glance(battle.turn) == dealt_again.glance(battle.turn)
            battle.apply(move, rng)


def test_skipping_rolls_is_as_good_as_shuffling():
    for count in (0, 1, 83):
        skipped, shuffler = Random(count), Random(count)
        skip_rolls(count, skipped)
        shuffled(range(count), shuffler)
        assert skipped.getstate() == shuffler.getstate()


@pytest.mark.parametrize("explains", [True, False])
@pytest.mark.parametrize(
    ("hand", "healths", "moves"),
    [
        ("BSkill G1", (3, 20, 10), {"play BSkill at 2", "play BSkill at 3"}),
        ("BSkill G1", (3, 9, 9), {"draw"}),
        ("BSkill", (3, 9, 9), {"play BSkill at 1"}),
    ],
)
def test_it_swaps_health_only_if_that_does_not_hurt_or_wins(explains, hand, healths, moves):
    rain = {"hand": hand, "shaman": "rain", "health": 10}
    battle = table(rain, *({"health": health} for health in healths), top="B3").position
    assert {str(asked(battle, explains, seed)[0]) for seed in range(20)} == moves
