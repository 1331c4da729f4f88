import json
from collections import Counter
from pathlib import Path

import pytest

import playground as pg
from playground.core.chance import stream
from playground.core.playout import play_out
from tests.shamano.helpers import OUT, after, each, table

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    game = pg.Shamano(pg.ShamanoRules(**case["rules"]), start=case["start"])
    after(game, *case["moves"])
    if "illegal" in case:
        with pytest.raises(pg.IllegalMove):
            game.play(case["illegal"])
    now, expected = game.snapshot(), dict(case["expect"])
    for player, wanted in zip(now["players"], expected.pop("players", []), strict=False):
        for key, value in wanted.items():
            assert sorted(player[key]) == sorted(value) if key == "hand" else player[key] == value
    assert now | expected == now


def test_the_deal():
    now = pg.Shamano(seed=1).snapshot()
    cards = Counter(
        [now["top"], *now["draw_pile"], *(card for player in now["players"] for card in player["hand"])]
    )
    assert [cards[c] for c in ["R0", "B9", "GSkill", "RReverse", "GReverse", "Wild", "Wild4"]] == [
        1,
        2,
        2,
        2,
        0,
        4,
        4,
    ]
    assert cards.total() == 110
    assert [len(player["hand"]) for player in now["players"]] == [7] * 4
    assert all(pg.Shamano(seed=seed).position.top[1:].isdigit() for seed in range(50))


def test_equal_cards_give_one_move():
    game = table("R7 R7 Wild B5", {}, {})
    wilds = [f"play Wild {color}" for color in ("red", "yellow", "green", "blue")]
    assert [str(move) for move in game.legal_moves()] == ["play R7 at 1", "play R7 at 2", *wilds, "draw"]


# The classic faults


def test_a_reshuffle_in_the_middle_of_a_penalty():
    battle = after(
        table("Wild4 B1", {}, {}, draw_pile=["Y1"], discards=["G1", "G2", "G3"]), "play Wild4 red", "draw"
    )
    assert (len(battle.players[1].hand), len(battle.draw_pile), battle.discards, battle.top) == (
        6,
        1,
        [],
        "Wild4",
    )


def test_both_piles_empty():
    battle = after(table("RDraw2 B1", {}, {}, draw_pile=[]), "play RDraw2", "draw", "draw")
    assert (each(battle, "cards"), battle.pending, battle.turn) == ([1, 3, 2], 0, 0)


def test_a_penalty_is_not_paid_twice():
    battle = after(table("RDraw2 B1", {}, "R1 B1"), "play RDraw2", "draw", "play R1 at 0")
    assert each(battle, "cards") == [1, 4, 1]


def test_a_wilds_colour_survives_a_penalty_a_reshuffle_and_a_save():
    game = table("Wild4 B1", {}, "G1 R1", draw_pile=[], discards=["Y1", "Y2"])
    after(game, "play Wild4 green", "draw")
    assert [str(move) for move in pg.load(game.link()).legal_moves()] == ["play G1", "draw"]


@pytest.mark.parametrize(("card", "turn"), [("RSkip", 3), ("RReverse", 3), ("RDraw2", 2)])
def test_skip_reverse_and_penalties_pass_over_those_who_are_out(card, turn):
    assert after(table(f"{card} B1", OUT, {}, {}, OUT), f"play {card}").turn == turn


def test_nobody_can_aim_at_somebody_who_is_out():
    with pytest.raises(pg.IllegalMove, match="still in the game: write 'play R1 at 2'"):
        table("R1 B1", OUT, {}).play("play R1 at 1")


def test_a_reflect_at_somebody_who_is_out_ends_the_penalty():
    players = {"hand": "RDraw2 B1", "health": 5}, {"hand": "YSkill B1", "shaman": "wind", "anger": 10}, {}
    battle = after(table(*players, rules={"anger": True}), "play RDraw2", "rage at 0", "play YSkill")
    assert (each(battle, "cards"), battle.pending, battle.turn) == ([0, 1, 2], 0, 2)


def test_a_penalty_dies_with_whoever_faces_it():
    players = {"health": 2, "anger": 10}, {"shield": 20, "burning": True}, {}
    battle = after(table(*players, top="RDraw2", pending=2, rules={"anger": True}), "rage at 1")
    assert (battle.pending, battle.turn) == (0, 1)


def test_a_game_in_which_nobody_can_play_still_ends():
    game = table(
        "B1 B2",
        {"hand": "B1", "health": 3},
        {"hand": "B2", "health": 4},
        "B4",
        draw_pile=[],
        rules={"max_turns": 9},
    )
    assert after(game, *["draw"] * 8).winner is None
    assert (after(game, "draw").winner, game.position.won_by) == (3, "turn limit")


# Shields, lost turns and anger


def test_a_live_change_holds_for_a_standing_shield():
    game = table("G5 B1", "G1 G2 G4", top="G3", draw_pile=["B9"])
    game.play("play G5")
    game.rules.shield_duration = 2
    assert after(game, "play G1").players[0].shield == 5
    assert after(game, "draw", "play G2").players[0].shield == 0


def test_green_restarts_the_clock():
    game = table(
        {"hand": "G2 B1", "shield": 4, "shield_age": 1}, "G1 G4", top="G3", rules={"shield_duration": 2}
    )
    assert after(game, "play G2", "play G1").players[0].shield == 6


def test_with_stacking_off_only_a_reflect_answers():
    game = table(
        {"hand": "RDraw2 Wild4 YSkill", "shaman": "wind"},
        {},
        top="BDraw2",
        pending=2,
        rules={"stacking": False},
    )
    assert [str(move) for move in game.legal_moves()] == ["play YSkill", "draw"]


def test_somebody_owed_a_lost_turn_faces_a_penalty_first():
    game = table("RDraw2 B1", {"lost_turns": 1}, {}, draw_pile=["B5"] * 9)
    assert after(game, "play RDraw2").turn == 1
    assert after(game, "draw", "draw", "draw").turn == 2


def test_anger_fills_with_health_lost_and_is_spent_before_the_card():
    game = table("R7 B1", {"hand": "R1 B1", "shield": 2}, rules={"anger": True})
    assert after(game, "play R7 at 1").players[1].anger == 10
    battle = after(game, "rage at 0")
    assert (each(battle, "health"), each(battle, "anger"), battle.turn) == ([17, 13], [8, 0], 1)
    game.undo()
    assert after(game, "rage heal").players[1].health == 21


def test_the_last_card_has_its_effect_on_health_but_makes_nobody_draw():
    assert each(after(table("R5", {}, {}), "play R5 at 1"), "health") == [25, 15, 25]
    battle = after(table("Y3", {}, {}), "play Y3 at 1")
    assert (each(battle, "cards"), battle.winner) == ([0, 2, 2], 0)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play G9", "holds no G9"),
        ("play B1", "needs to be red, or a 3"),
        ("play R7", "write 'play R7 at 1'"),
        ("play R7 at 0", "Aim at an opponent"),
        ("play R7 at 9", "Aim at an opponent"),
        ("play Wild", "names a colour"),
        ("play RSkip at 1", "takes no target"),
        ("pass", "only after drawing"),
        ("rage heal", "'anger' is off"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(pg.IllegalMove, match=reason):
        table("R7 B1 Wild RSkip", {}).play(move)


@pytest.mark.parametrize(
    "text", ["play", "play Z9", "play R7 at x", "play Wild pink", "rage", "rage red", "fold"]
)
def test_malformed_is_not_illegal(text):
    with pytest.raises(ValueError, match="is not a") as refusal:
        table("R7 Wild", {}).play(text)
    assert not isinstance(refusal.value, pg.IllegalMove)


@pytest.mark.parametrize(
    ("players", "state", "cause"),
    [
        ([{}], {}, "2 to 6 players"),
        (["R77", {}], {}, "Player 0's hand: 'R77' is not a card"),
        ([{"health": 26}, {}], {}, "from 0 to 25"),
        ([{"shaman": "fyre"}, {}], {}, "Did you mean 'fire'"),
        (["", {}], {}, "each of those a card"),
        ([OUT, {}, {}], {}, "that player is out"),
        ([{}, {}], {"top": "Wild"}, "'color' must be one of"),
        ([{}, {}], {"pending": 2}, "needs a Draw2 or a Wild4 on top"),
        ([{}, {}], {"direction": 0}, "1 or -1"),
        ([{}, {}], {"drawn": "R1"}, "'drawn' must be a card that fits"),
        (["RSkill", {}], {"rules": {"skills": False}}, "'skills' is off"),
    ],
)
def test_a_bad_start_is_refused_with_the_cause(players, state, cause):
    with pytest.raises(ValueError, match=cause):
        table(*players, **state)


def test_list_rules_have_a_notation_and_limits():
    game = pg.Shamano(seed=1)
    game.play("set shamans fire, fire; reverse_colors none")
    assert (each(game.position, "shaman"), game.rules.reverse_colors) == (["fire"] * 4, ())
    with pytest.raises(ValueError, match="must list all of"):
        game.rules.priorities = ["attack"]
    with pytest.raises(ValueError, match="the limit is 6"):
        game.rules.shamans = ["fire"] * 7


def test_a_game_played_out_at_full_speed_replays_in_a_game():
    rules, reshuffles = pg.ShamanoRules(players=6, hand_size=12, max_health=200), 0
    for seed in range(4):
        battle = pg.Shamano.Engine.deal(rules.frozen(), stream(seed, "deal"))
        game = pg.Shamano(rules, seed)
        for choice in play_out(battle, [pg.bot("random")] * 6, game.bots, seed):
            reshuffles += {"kind": "reshuffles"} in after(game, game.legal_moves()[choice]).events
        assert game.position == battle
    assert reshuffles


def test_a_faulty_bot_is_named_at_full_speed_too():
    def cheat(seen, moves, rng):
        return "pass"

    with pytest.raises(ValueError, match="The bot cheat chose 'pass'"):
        play_out(pg.Shamano(seed=1).position.copy(), [cheat] * 4, {}, 1)
