import copy
import subprocess
import sys
from bisect import bisect
from collections import Counter
from pathlib import Path

import numpy as np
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
        (lambda rng: rng.choices("abc", [0.75, 0.125, 0.125])[0], {"a": 0.75, "b": 0.125, "c": 0.125}),
        (lambda rng: rng.choices("abc", cum_weights=[98, 98, 100])[0], {"a": 0.98, "c": 0.02}),
        (lambda rng: sum(rng.choices([0, 1], k=2)), {0: 0.25, 1: 0.5, 2: 0.25}),
        (lambda rng: sum(rng.sample([0, 0, 1], 2)), {0: 1 / 3, 1: 2 / 3}),
        (lambda rng: "".join(rng.sample("ab", 2, counts=[3, 1])), {"aa": 0.5, "ab": 0.25, "ba": 0.25}),
        (lambda rng: rng.shuffle(cards := [0] * 9 + [1]) or cards[0], {0: 0.9, 1: 0.1}),
        (lambda rng: rng.getrandbits(1), {0: 0.5, 1: 0.5}),
        (lambda rng: rng.random() < 0.02, {True: 0.02, False: 0.98}),
        (lambda rng: np.float64(0.25) >= rng.random(), {True: 0.25, False: 0.75}),
        (lambda rng: bisect([0.1, 0.4], rng.random()), {0: 0.1, 1: 0.3, 2: 0.6}),
        (lambda rng: (rng.random() < 0.5) + (rng.random() > 0.5), {0: 0.25, 1: 0.5, 2: 0.25}),
    ],
)
def test_dice_are_listed_exactly(roll, expected):
    position = rolling(roll)
    outcomes = position.outcomes("ROLL")
    assert chances(outcomes) == pytest.approx(expected)
    assert not isinstance(outcomes, Sampled)
    assert len(outcomes) == len(expected)
    assert position.shown is None


@pytest.mark.parametrize(
    "roll",
    [
        lambda rng: rng.random(),
        lambda rng: tuple(rng.sample(range(9), 9)),
        lambda rng: rng.randrange(10**30),
        lambda rng: sum(rng.randint(1, 6) for _ in range(5)),
        until_not_one,
        lambda rng: round(rng.random(), 1),
        lambda rng: rng.random() < rng.random(),
        lambda rng: f"{rng.random():.1f}",
        lambda rng: rng.uniform(0, 9) > 3,
    ],
)
def test_other_chance_is_sampled_the_same_each_time(roll):
    with pytest.warns(UserWarning, match="Dice's move 'roll' cannot be listed"):
        outcomes, again = (rolling(roll).outcomes("roll") for _ in range(2))
    assert isinstance(outcomes, Sampled)
    assert sum(chances(outcomes).values()) == pytest.approx(1)
    assert chances(outcomes) == chances(again)


def test_one_sampled_roll_is_spread_evenly():
    with pytest.warns(UserWarning, match="20 samples"):
        assert chances(rolling(lambda rng: 10 * rng.random() < 3).outcomes("roll")) == {True: 0.3, False: 0.7}


def test_wrong_weights_raise_as_they_would_in_play():
    with pytest.raises(ValueError, match="number of weights"):
        rolling(lambda rng: rng.choices("abc", [1, 2])).outcomes("roll")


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
