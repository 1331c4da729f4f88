from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.core.values import written
from playground.games.shamano.bots.mcts import rule_of_thumb
from tests.examples import played
from tests.shamano.helpers import table

QUICK_MCTS = pg.bot("mcts", playouts=30)


def choice(game, bot="priority"):
    return str(game.decide(bot).move)


def nosy(seen, moves, rng):
    return pg.Decision(moves[0], [str(seen.snapshot()), str(seen.sample(rng).snapshot())])


@pytest.mark.parametrize(
    "bot", ["priority", "random", QUICK_MCTS, nosy], ids=["priority", "random", "mcts", "nosy"]
)
@given(seed=st.integers(0, 9999), moves=st.integers(0, 12))
def test_moving_hidden_cards_never_changes_a_decision(bot, seed, moves):
    game = played(pg.Shamano(seed=seed), moves, "priority")
    start = game.snapshot()
    piles = [start["draw_pile"], *(p["hand"] for seat, p in enumerate(start["players"]) if seat != game.turn)]
    unseen = [card for pile in piles for card in pile]
    Random(seed).shuffle(unseen)
    for pile in piles:
        pile[:] = [unseen.pop() for _ in pile]
    if not game.over:
        ours, theirs = game.decide(bot), pg.Shamano(start=start).decide(bot)
        assert (ours.move, ours.steps) == (theirs.move, theirs.steps)


def test_a_sample_agrees_with_what_the_seat_sees():
    game = played(pg.Shamano(seed=2), 6, "priority")

    def cards(battle):
        return Counter(battle.draw_pile + [card for player in battle.players for card in player.hand])

    def check(seen, moves, rng):
        world = seen.sample(rng)
        assert world.seen_by(seen.seat) | {"rules": seen.rules.as_json()} == seen.snapshot()
        assert cards(world) == cards(game.position)
        assert world != game.position
        return moves[0]

    assert game.decide(check).move == game.legal_moves()[0]


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("B3 G3 R9 Y3", "play Y3 at 1"),
        ("B3 G3 R2 R9", "play R9 at 1"),
        ("B3 G3", "play G3"),
        ("B3 G1", "play B3"),
        ("B1 G1", "draw"),
    ],
)
def test_control_then_attack_then_shield_then_healing(hand, move):
    assert choice(table(hand, {})) == move


def test_the_order_can_be_changed():
    game = table("B3 G3 R9 Y3", {}, rules={"priorities": "healing, shield, attack, control"})
    assert choice(game) == "play B3"


def test_wilds_go_last_and_name_the_best_colour_still_held():
    assert choice(table("Wild4 RSkip B1", {})) == "play RSkip"
    assert choice(table("Wild4 B1 G1", {})) == "play Wild4 green"


def test_it_wins_at_once_if_it_can():
    assert choice(table("Y3 R2 B1", {"health": 4})) == "play R2 at 1"
    assert (
        choice(table({"hand": "Y3 RSkill", "shaman": "rain"}, {"health": 3}, {"health": 2})) == "play RSkill"
    )


@pytest.mark.parametrize(
    ("health", "state", "move"),
    [(12, {}, "rage heal"), (13, {}, "rage at 1"), (12, {"top": "GDraw2", "pending": 2}, "play RDraw2")],
)
def test_it_answers_a_penalty_and_then_spends_anger(health, state, move):
    game = table({"hand": "RDraw2 B1", "health": health, "anger": 10}, {}, rules={"anger": True}, **state)
    assert choice(game) == move


@pytest.mark.parametrize(
    ("rules", "share"),
    [
        ({}, (0.25 + 3 * 0.8 + 1 + 2) / (5.65 + 0.25 + 0.25 + 1)),
        ({f"{w}_weight": 0 for w in ("base", "health", "shield", "cards")}, 0.5),
    ],
)
def test_targets_are_drawn_in_proportion_to_their_weights(rules, share):
    start = table("R1 B1", {"hand": "B1", "health": 5}, {"shield": 3}, rules=rules).snapshot()
    decisions = [pg.Shamano(seed=seed, start=start).decide("priority") for seed in range(400)]
    assert decisions[0].steps[-1].picture["aim"]["rows"][0]["chance"] == pytest.approx(share)
    assert sum(decision.move.target == 1 for decision in decisions) / 400 == pytest.approx(share, abs=0.06)


def test_the_steps_follow_the_tree_node_by_node():
    steps = table("R9 B1", {}, {}).decide("priority").steps
    texts = [step.text for step in steps]
    assert "No control card fits, so this branch fails and the selector moves on." in texts
    assert "High numbers go first and Wilds last, so it takes red 9." in texts
    branches = steps[-1].picture["tree"]["children"]
    assert [branch["status"] for branch in branches] == ["failure"] * 4 + ["success"] + [None] * 3
    assert [len(s.picture["rows"][0]["terms"]) for s in steps if s.picture.get("shown") == "terms"] == [
        1,
        2,
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("me", "expected"),
    [
        ("Wild RSkip B3 B5", {"play B3"}),
        ("Wild4 RSkip G5 G6 G7", {"play RSkip"}),
        ("Wild G5 G6 B7", {"play Wild green"}),
        ("B3 G3", {"play B3", "play G3"}),
        ("B5 G5", {"draw"}),
        ({"hand": "B3 B5", "anger": 10}, {"rage at 1", "rage heal"}),
    ],
)
def test_playouts_keep_to_their_longest_colour_and_save_the_wilds(me, expected):
    world = table(me, "B1 B2", rules={"anger": True}).position
    assert {str(rule_of_thumb(world, world.legal_moves(), Random(n))) for n in range(30)} == expected


def test_mcts_spends_its_playouts_and_finds_a_forced_win():
    decision = table("R9 Y3 B3 G3", {"hand": "Wild", "health": 18}).decide(pg.bot("mcts", playouts=200))
    rows = decision.steps[-1].picture["rows"]
    assert str(decision.move) == rows[0]["name"] == "play R9 at 1"
    assert sum(row["visits"] for row in rows) == 200
    assert rows[0]["wins"] == rows[0]["visits"]


def test_the_preset_vengeance_is_the_documented_answer_and_cures_the_first_hit():
    page = (Path(__file__).parents[2] / "docs" / "shamano-findings.md").read_text(encoding="utf-8")
    for name, value in pg.ShamanoRules.presets["vengeance"].items():
        assert f"{name}={written(value).replace('true', 'on')}" in page
    run = pg.simulate(pg.ShamanoRules.preset("vengeance"), games=800, rotate=True, workers=1).summary()
    assert run.low["first hit wins"] > 0.2
    assert run.high["turns"] < 60
    assert run.low["won by knock-out"] > 0.35


def test_the_labs_shortcut_for_random_plays_as_the_bot_does():
    def asked(seen, moves, rng):
        return seen.bots["random"](seen, moves, rng)

    quick, plain = (pg.simulate(pg.Shamano, games=10, bots=bot, workers=1).table for bot in ("random", asked))
    assert quick.equals(plain)
