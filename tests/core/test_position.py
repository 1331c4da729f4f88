import copy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.core.outcomes import Sampled

RULES = pg.Rules().frozen()


def rolling(roll):
    class Dice(pg.Position):
        def legal_moves(self):
            return ["roll"]

        def apply(self, move, rng):
            self.shown = roll(rng)

    return Dice(RULES, shown=None)


def chances(outcomes):
    total = Counter()
    for chance, position in outcomes:
        total[position.shown] += chance
    return total


def until_not_one(rng):
    while (die := rng.randint(1, 2)) == 1:
        pass
    return die


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        (lambda rng: 7, {7: 1}),
        (lambda rng: rng.choice("aab"), {"a": 2 / 3, "b": 1 / 3}),
        (lambda rng: rng.randrange(0, 10, 5), {0: 0.5, 5: 0.5}),
        (lambda rng: rng.randint(1, 2) + rng.randint(1, 2), {2: 0.25, 3: 0.5, 4: 0.25}),
        (lambda rng: rng.randrange(2) and rng.randint(1, 3), {0: 1 / 2, 1: 1 / 6, 2: 1 / 6, 3: 1 / 6}),
    ],
)
def test_dice_are_listed_exactly(roll, expected):
    position = rolling(roll)
    outcomes = position.outcomes("ROLL")
    assert chances(outcomes) == pytest.approx(expected)
    assert not isinstance(outcomes, Sampled)
    assert position.shown is None


@pytest.mark.parametrize(
    "roll",
    [
        lambda rng: rng.random(),
        lambda rng: tuple(rng.sample(range(9), 9)),
        lambda rng: rng.randrange(10**30),
        lambda rng: sum(rng.randint(1, 6) for _ in range(5)),
        until_not_one,
    ],
)
def test_other_chance_is_sampled_the_same_each_time(roll):
    outcomes = rolling(roll).outcomes("roll")
    assert isinstance(outcomes, Sampled)
    assert sum(chances(outcomes).values()) == pytest.approx(1)
    assert chances(outcomes) == chances(rolling(roll).outcomes("roll"))


def test_one_sampled_roll_is_spread_evenly():
    assert chances(rolling(lambda rng: rng.random() < 0.3).outcomes("roll")) == {True: 0.3, False: 0.7}


def test_outcomes_refuses_an_illegal_move():
    with pytest.raises(pg.IllegalMove, match="'hold' is not a legal move"):
        rolling(lambda rng: 1).outcomes("hold")


@pytest.mark.parametrize(
    ("seats", "state", "returns"),
    [
        (2, {"winner": 1}, [0, 1]),
        (2, {"winner": None}, [0.5, 0.5]),
        (4, {"winner": None}, [0.25] * 4),
        (1, {"won": True}, [1]),
        (1, {"won": False}, [0]),
        (2, {"won": True}, [1, 1]),
    ],
)
def test_returns_come_from_winner_or_won(seats, state, returns):
    position = type("Ended", (pg.Position,), {"seats": seats})(RULES, **state)
    assert position.returns() == returns
    assert position.estimate() == [1 / max(2, seats)] * seats


def test_a_winner_that_is_no_seat_is_named():
    with pytest.raises(ValueError, match="winner must be a seat from 0 to 0 or None, not 'X'"):
        pg.Position(RULES, winner="X").returns()


leaves = st.none() | st.integers() | st.text(max_size=2) | st.sets(st.integers(), max_size=2)
states = st.recursive(
    leaves, lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(max_size=2), inner)
)


def containers(value):
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    own = {id(value)} if isinstance(value, list | dict | set) else set()
    return own.union(*map(containers, inside))


@given(states)
def test_the_default_copy_is_a_deep_one(state):
    position = pg.Position(RULES, one=[state], same=state)
    twin = position.copy()
    assert (twin.one, twin.same) == ([state], copy.deepcopy(state))
    assert not containers(twin.one) & containers(position.one)
    assert containers(twin.same) <= containers(twin.one), "what was one object still is"


TYPED = """
import param
import playground as pg

class NimRules(pg.Rules):
    most = param.Integer(3)

class Matches(pg.Position[int, NimRules]):
    def legal_moves(self) -> list[int]:
        return [self.rules.most, self.rules.mots]

class Nim(pg.Game[int, NimRules, Matches]):
    Rules, Engine = NimRules, Matches

reveal_type(Nim().rules.most)
reveal_type(Nim().decide().move)
Nim().play(1.5)
"""


def test_mypy_knows_a_games_rules_and_moves(tmp_path):
    (tmp_path / "nim.py").write_text(TYPED)
    # With the project's settings, so that it can use the cache of `make lint`.
    command = [sys.executable, "-m", "mypy", str(tmp_path / "nim.py")]
    said = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    assert '"NimRules" has no attribute "mots"' in said
    assert said.replace("builtins.", "").count('Revealed type is "int"') == 2
    assert 'Argument 1 to "play" of "Playthrough" has incompatible type "float"' in said
