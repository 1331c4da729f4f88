"""What the example games do when a rule changes in mid-game."""

import json

import pytest

import playground as pg
from playground.examples import ConnectFour

SAVED_BY_0_2 = {
    "format": 2,
    "game": "connect-four",
    "engine": 1,
    "rules": {"connect": 4, "columns": 7, "rows": 6},
    "seed": 1,
    "seats": ["human", "alphabeta"],
    "dealt": True,
    "positions": {"0": {"stacks": [""] * 7, "turn": 0, "winner": None}},
    "entries": ["drop 0", "drop 1", "drop 0", "drop 1", "drop 0", "set connect 3", "drop 1"],
    "cursor": 7,
    "digest": "9a39e848f3ba4568",
    "lines": [],
    "line": 0,
    "task": None,
}


def dropped(columns):
    game = ConnectFour(seed=1)
    for column in columns:
        game.play(f"drop {column}")
    return game


@pytest.mark.parametrize(
    ("columns", "at_three", "at_four"),
    [("0101", None, None), ("01010", 0, None), ("016151", 1, None), ("010101", 0, None), ("0101010", 0, 0)],
    ids=["no line", "red's", "yellow's", "both, red to move", "both, red has won"],
)
def test_a_line_that_is_already_there_wins_when_connect_is_lowered(columns, at_three, at_four):
    game = dropped(columns)
    assert ConnectFour(ConnectFour.Rules(connect=3), start=game.snapshot()).position.winner == at_three
    game.rules.connect = 3
    assert (game.position.winner, game.over) == (at_three, at_three is not None)
    assert pg.load(game.link()).position == game.position
    game.rules.connect = 4
    assert game.position.winner == at_four


def test_a_saved_game_that_went_on_past_such_a_line_opens_whole(tmp_path):
    (path := tmp_path / "old.json").write_text(json.dumps(SAVED_BY_0_2))
    for game in (pg.load(path), pg.load(pg.load(path).link())):
        assert (game.history, game.position.winner) == (SAVED_BY_0_2["entries"], 1)
