import re
from itertools import pairwise
from random import Random

import pytest

import playground as pg
from playground.core.history.timeline import in_words
from tests.examples import SMALL, Pebbles, Pile, played

BATTLE = {
    "players": [{"shaman": "wind", "hand": ["Y9", "Wild", "B1"]}, {"shaman": "fire", "hand": ["G1"]}],
    "top": "Y2",
    "draw_pile": ["R4", "Y7"],
}


def told(game, *entries):
    for entry in entries:
        game.play(entry)
    return in_words(game.timeline.before, game.timeline.now)


@pytest.mark.parametrize(
    ("kind", "start", "entry", "words"),
    [
        (
            pg.CarJam,
            {"board": ["GGG", "BBB", "RRR"], "cars": "RBG"},
            "tap 2 1",
            "Red leaves from row 2, column 1",
        ),
        (
            pg.CarJam,
            {"board": ["GGG", "BBB", "RRR"], "cars": "RBG"},
            "exchange 0 0 2 1",
            "Green and red change places",
        ),
        (pg.CarJam, SMALL, "unlock", "A waiting spot is unlocked"),
        (pg.CarJam, SMALL, "set slots 4", ""),
        (pg.Eel, {"board": ["ab..."] * 5}, "row 1 right after 2.5", "Row 1 slides right"),
        (pg.Shamano, BATTLE, "play Y9 at 1", "Wind plays yellow 9 at Fire"),
        (pg.Shamano, BATTLE, "draw", "Wind draws"),
    ],
    ids=range(7),
)
def test_a_move_in_the_games_words(kind, start, entry, words):
    assert told(kind(start=start), entry) == words


def test_shamanos_words_do_not_depend_on_any_hidden_card():
    for before, frame in pairwise(played(pg.Shamano(seed=2), 60, "random").timeline.frames):
        battle = before.position
        move, other = battle.legal(frame.entry), battle.sample((battle.turn + 1) % battle.seats, Random(1))
        assert in_words(before, frame) == other.move_in_words(move)


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (None, ""),
        (lambda self, move: "Ada takes some", "Ada takes some"),
        (lambda self, move: 1 / 0, r"move_in_words\(\) raised ZeroDivisionError.*, at line .*"),
    ],
    ids=range(3),
)
def test_a_users_engine_may_have_words_or_not(own, words, monkeypatch):
    engine = type("Worded", (Pile,), {"move_in_words": own} if own else {})
    monkeypatch.setattr(Pebbles, "Engine", engine)
    game = Pebbles(seed=1)
    assert re.fullmatch(words, told(game, game.legal_moves()[0]))
