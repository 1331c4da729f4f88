"""A name of ours that a subclass uses for something else is an error that says what to rename."""

import param
import pytest

import playground as pg
from tests.examples import Pebbles, PebblesRules, Pile
from tests.ui.harness import displayed, shown

pytestmark = pytest.mark.usefixtures("own_games")


@pytest.mark.parametrize(
    ("base", "body", "message"),
    [
        (Pile, {"estimate": lambda self, seat: 1}, r"Mine.estimate does not fit.* estimate\(self\)"),
        (Pile, {"outcomes": ()}, "rename it, to my_outcomes"),
        (Pile, {"deal": lambda cls, rules, rng: 1}, r"@classmethod deal\(cls, rules, rng\)"),
        (Pile, {"legal_moves": property(list)}, r"the method legal_moves\(self\)"),
        (Pile, {"over": lambda self: False}, "put @property above it"),
        (Pebbles, {"task": "Empty the pile"}, "Mine.task: .* Rename yours, to my_task"),
        (Pebbles, {"record": lambda self: 12}, "my_record"),
        (Pebbles, {"play": lambda self: None}, r"play\(self, move\)"),
        (Pebbles, {"opponent": lambda self: 1}, "Mine.opponent is no bot"),
        (Pebbles, {"Tally": dict}, "my_Tally"),
        (PebblesRules, {"groups": param.Integer(2)}, "my_groups"),
        (PebblesRules, {"replace": param.Boolean()}, "my_replace"),
        (pg.Shamano, {"shamans": ["wind", "fire"]}, "set the rule"),
    ],
)
def test_a_class_is_refused_as_it_is_defined(base, body, message):
    with pytest.raises(ValueError, match=message):
        type("Mine", (base,), {"__module__": __name__, **body})


def test_a_mixins_name_is_refused_too():
    class Scored:
        record = 12

    with pytest.raises(ValueError, match=r"Scored\.record"):
        type("Mine", (Pebbles, Scored), {})


def test_a_method_that_fits_replaces_ours():
    class Logged(Pebbles):
        def play(self, move, note=""):
            super().play(move)
            self.last = move

    game = Logged()
    game.play("take 1")
    assert (game.last, game.history) == ("take 1", ["take 1"])


def test_an_attribute_is_refused_as_it_is_set():
    with pytest.raises(ValueError, match=r"game\.task cannot be set"):
        Pebbles().task = "mine"

    class Shop(Pile):
        def apply(self, move, rng):
            self.returns = 3

    game = type("Mine", (Pebbles,), {"Engine": Shop})()
    with pytest.raises(ValueError, match=r"Shop keeps state in self\.returns"):
        game.play("take 1")
    assert game.history == []


def test_a_mistyped_opponent_is_named():
    with pytest.raises(ValueError, match="Did you mean 'alphabeta'"):
        type("Slip", (Pebbles,), {"opponent": "alphabeat"})()


def test_a_rule_may_be_called_declared_by():
    rules = type("Bridge", (PebblesRules,), {"declared_by": param.Integer(1)})
    game = type("Mine", (Pebbles,), {"Rules": rules})()
    game.play("set declared_by 2")
    assert game.position.rules.declared_by == game.rules.declared_by == 2


def test_a_winner_that_is_no_seat_does_not_stop_the_last_move():
    engine = type("Named", (Pile,), {"winner": "X"})
    game = type("Mine", (Pebbles,), {"Engine": engine})(PebblesRules(pebbles=1, slippery=False))
    with displayed(game) as dashboard:
        game.play("take 1")
        assert shown(dashboard.board)["scene"]["status"].startswith("The game is over.")
