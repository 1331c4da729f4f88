import json
import re
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playground as pg
from playground.games.eel import dealer
from playground.games.eel.lines import KINDS, can_make, complete_lines, pieces_on, slide

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
PLAIN = {"holes": False, "buckets": False, "immovables": False}
ONE_AWAY = ["aaaaa.", "b.bb.a", "bb.ab.", "ab.ab.", "b.ab.b", ".b.ba."]

every_shape = pytest.mark.parametrize(("size", "kinds"), [(s, k) for s in range(5, 11) for k in range(2, 7)])


def workshop(board, start=None, seed=0, **rules):
    return pg.Eel(pg.EelRules(**PLAIN | rules), seed, start={"board": board} | (start or {}))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    game = pg.Eel(pg.EelRules(**case["rules"]), start=case["start"])
    for move in case["moves"]:
        game.play(move)
    if "illegal" in case:
        with pytest.raises(pg.IllegalMove):
            game.play(case["illegal"])
    now, expected = game.snapshot(), dict(case.get("expect", {}))
    pattern = re.escape("".join(expected.pop("board", now["board"]))).replace(r"\?", "[a-f*#]")
    assert re.fullmatch(pattern, "".join(now["board"]))
    assert now | expected == now


@pytest.mark.parametrize(
    ("line", "pushed"),
    [(".a#.b#.c", ".a#.b#c."), ("Oa.O.bc", "c......"), ("aO....", "aO...."), (".O#..a", ".O#a..")],
)
def test_pushing_left(line, pushed):
    assert slide(line, True).line == pushed


@every_shape
def test_a_deal_keeps_its_promises(size, kinds):
    for seed in range(15):
        board = pg.Eel(pg.EelRules(size=size, kinds=kinds), seed).position.board
        assert 2 / 3 <= pieces_on(board) / size**2 <= 3 / 4
        assert set(board) <= set(KINDS[:kinds] + ".")
        assert not complete_lines(board, size)
        assert sum(board.count(kind) // size for kind in KINDS) >= 3


@every_shape
@settings(max_examples=12)
@given(seed=st.integers(), wild_chance=st.sampled_from([0, 0.08, 0.5]))
def test_a_refill_completes_no_line_and_keeps_three_makeable_whenever_one_can(size, kinds, seed, wild_chance):
    rng, rules = Random(seed), pg.EelRules(size=size, kinds=kinds, wild_chance=wild_chance).frozen()
    rest = [rng.choice(KINDS[:kinds]) for _ in range(dealer.fewest_pieces(size) - size)]
    rest = "".join(rng.sample(rest + ["."] * (size * size - size - len(rest)), size * size - size))
    if complete_lines(cleared := "." * size + rest, size):
        return
    board = dealer.refill(cleared, list(range(size)), 99, rules, rng)
    assert (board[size:], "." in board[:size], complete_lines(board, size)) == (rest, False, [])
    assert board.count("#") <= 2
    mixed = (row for row in combinations_with_replacement(KINDS[:kinds], size) if len(set(row)) > 1)
    assert can_make(3, board, size) or not any(can_make(3, "".join(row) + rest, size) for row in mixed)


def test_wilds_stand_for_anything_in_a_makeable_line():
    assert can_make(3, "a" * 10 + "bbb*#", 5)
    assert not can_make(3, "a" * 10 + "bbc*#", 5)


@pytest.mark.parametrize(("lines", "wilds"), [(2, ""), (3, "#"), (7, "#*")])
def test_wilds_come_only_after_their_lines(lines, wilds):
    seen = set()
    for seed in range(12):
        game = workshop(ONE_AWAY, {"lines": lines}, seed, buckets=True, immovables=True, wild_chance=0.5)
        game.play("col 5 up")
        seen |= set(game.position.board) & set("#*")
    assert seen == set(wilds)


def test_low_numbers_spill_first_and_the_first_spill_decides():
    puzzle = workshop(["aa*aa", "..c..", "bb*bb", ".....", "....."]).position.copy()
    puzzle.spill(complete_lines(puzzle.board, 5))
    assert puzzle.board[7] == "a"


def test_a_line_of_wilds_alone_spills_nothing():
    game = workshop(["****.", "ab..*", ".....", ".....", "....."])
    game.play("col 4 up")
    assert (game.position.lines, game.snapshot()["board"][1]) == (1, "ab...")


def test_a_piece_that_falls_is_made_up_for_only_below_the_minimum():
    board = ["Oa.bab", "aabb..", "bbaa..", "aabb..", "bbaa..", "aabb.."]
    for extra, left in [("..", 24), ("ab", 25)]:
        game = workshop([*board[:-1], "aabb" + extra])
        game.play("row 0 left")
        assert pieces_on(game.position.board) == left


def test_holes_open_on_time_and_never_more_than_two():
    game = pg.Eel(pg.EelRules(hole_every=2), seed=1)
    counts = []
    for _ in range(30):
        game.play(game.decide("random").move)
        counts.append(game.position.board.count("O"))
    assert (counts[:2], max(counts)) == ([0, 1], 2)


@pytest.mark.parametrize(("seconds", "score"), [("4", -1.4), ("4.04", -1.4), ("600", -4), ("0", -1)])
def test_a_move_carries_its_seconds(seconds, score):
    game = workshop(ONE_AWAY)
    game.play(f"row 1 left after {seconds}")
    assert pg.load(game.link()).position.score == score


@pytest.mark.parametrize(
    ("chain", "bonus", "name"), [(0, 0, None), (1, 5, "Double"), (5, 25, "Vegas"), (9, 25, "Vegas")]
)
def test_chains_up_to_vegas(chain, bonus, name):
    game = workshop(ONE_AWAY, {"chain": chain})
    game.play("col 5 up")
    assert (game.position.score, game.position.events[1]["chain"]) == (12 + bonus, name)


def test_a_shuffle_needs_patience_and_then_costs_nothing():
    game = workshop(["a#aaa.", *ONE_AWAY[1:5], ".b.baO"], patience=1)
    with pytest.raises(pg.IllegalMove, match="needs 1 moves"):
        game.play("shuffle")
    game.play("row 1 left")
    before = game.position
    game.play("shuffle")
    after = game.position
    assert (sorted(after.board), after.board[1], after.board[35]) == (sorted(before.board), "#", "O")
    assert (after.score, after.moves, "shuffle" in game.legal_moves()) == (before.score, 2, False)


def test_with_no_shift_left_only_a_shuffle_is_legal():
    assert workshop(["ababa", "babab"] * 2 + ["ababa"]).legal_moves() == ["shuffle"]


def test_a_full_bar_wins_even_on_the_last_move_and_the_limit_loses():
    for move, outcome in [("col 5 up", "won"), ("row 1 left", "lost")]:
        game = workshop(ONE_AWAY, lines_to_finish=1, move_limit=1)
        game.play(move)
        assert (game.position.outcome, game.legal_moves()) == (outcome, [])


def test_in_construction_rows_and_columns_take_turns():
    game = workshop(ONE_AWAY, players=2)
    with pytest.raises(pg.IllegalMove, match="shifts a row"):
        game.play("col 5 up")
    game.play("row 2 left")
    assert (game.turn, {move.axis for move in game.legal_moves()}) == (1, {"col"})


def test_a_player_with_no_shift_is_passed_over():
    game = workshop(["ab...", "ba...", "ab...", "ba...", "ab..."], players=2)
    assert game.turn == 0
    assert workshop(["ababa", "babab", ".....", ".....", "....."], players=2).turn == 1


@pytest.mark.parametrize(
    "text", ["row 1 up", "row left", "col 1 up after", "col 1 up after -2", "row 1 left after nan"]
)
def test_malformed_is_not_illegal(text):
    with pytest.raises(ValueError, match="is not a move") as refusal:
        workshop(ONE_AWAY).play(text)
    assert not isinstance(refusal.value, pg.IllegalMove)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"board": ONE_AWAY[:4]}, "5 to 10 rows"),
        ({"board": ONE_AWAY[:5]}, "square"),
        ({"board": ["aaxaa.", *ONE_AWAY[1:]]}, "Row 0 holds 'x'"),
        ({"board": ONE_AWAY, "score": float("nan")}, "must be a number"),
    ],
)
def test_a_bad_start_is_refused_with_the_cause(start, cause):
    with pytest.raises(ValueError, match=cause):
        pg.Eel(start=start)
