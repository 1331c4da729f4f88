import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from tests.examples import DETOUR, ONE_SPOT_LEFT, SMALL, played

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    game = pg.CarJam(pg.CarJamRules(**case.get("rules", {})), start=case["start"])
    for move in case["moves"]:
        game.play(move)
    if "illegal" in case:
        with pytest.raises(pg.IllegalMove):
            game.play(case["illegal"])
    assert game.snapshot() | case.get("expect", {}) == game.snapshot()


@given(st.lists(st.text("RR.", min_size=5, max_size=5), min_size=3, max_size=6))
def test_the_taps_listed_are_those_for_which_a_star_finds_a_way(board):
    jam = pg.CarJam(start={"board": board, "cars": "R" * 10}).position
    assert [tap.cell for tap in jam.legal_moves()] == [
        cell for cell in jam.cells_of("R") if jam.route(cell).path
    ]


@pytest.mark.parametrize(("waiting", "slots", "column"), [("", 5, 0), ("GG", 5, 2), ("GGBBY", 10, 3)])
def test_a_star_aims_for_the_platform_in_front_of_the_next_free_spot(waiting, slots, column):
    start = DETOUR | {"cars": DETOUR["cars"] + "GBY", "waiting": waiting, "slots": slots}
    assert pg.CarJam(start=start).position.route((0, 1)).path[-1] == (6, column)


def test_fewer_spots_can_lose_at_once_and_one_more_undoes_the_loss():
    game = pg.CarJam(start=ONE_SPOT_LEFT)
    game.rules.slots = 2
    assert (game.snapshot()["outcome"], game.over, game.legal_moves()) == ("lost", True, [])
    game.rules.slots = 4
    assert not game.over


@pytest.mark.parametrize("move", ["tap 2 0", "delete", "unlock", "exchange 1 0 1 2"])
def test_only_continue_is_legal_after_a_loss(move):
    game = pg.CarJam(start=ONE_SPOT_LEFT | {"slots": 3})
    with pytest.raises(pg.IllegalMove, match="only move is 'continue'"):
        game.play(move)


@pytest.mark.parametrize("move", ["continue", "delete", "unlock"])
def test_nothing_is_legal_after_a_win(move):
    with pytest.raises(pg.IllegalMove, match="won"):
        played(pg.CarJam(start=SMALL), 9).play(move)


def test_a_car_leaves_when_nobody_of_its_colour_is_left():
    game = pg.CarJam(start={"board": ["...", "G.G", "RGR"], "reserve": "R", "cars": "RG"})
    game.play("delete")
    assert played(game, 4).snapshot()["outcome"] == "won"


@pytest.mark.parametrize(
    "text", ["", "tap", "tap 1", "tap one two", "tap 1 2 3", "fly 1 2", "delete 1", None]
)
def test_malformed_is_not_illegal(text):
    with pytest.raises(ValueError, match="is not a move") as refusal:
        pg.CarJam(start=SMALL).play(text)
    assert not isinstance(refusal.value, pg.IllegalMove)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("tap 0 2", "Nobody stands"),
        ("tap -1 0", "not on the board"),
        ("tap 3 0", "not on the board"),
        ("tap 0 1", "blue character at .* is walled in"),
        ("exchange 0 0 0 2", "Nobody stands"),
        ("continue", "only for a lost game"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(pg.IllegalMove, match=reason):
        pg.CarJam(start=SMALL).play(move)


def test_a_start_sets_the_rules_it_implies():
    rules = pg.CarJam(start={"board": ["P...", "K...", "...."], "cars": "PK", "slots": 2}).rules
    assert (rules.rows, rules.cols, rules.slots, rules.colors) == (3, 4, 2, ("pink", "black"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": "RGB"}, "must list 3 to 12 rows"),
        ({"board": ["RB.", "GR", "BRG"]}, "Row 1 of 'board' has 2 cells"),
        ({"board": ["RB.", "GX.", "BRG"]}, "'X', which is no colour"),
        ({"board": ["..."] * 3}, "reserve could never enter"),
        ({"cars": "RG"}, "3 blue characters but 0 free blue seats"),
        ({"aboard": 3}, "from 0 to 2"),
        ({"slots": 11}, "from 1 to 10"),
        ({"reserves": ""}, "Did you mean 'reserve'"),
    ],
)
def test_a_bad_start_is_refused_with_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        pg.CarJam(start=SMALL | change)


def test_print_draws_the_game():
    assert str(pg.CarJam(start=ONE_SPOT_LEFT)).splitlines() == [
        "   0 1 2",
        " 0 . . .",
        " 1 R R B",
        " 2 R G B",
        "waiting  G G B _",
        "cars     RGB  (0 of 3 aboard the first)",
        "reserve  none",
    ]
