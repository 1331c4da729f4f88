import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.games.carjam.rules import LETTERS
from tests.examples import ONE_SPOT_LEFT, played


def texts(decision):
    return [step.text for step in decision.steps]


def test_greedy_takes_the_cars_colour():
    decision = pg.CarJam(start=ONE_SPOT_LEFT).decide("greedy")
    assert str(decision.move) == "tap 2 0"
    assert texts(decision)[-1] == "Send red at (2, 0): it is the only red character that can leave."


def test_greedy_else_clears_the_way_to_one():
    decision = pg.CarJam(start={"board": ["GGB", "BGR", "BGG"], "cars": "RGGB"}).decide("greedy")
    assert str(decision.move) == "tap 2 2"
    assert decision.steps[-1].table["rows"] == [
        ["(2, 0) blue", "no", 1, 3],
        ["(2, 1) green", "no", 1, 1],
        ["(2, 2) green", "no", 0, 1],
    ]


@pytest.mark.parametrize("seed", range(4))
def test_following_the_solver_wins(seed):
    assert played(pg.CarJam(seed=seed), 48).snapshot()["outcome"] == "won"


def can_be_won(jam):
    return jam.outcome == "won" or any(can_be_won(jam.after(tap)) for tap in jam.legal_moves())


@given(st.permutations("RRRGGGBBB"), st.integers(1, 3))
def test_the_solver_agrees_with_trying_everything(order, slots):
    board = ["".join(order[n : n + 3]) for n in (0, 3, 6)]
    game = pg.CarJam(start={"board": board, "cars": "RGB", "slots": slots})
    decision = game.decide("solver")
    assert decision.summary == ("win" if can_be_won(game.position) else "no win")
    assert decision.summary != "win" or can_be_won(game.position.after(decision.move))
    assert ("No order of taps wins" in texts(decision)[-1]) == (decision.summary == "no win")


@pytest.mark.parametrize("budget", [1, 5, 300])
def test_a_spent_budget_is_said_and_still_gives_a_move(budget):
    game = pg.CarJam(pg.CarJamRules(colors=list(LETTERS), characters=90), seed=1)
    decision = game.decide(pg.bot("solver", budget=budget))
    assert decision.summary == "budget spent"
    assert f"no answer within the budget of {budget} position" in texts(decision)[-1]
    assert decision.move in game.legal_moves()


def test_the_solver_tells_what_it_abandoned():
    decisions = (pg.CarJam(pg.CarJamRules(tangle=1), seed).decide("solver") for seed in range(20))
    decision = next(d for d in decisions if d.summary == "win" and texts(d)[1].endswith("Abandoned."))
    assert "Keeping 1 line," in texts(decision)[1]
    assert any(row[2].startswith("stuck after") for row in decision.steps[1].table["rows"])
    assert sum(text.startswith("Tap ") for text in texts(decision)) == 48
