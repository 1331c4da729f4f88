"""Tuning, on a game whose truth is known."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from types import SimpleNamespace

import pandas as pd
import pytest

import playground as pg
from playground.cli import main
from playground.core.registry import GAMES
from playground.lab import arguments
from tests.lab.known import SPACE, Spin, Spinner, SpinnerRules, chance, cost

SMALL = {"a": range(20), "idle": range(10)}


def test_it_finds_one_set_in_a_hundred_with_few_games_on_the_poor_ones():
    every = [SimpleNamespace(a=a, b=b, c=c, land="peak") for a, b, c in product(*SPACE.values())]
    assert (len(every), sum(chance(rules) >= 0.58 for rules in every)) == (4000, 32)
    tuned = pg.tune(SpinnerRules(land="peak"), SPACE, {"win rate": (0.58, None)}, 30_000, workers=1)
    assert tuned.met
    assert chance(tuned.rules) >= 0.58
    assert tuned.table.games.sum() + len(tuned.run) == 30_000
    assert tuned.table.games[0] > 20 * tuned.table.games.median()


def test_it_does_not_claim_a_goal_just_out_of_reach():
    assert chance(SpinnerRules(a=19)) < 0.51
    tuned = pg.tune(Spinner, SMALL, {"win rate": (0.51, None)}, 3000, workers=1)
    assert tuned.table["win rate"].max() > 0.51, "Some tries should have been lucky."
    assert not tuned.met
    assert tuned.rules.a >= 17


@pytest.mark.parametrize(("goal", "fitting"), [((None, 30), [2]), ((40, None), [10, 11])])
def test_it_prefers_the_smallest_change_and_knows_which_rule_mattered(goal, fitting):
    tuned = pg.tune(Spinner, SMALL, {"cost": goal}, 3000, workers=1)
    assert (tuned.met, tuned.rules.idle) == (True, 4)
    assert tuned.rules.a in fitting
    assert tuned.effects.cost["a"] > 5 * tuned.effects.cost["idle"]


@pytest.mark.parametrize(
    ("goal", "a"), [((None, 0.2), 2), ((0.2, None), 2), ((0.2, 0.9), 2), ((0.7, None), 7), ((None, 0.1), 1)]
)
def test_a_figure_exactly_on_a_goals_bound_needs_no_further_change(goal, a, monkeypatch):
    monkeypatch.setattr(Spin, "result", lambda spin: {"size": spin.rules.a * 0.1, "luck": spin.luck})
    tuned = pg.tune(Spinner, SMALL, {"size": goal}, 900, workers=1)
    assert (tuned.met, tuned.rules.a, tuned.rules.idle) == (True, a, 4)


@pytest.mark.parametrize("seed", range(4))
def test_noise_about_a_goals_bound_changes_no_idle_rule(seed):
    goals = {"cost": (None, cost(SpinnerRules()))}
    assert pg.tune(Spinner, {"idle": range(10)}, goals, 900, seed=seed, workers=1).rules.idle == 4


def test_several_goals_hold_at_once():
    goals = {"Win Rate": (0.38, None), "cost": (44, 50), "first": (0.18, 0.28)}
    tuned = pg.tune(Spinner, SPACE, goals, 6000, workers=1)
    assert tuned.met
    assert chance(tuned.rules) > 0.38
    assert 44 < cost(tuned.rules) < 50


def test_the_verdict_is_on_fresh_seeds_and_no_executor_changes_the_answer(monkeypatch):
    deals, finish = [], Spin.apply
    monkeypatch.setattr(Spin, "apply", lambda spin, *move: (deals.append(spin.luck), finish(spin, *move)))
    asked = Spinner, SMALL, {"win rate": (0.3, None)}, 240, "random", 5
    tuned = pg.tune(*asked, confirm=100, workers=1)
    assert len(set(deals)) == len(deals) == 240
    assert tuned.run.table.equals(pg.simulate(tuned.rules, 100, "random", 5, workers=1).table)
    monkeypatch.undo()
    with ThreadPoolExecutor(3) as threads:
        again = pg.tune(*asked, confirm=100, executor=threads)
    assert GAMES["spinner"] is Spinner
    assert again.table.equals(tuned.table)
    assert again.run.table.equals(tuned.run.table)


@pytest.mark.parametrize("moves", [0, 20, 300, 550])
def test_an_interrupt_returns_the_best_so_far(moves):
    made = count()

    def interrupted(seen, legal, rng):
        if next(made) == moves:
            raise KeyboardInterrupt
        return legal[0]

    tuned = pg.tune(Spinner, SMALL, {"cost": (40, None)}, 600, interrupted, workers=1)
    assert (tuned.partial, tuned.run.partial, tuned.met) == (True, True, False)
    assert tuned.table.games.sum() + len(tuned.run) <= moves
    assert "Not confirmed" in repr(tuned)
    if moves >= 300:
        assert cost(tuned.rules) > 40


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"goals": {"costs": (1, 2)}}, "no measure 'costs'. Did you mean 'cost'"),
        ({"goals": {"seat 0 wins": (0, 1)}}, "no measure"),
        ({"goals": {"cost": (2, 1)}}, "empty range"),
        ({"goals": {"cost": (None, None)}}, "asks for nothing"),
        ({"goals": {"cost": 3}}, r"as \(low, high\)"),
        ({"goals": {}}, "needs goals"),
        ({"values": {"a": range(5, 5)}}, "at least one value"),
        ({"values": {"a": range(30)}}, "a must be a whole number from 0 to 19"),
        ({"values": {"a": count()}}, "too many values"),
        ({"games": 10}, "from 30"),
        ({"confirm": 30_000}, "confirm must be"),
    ],
)
def test_a_mistake_is_refused_before_any_game(asked, message):
    fine = {"values": SMALL, "goals": {"cost": (1, 2)}}
    with pytest.raises(ValueError, match=message):
        pg.tune(Spinner, **fine | asked, bots=lambda *turn: pytest.fail("It played."), workers=1)


def test_a_rate_is_not_a_percentage():
    with pytest.raises(ValueError, match="is a rate, so its goal lies between 0 and 1"):
        pg.tune(Spinner, SMALL, {"win rate": (None, 27)}, 60, workers=1)


def test_goals_as_they_are_typed():
    typed = ["a b = 23% :", "c=:60", "d>=0.5", "e <= 7", "f=-1:1"]
    expected = {"a b": (0.23, None), "c": (None, 60), "d": (0.5, None), "e": (None, 7), "f": (-1, 1)}
    assert arguments.goals(typed) == expected
    with pytest.raises(ValueError, match="as low:high"):
        arguments.goals(["turns=40-60"])


def test_the_command_writes_a_table_that_repeats_it(tmp_path, capsys):
    line = "tune spinner --set b=5 --vary a=0:19 --goal cost=45: --games 300 --seed 3 --workers 1"
    assert main([*line.split(), f"--csv={tmp_path / 'tried.csv'}"]) == 0
    table = pd.read_csv(tmp_path / "tried.csv")
    first = table.iloc[0]
    rules, values, goals = map(json.loads, first[["run_rules", "run_values", "run_goals"]])
    again = pg.tune(
        SpinnerRules(**rules), values, goals, first.run_games, first.run_bots, first.run_seed, workers=1
    )
    pd.testing.assert_frame_equal(table[again.table.columns], again.table)
    assert first["cost in verdict"] == pytest.approx(again.run.table.cost.mean())
    assert first["cost low"] < first["cost in verdict"] < first["cost high"]
    assert (first["verdict games"], first["verdict met"]) == (100, again.met)
    assert capsys.readouterr().out == f"{again}\n"
    assert f"Best found: a={again.rules.a}\n" in repr(again)


@pytest.mark.parametrize("values", [{"a": [7]}, {"land": ["peak", "rugged", "slope"], "a": [19, 0]}])
@pytest.mark.parametrize("confirm", [2, 15])
def test_the_smallest_budget_and_the_plainest_choices(values, confirm):
    tuned = pg.tune(Spinner, values, {"moves": (None, 2)}, 30, confirm=confirm, workers=1)
    assert (tuned.met, tuned.table.games.sum() + len(tuned.run)) == (True, 30)
    assert (tuned.rules.land, tuned.rules.a) == ("slope", min(values["a"]))
