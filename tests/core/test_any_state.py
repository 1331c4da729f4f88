"""Whatever an engine keeps, and however it gives its moves, comes back as it was."""

import json
import threading
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum, auto
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import playground as pg
from playground.core.history.record import Record
from playground.core.state import frozen
from tests.draughts import Draughts

pytestmark = pytest.mark.usefixtures("own_games")


class Suit(Enum):
    HEARTS = "♥"
    SPADES = "♠"


class Rank(IntEnum):
    ACE = 1
    KING = 13


class Rights(Flag):
    LEFT = auto()
    RIGHT = auto()


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit


@dataclass
class Player:
    name: object
    hand: list = field(default_factory=list)


Point = namedtuple("Point", "x y")
CLASSES = (Suit, Rank, Rights, Card, Player, Point)


def game_of(first, later=None, moves=("go",), **methods):
    """A game whose deal holds `first`, and whose moves put `later` beside it."""

    def deal(cls, rules, rng):
        return cls(rules, first=first() if callable(first) else first, later=None, played=[])

    def apply(self, move, rng):
        assert CLASSES
        self.later = later() if callable(later) else later
        self.played.append(str(move))

    def legal_moves(self):
        return [] if len(self.played) > 2 else moves() if callable(moves) else moves

    members = {"deal": classmethod(deal), "apply": apply, "legal_moves": legal_moves} | methods
    return type("Keeper", (pg.Game,), {"Engine": type("Kept", (pg.Position,), members)})


def typed(value):
    """A value with the type of each of its parts."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, typed(value.tolist())
    if isinstance(value, dict):
        return type(value), getattr(value, "default_factory", None), typed(list(value.items()))
    if isinstance(value, set | frozenset):
        return type(value), sorted(repr(typed(item)) for item in value)
    if isinstance(value, list | tuple | deque):
        return type(value), getattr(value, "maxlen", None), [typed(item) for item in value]
    return type(value), typed(vars(value)) if isinstance(value, Player) else value


atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.sampled_from(["", "a", "1", "$", "$tuple", "$Card", "é♥"]),
    st.fractions(max_denominator=9),
    st.sampled_from([*Suit, *Rank, Rights.LEFT | Rights.RIGHT, Rights(0)]),
    st.sampled_from([np.int64(3), np.uint8(255), np.float32(0.1), np.float64(0.1), np.True_, np.str_("x")]),
    st.builds(Card, st.sampled_from(Rank), st.sampled_from(Suit)),
)
keys = st.recursive(
    atoms,
    lambda key: st.tuples(key, key) | st.frozensets(key, max_size=2) | st.builds(Point, key, key),
    max_leaves=4,
)
boards = st.sampled_from(["int8", "uint64", "bool", "float32", "<U2"]).flatmap(
    lambda dtype: arrays.arrays(
        dtype,
        arrays.array_shapes(min_dims=0, min_side=0, max_side=3),
        elements=st.sampled_from(["", "X", "wK"] if dtype == "<U2" else [0, 1]),
    )
) | st.just(np.array([[None, Card(Rank.ACE, Suit.HEARTS)]]))
states = st.recursive(
    keys | boards | st.sets(keys, max_size=3) | st.lists(keys, max_size=3).map(Counter),
    lambda value: st.one_of(
        st.lists(value, max_size=3),
        st.lists(value, max_size=3).map(tuple),
        st.lists(value, max_size=3).map(lambda items: deque(items, 5)),
        st.dictionaries(keys, value, max_size=3),
        st.dictionaries(keys, value, max_size=2).map(OrderedDict),
        st.dictionaries(keys, value, max_size=2).map(lambda items: defaultdict(list, items)),
        st.builds(Player, value, st.lists(value, max_size=2)),
    ),
    max_leaves=6,
)


@settings(max_examples=150)
@given(states, states)
def test_whatever_plays_comes_back_equal_and_with_its_types(first, later):
    kind = game_of(first, later)
    game = kind(seed=1)
    game.play("go")
    started = kind(start=json.loads(json.dumps(game.snapshot())))
    for twin in (
        pg.load(game.link()),
        started,
        kind.from_record(Record.from_json(started.record().to_json())),
        kind(start=game.position.state()),
    ):
        assert typed(twin.position.state()) == typed(game.position.state())
        assert {twin.position, game.position} == {game.position}


def test_plain_data_is_stored_as_it_is():
    state = {"a": [1, 2.5, None, {"b": True, "$": "x"}]}
    assert game_of(state)(seed=1).record().positions["0"]["first"] == state


def test_a_link_keeps_the_legal_moves_that_depend_on_a_type():
    def legal_moves(self):
        return [move for move in [(1, 2), (3, 4)] if move not in self.first]

    game = game_of([(1, 2)], legal_moves=legal_moves)()
    assert pg.load(game.link()).legal_moves() == [(3, 4)]


def test_a_save_of_format_2_gets_back_the_types_that_it_did_not_write():
    game = game_of({0: (1, 2)}, moves=[(0, 1)])(seed=1)
    game.play((0, 1))
    old = json.loads(
        replace(game.record(), positions={"0": game.timeline.frames[0].position.state()}).to_json()
    )
    old |= {"format": 2, "entries": ["(np.int64(0), np.int64(1))"]}
    del old["ends"]
    assert type(game).from_record(Record.from_json(json.dumps(old))).position == game.position


class Deck:
    def __init__(self):
        self.cards, self.itself = [1, 2, 3], self


def dealing(self, move, rng):
    self.first.cards.pop()
    self.played.append(move)
    self.won = True


def test_any_other_object_is_played_searched_and_linked():
    game = game_of(Deck, apply=dealing)(seed=1)
    game.play("go")
    game.deal(2)
    game.play(game.decide("alphabeta").move)
    assert game.decide().proved
    assert pg.load(game.link()).position.first.cards == [1, 2]
    assert game.position == game.position.copy() != game.position.after("go")
    for needs_data in (game.snapshot, lambda: type(game)(start=game.position.state())):
        with pytest.raises(ValueError, match=r"Kept.first holds a Deck.* state\(\).* from_state"):
            needs_data()


def test_state_and_from_state_are_the_cure():
    def from_state(cls, state, rules):
        deck = Deck()
        deck.cards = list(state["cards"])
        return cls(rules, first=deck, played=[])

    cure = {"state": lambda self: {"cards": self.first.cards}, "from_state": classmethod(from_state)}
    game = game_of(Deck, apply=dealing, **cure)(start={"cards": [7, 8]})
    game.play("go")
    assert pg.load(game.link()).snapshot()["cards"] == [7]


def test_a_save_whose_deal_has_changed_names_the_object_that_it_cannot_bring_back(monkeypatch):
    kind = game_of(Deck, apply=dealing)
    link = kind(seed=1).link()
    monkeypatch.setattr(
        kind.Engine, "deal", classmethod(lambda cls, rules, rng: cls(rules, first=0, played=[]))
    )
    with pytest.raises(ValueError, match=r"'first' cannot be read: it is a Deck"):
        pg.load(link)


@pytest.mark.parametrize("make", [threading.Lock, lambda: (n for n in range(3))])
def test_what_cannot_be_kept_is_refused_by_the_deal_or_the_move_that_brings_it(make):
    with pytest.raises(ValueError, match=r"Kept.first cannot be kept"):
        game_of(make)()
    game = game_of(0, make)()
    with pytest.raises(ValueError, match=r"Kept.later cannot be kept"):
        game.play("go")
    assert game.history == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"$Popen": ["ls"]}, "uses no enum, dataclass or named tuple called Popen"),
        ({"$Suit": "CLUBS"}, "Suit has no 'CLUBS'"),
        ({"$Player": {"__class__": 1}}, "no field __class__"),
        ({"$Card": {}}, "needs its rank"),
        ({"$set": [[1]]}, "unhashable"),
        ({"$array": {"dtype": "int8", "shape": [10**9], "cells": []}}, "up to 1,000,000"),
        ({"$array": {"dtype": "int8", "shape": [2, 2], "cells": [[1, 2], [3]]}}, r"shape \[2, 2\]"),
        ({"$int8": 300}, "out of bounds"),
    ],
)
def test_a_start_that_names_something_else_is_refused(data, cause):
    with pytest.raises(ValueError, match=f"'first' cannot be read.*{cause}"):
        game_of(0)(start={"first": data, "later": None, "played": []})


def test_positions_fit_in_a_set_and_under_cache():
    @cache
    def count(position):
        return 1 + sum(count(position.after(move)) for move in position.legal_moves())

    assert count(game_of(np.zeros(2), moves=["a", "a"])().position) == 15
    assert count.cache_info().currsize == 4
    assert frozen(np.zeros((2, 3))) != frozen(np.zeros((3, 2)))


@pytest.mark.parametrize(
    ("moves", "written"),
    [
        (lambda: {"b", "c", "a"}, ["a", "b", "c"]),
        (lambda: (n for n in (2, 1)), ["2", "1"]),
        (lambda: {"b": 1, "a": 2}.keys(), ["b", "a"]),
        (lambda: np.argwhere(np.eye(2)), ["(0, 0)", "(1, 1)"]),
        (lambda: np.argwhere(np.eye(2)).tolist(), ["[0, 0]", "[1, 1]"]),
        (lambda: [tuple(cell) for cell in np.argwhere(np.eye(2))], ["(0, 0)", "(1, 1)"]),
        (lambda: np.flatnonzero([0, 1, 1]), ["1", "2"]),
        (lambda: [Point(np.int64(1), 2)], ["Point(x=1, y=2)"]),
    ],
)
def test_legal_moves_may_be_any_iterable(moves, written):
    game = game_of(0, moves=moves)(seed=1)
    assert list(map(str, game.legal_moves())) == written
    for bot in ("random", pg.bot("mcts", playouts=9), "strong"):
        game.play(game.decide(bot).move)
    assert pg.load(game.link()).history == game.history
    assert set(game.history) <= set(written)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (None, "legal_moves gave None"),
        (lambda: [Deck()], "a Deck, which has no notation"),
        ([1, "1"], "1 and '1', which are both written '1'"),
    ],
)
def test_moves_that_could_not_be_saved_are_refused(moves, cause):
    with pytest.raises(ValueError, match=cause):
        game_of(0, moves=moves)()


@pytest.mark.parametrize(
    ("typed_as", "played"),
    [
        ("Ka1", "Ka1"),
        ("ka1", "ka1"),
        (" ka1 ", "ka1"),
        ("(2,2)", "(2, 2)"),
        (np.array([2, 2]), "(2, 2)"),
        ("QB2", "Qb2"),
    ],
)
def test_the_exact_spelling_wins(typed_as, played):
    game = game_of(0, moves=["Ka1", "ka1", "Qb2", (2, 2)])()
    game.play(typed_as)
    assert pg.load(game.link()).position.played == game.history == [played]


def test_a_spelling_that_fits_two_moves_is_refused():
    with pytest.raises(pg.IllegalMove, match="fits 'Ka1' and 'ka1'"):
        game_of(0, moves=["Ka1", "ka1"])().play("KA1")


def test_apply_may_return_a_new_position():
    def apply(self, move, rng):
        return type(self)(self.rules, played=[*self.played, move], won=self.played == ["b", "a"])

    game = game_of(0, moves=["a", "b"], apply=apply)()
    assert [game.decide(bot).move for bot in ("minimax", "mcts", "beam", "strong")] == ["b"] * 4
    assert pg.simulate(game, 2, "alphabeta", workers=1).table.won.all()
    game.play("a")
    assert game.position.played == ["a"]


def test_a_lone_score_is_what_an_end_returns():
    def apply(self, move, rng):
        self.played.append(move)
        self.score += move

    deal = classmethod(lambda cls, rules, rng: cls(rules, played=[], score=0))
    game = game_of(0, moves=[1, 5, 2], deal=deal, apply=apply)()
    assert [game.decide(bot).value for bot in (pg.bot("minimax", depth=1), "beam", "strong")] == [5, 15, 15]
    assert game.decide("mcts").move == 5


def test_draughts_on_an_array_is_played_reviewed_and_simulated_in_workers():
    class Quick(Draughts):
        class Reviewer(pg.Reviewer):
            budget, effort = 2_000, 0

    run = pg.simulate(Quick, 4, ["random", pg.bot("strong", budget=100)], workers=2)
    game = run.replay(0)
    assert "np." not in "".join(game.history)
    assert game.review().table.basis.iloc[-1] == "proved"
    assert pg.load(game.link()).position == game.position
