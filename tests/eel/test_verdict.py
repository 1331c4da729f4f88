from random import Random

import pytest

import playground as pg
from playground.games.eel.bots.review import verdict

TWO_AWAY = ["aaa..", "...a.", "....a", ".....", "....."]


def puzzle(board=TWO_AWAY, **rules):
    return pg.Eel(pg.EelRules(**{"lines_to_finish": 1} | rules), start={"board": board}).position


def makes_a_line(position, moves):
    onward = (position.after(move, Random(0)) for move in position.legal_moves() if moves)
    return position.lines > 0 or any(makes_a_line(after, moves - 1) for after in onward)


def test_the_fewest_shifts_agree_with_trying_every_order():
    rng, lengths = Random(2), set()
    for _ in range(25):
        cells = "".join(rng.sample("a" * 11 + "bbb" + "." * 11, 25))
        position = puzzle([cells[n : n + 5] for n in range(0, 25, 5)], move_limit=2)
        told = verdict(position)
        fewest = next((moves for moves in (1, 2) if makes_a_line(position, moves)), 0)
        assert (told.can_win, len(told.way)) == (fewest > 0, fewest)
        lengths.add(fewest)
    assert lengths == {0, 1, 2}


@pytest.mark.parametrize(
    ("rules", "can_win", "text"),
    [
        ({}, True, "It can be won in 2 shifts, and no fewer."),
        ({"lines_to_finish": 2}, None, "The next line takes 2 shifts, and no fewer. Cannot tell"),
        ({"move_limit": 1}, False, "no line can be made with 1 move left"),
        ({"hole_every": 1}, None, "unless chance spoils it"),
        ({"board": ["aaa..", "...a.", "....b", ".....", "....."]}, False, "takes 5 pieces of one kind"),
    ],
)
def test_it_says_only_what_is_certain(rules, can_win, text):
    told = verdict(puzzle(**rules))
    assert told.can_win is can_win
    assert text in told.text


def test_beyond_its_budget_it_says_at_most():
    position = puzzle()
    told = verdict(position, budget=3)
    assert told.text == "It can be won in at most 2 shifts, and at least 1."
    for move in told.way:
        position = position.after(move, Random(0))
    assert position.outcome == "won"
