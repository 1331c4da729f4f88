import copy
import enum
import pickle

import numpy as np
import param
import pytest

import playground as pg
from playground.core.values import Names
from tests.examples import Pebbles, PebblesRules


@pytest.fixture
def game():
    return pg.CarJam(seed=7)


def test_an_assignment_is_an_entry(game):
    game.rules.slots = 3
    assert game.history == ["set slots 3"]
    assert game.snapshot()["slots"] == 3
    game.undo()
    assert game.rules.slots == 5


def test_assigning_the_present_value_is_no_entry(game):
    game.rules.slots = 5
    game.set(slots=5, max_slots=7)
    assert game.history == ["set max_slots 7"]


def test_the_game_owns_a_copy_of_its_rules():
    rules = pg.CarJamRules(slots=4)
    game = pg.CarJam(rules)
    rules.slots = 2
    game.rules.max_slots = 9
    assert (game.rules.slots, rules.max_slots) == (4, 6)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda rules: pickle.loads(pickle.dumps(rules))]
)
def test_a_copy_of_live_rules_belongs_to_no_game(game, duplicate):
    game.rules.slots = 4
    rules = duplicate(game.rules)
    assert rules.slots == 4
    rules.slots = 2
    assert game.history == ["set slots 4"]


def test_lists_read_back_as_tuples(game):
    game.rules.colors = ["Red", " light  blue"]
    assert game.rules.colors == ("red", "light blue")
    assert game.history == ["set colors red, light blue"]


@pytest.mark.parametrize("change", [lambda g, **v: g.set(**v), lambda g, **v: g.rules.param.update(**v)])
def test_several_changes_are_one_entry_or_none(game, change):
    with pytest.raises(ValueError, match="rows must be a whole number from 3 to 12, not 99"):
        change(game, slots=3, rows=99)
    assert (game.rules.slots, game.history) == (5, [])
    change(game, slots=3, max_slots=4)
    assert game.history == ["set slots 3; max_slots 4"]


def test_param_update_restores_as_a_context_manager(game):
    with game.rules.param.update(slots=3):
        assert game.snapshot()["slots"] == 3
    assert game.snapshot()["slots"] == 5


def test_whole_rules_can_be_assigned(game):
    game.rules = pg.CarJamRules(slots=2)
    assert game.history == ["set slots 2"]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda game: pg.CarJamRules(slot=3),
        lambda game: setattr(pg.CarJamRules(), "slot", 3),
        lambda game: setattr(game.rules, "slot", 3),
        lambda game: game.set(slot=3),
        lambda game: game.play("set slot 3"),
        lambda game: pg.CarJam(slot=3),
    ],
)
def test_a_mistyped_rule_is_refused_with_the_nearest_real_one(game, mistake):
    with pytest.raises(ValueError, match="Did you mean 'slots'"):
        mistake(game)


@pytest.mark.parametrize(
    ("rule", "value", "message"),
    [
        ("slots", 0, "whole number from 1 to 10, not 0"),
        ("slots", 2.5, "whole number"),
        ("slots", True, "whole number"),
        ("slots", "3", "whole number"),
        ("slots", None, "whole number"),
        ("slots", 10**400, "whole number"),
        ("tangle", float("nan"), "number from 0 to 1"),
        ("colors", [], "one or more of red, blue"),
        ("colors", 3, "one or more"),
        ("colors", ["grey"], "Did you mean 'gray'"),
        ("colors", ["red", "RED"], "red twice"),
    ],
)
def test_a_bad_value_is_refused_with_what_would_be_right(game, rule, value, message):
    with pytest.raises(ValueError, match=message):
        setattr(game.rules, rule, value)
    assert game.history == []


def test_numpy_values_become_plain_ones(game):
    game.set(slots=np.int64(4), tangle=np.float32(0.25), colors=np.array(["red", "pink"]))
    assert game.history == ["set slots 4; tangle 0.25; colors red, pink"]


def test_switches_and_choices_have_a_notation():
    game = Pebbles(seed=1)
    game.play("SET slippery off;winner  Most")
    assert game.history == ["set slippery false; winner most"]
    with pytest.raises(ValueError, match="true or false"):
        game.rules.slippery = 1


@pytest.mark.parametrize(
    "text", ["set", "set slots", "set slots 3;", "set slots 3; slots 4", "deal", "deal -1"]
)
def test_a_malformed_entry_is_not_an_illegal_move(game, text):
    with pytest.raises(ValueError, match=r"\w") as refusal:
        game.play(text)
    assert not isinstance(refusal.value, pg.IllegalMove)


def test_rules_of_another_game_are_refused():
    with pytest.raises(ValueError, match=r"are a CarJamRules\(...\), not PebblesRules"):
        pg.CarJam(PebblesRules())


def test_frozen_rules_cannot_be_changed(game):
    with pytest.raises(AttributeError, match="frozen"):
        game.position.rules.slots = 9


def test_a_rule_that_has_no_notation_is_refused_when_it_is_defined():
    with pytest.raises(TypeError, match="The rule when is a Date"):
        type("Odd", (pg.Rules,), {"when": param.Date()})


Pace = enum.Enum("Pace", "SLOW FAST")


def with_rule(rule):
    rules = type("OddRules", (PebblesRules,), {"odd": rule})
    return type("Odd", (Pebbles,), {"Rules": rules})(seed=1)


@pytest.mark.parametrize(
    "choices",
    [
        [
            "fast",
            "fast; risky",
            "fast;",
            ";",
            "a;b;c",
            "Slow;  slippery when wet",
            "x, y",
            "a\nb",
            "",
            "none",
        ],
        [(3, 3), (4, 5), ("a;", "b")],
        [None, 1, 2.5],
        list(Pace),
    ],
    ids=["text", "tuples", "numbers", "enum"],
)
def test_every_choice_comes_back_from_a_link(choices):
    game = with_rule(param.Selector(objects=choices))
    for choice in [*choices[1:], choices[0]]:
        game.set(odd=choice, slippery=not game.rules.slippery)
        game.set(odd=choices[0])
        game.set(slippery=not game.rules.slippery, odd=choice)
        for twin in (game, type(game)(game.rules)):
            assert pg.load(twin.link()).rules.frozen() == game.rules.frozen()
        assert game.rules.odd == choice


def test_names_may_hold_a_comma_or_a_semicolon():
    game = with_rule(Names(["a"], objects=["a", "b, c", "d; e", "none"]))
    for names in [("b, c", "d; e", "a"), ("none",)]:
        game.set(odd=names, slippery=not game.rules.slippery)
        assert pg.load(game.link()).rules.odd == names


def test_what_notation_could_not_tell_apart_is_refused():
    game = with_rule(param.Selector(objects=["b", "a", "A", "b; slippery false", "c"]))
    with pytest.raises(ValueError, match="could not tell the choice 'a' from 'A'"):
        game.rules.odd = "a"
    game.set(odd="c", slippery=True)
    with pytest.raises(ValueError, match="would be read back as something else"):
        game.set(odd="b", slippery=False)
    assert pg.load(game.link()).rules.odd == "c"
