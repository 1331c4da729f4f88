"""The lab plays the game that was meant, and is not misled by the names that its author chose."""

import param
import pytest

import playground as pg
from playground.lab import findings
from tests.examples import Pebbles, PebblesRules, Pile

pytestmark = pytest.mark.usefixtures("own_games")


def game(engine=None, **body):
    return type("Own", (Pebbles,), {"Engine": type("Own", (Pile,), engine or {}), **body})


def first(seen, moves, rng):
    return moves[0]


def test_a_games_rules_stand_for_that_game_though_another_shares_their_class():
    assert list(pg.simulate(game({"score": 7})().rules, games=1, workers=1).table.score) == [7]


def test_rules_of_no_game_are_not_taken_for_those_of_a_game_without_rules():
    game(Rules=pg.Rules)
    with pytest.raises(ValueError, match="No game has these Orphan"):
        pg.simulate(type("Orphan", (pg.Rules,), {})(), games=1, workers=1)


@pytest.mark.parametrize("name", ["score", "winner", "won", "high", "games", "measure"])
def test_a_varied_rule_may_be_named_like_a_column(name, monkeypatch):
    rules = type("OwnRules", (PebblesRules,), {name: param.Integer(1)})
    run = pg.sweep(game({"score": 7}, Rules=rules), {name: [0, 1]}, games=2, workers=1)
    summary = run.summary()
    assert list(summary.index) == [(value, measure) for value in (0, 1) for measure in ("moves", "score")]
    assert list(summary.loc[(0, "score"), :]) == [7, 7, 7, 2]
    monkeypatch.setattr(findings, "HAS_PANDAS", False)
    assert list(findings.findings(run._results)) == ["moves", "score"]


def test_no_bot_is_credited_with_a_winner_that_is_no_seat():
    run = pg.simulate(game({"winner": -1}), 2, ["random", first], workers=1)
    assert run.table.winner_bot.isna().all()
    with pytest.raises(ValueError, match="winner must be a seat from 0 to 1 or None, not 'X'"):
        pg.simulate(game({"winner": "X"}), 2, ["random", first], workers=1)


def test_a_measure_that_gives_no_column_is_named():
    run = pg.simulate(game(measures={"length": lambda games: games.moves.mean()}), 2, workers=1)
    with pytest.raises(ValueError, match="The measure 'length' must give a column"):
        run.summary()


def test_a_measure_that_is_never_finite_cannot_be_tuned():
    endless = game(measures={"ratio": lambda games: games.moves / 0})
    with pytest.raises(ValueError, match="'ratio' applied to none"):
        pg.tune(endless, {"most": [2, 3]}, {"ratio": (0, 1)}, games=30, workers=1)
