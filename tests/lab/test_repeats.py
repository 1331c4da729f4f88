"""Games that repeat are counted and told of, everywhere, and a random opening varies them."""

import asyncio

import pandas as pd
import pytest

import playground as pg
from playground.cli import main
from playground.examples.connect_four import ConnectFour, ConnectRules
from playground.examples.noughts_and_crosses import NoughtsAndCrosses
from playground.examples.pig import Pig
from playground.lab.plan import setup_of, usual_opening
from playground.lab.statistics import wilson
from playground.runtime import background
from tests.lab.test_views import finished, until
from tests.ui.harness import displayed, mounted, send, shown


@pytest.fixture(autouse=True)
def inline():
    with background.all_inline():
        yield


def left(seen, moves, rng):
    return moves[0]


def middle(seen, moves, rng):
    return moves[len(moves) // 2]


def duel(games=60, rules=ConnectFour, **more):
    return pg.simulate(rules, games, [left, middle], rotate=True, workers=1, **more)


def test_two_games_played_thirty_times_each_have_no_interval():
    run = duel()
    summary = run.summary()
    assert (run.different, set(summary.different), set(summary.games)) == (2, {2}, {60})
    assert summary[["low", "high"]].isna().all().all()
    assert "Only 2 of 60 games differed, so there is no interval" in repr(run)
    change = duel(rules=ConnectRules(connect=3)).against(run).loc["moves"]
    assert (change.difference, change.verdict) == (-2, "Too few different games to tell.")
    assert change[["low", "high"]].isna().all()


def test_an_interval_counts_each_different_game_once():
    run = duel(400, opening=1)
    found = run.summary().loc["left wins"]
    assert run.different == found.different == 14
    assert [found.low, found.high] == pytest.approx(wilson(found.value * 14, 14)[1:3])


def test_games_that_repeat_by_chance_keep_their_interval():
    run = pg.simulate(ConnectRules(connect=3, columns=3, rows=3), 3000, "random", workers=1)
    found = run.summary().loc["seat 0 wins"]
    assert f"Only {run.different:,} of 3,000 games differed" in repr(run)
    assert [found.low, found.high] == pytest.approx(wilson((run.table.winner == 0).sum(), 3000)[1:3])


@pytest.mark.parametrize("kind", [ConnectFour, pg.Shamano])
def test_each_seating_gets_the_same_opening_and_replays(kind):
    run = duel(8, kind, opening=4)
    games = [run.replay(row) for row in range(8)]
    openings = [tuple(game.history[:4]) for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 4
    assert [len(game.history) for game in games] == list(run.table.moves)
    assert [game.position.winner for game in games] == list(run.table.winner)
    assert pg.load(games[5].link()).position == games[5].position


def test_in_a_replay_a_bot_repeats_its_moves_after_the_opening():
    game = pg.simulate(Pig, 3, "random", opening=3, workers=1).replay(2)
    for ply, move in list(enumerate(game.history))[3:]:
        game.seek(ply)
        assert str(game.decide("random").move) == move


def test_games_that_end_in_their_opening_are_told_of():
    run = duel(6, NoughtsAndCrosses, opening=9)
    assert "The random opening ended 6 games before any bot had moved" in repr(run)
    assert run.replay(1).over


@pytest.mark.parametrize("opening", [-1, 1.5, "4", 10**6])
def test_an_opening_is_a_few_moves(opening):
    with pytest.raises(ValueError, match="number of opening moves"):
        duel(opening=opening)


def test_only_a_game_with_no_chance_needs_an_opening():
    kinds = ConnectFour, NoughtsAndCrosses, Pig, pg.Shamano, pg.CarJam
    assert [usual_opening(setup_of(kind)) for kind in kinds] == [4, 2, 0, 0, 0]


def test_tuning_claims_no_interval_either():
    tuned = pg.tune(ConnectFour, {"connect": [3, 4]}, {"moves": (None, 6)}, 60, [left, middle], workers=1)
    assert (tuned.met, tuned.rules.connect) == (True, 3)
    assert "All 20 games were the same, so there is no interval" in repr(tuned)
    assert "95%" not in repr(tuned)


def test_the_command_says_so_and_takes_an_opening(capsys, tmp_path):
    line = "sweep connect-four --vary connect=4 --bots alphabeta:depth=1,alphabeta:depth=2 --rotate --games 6"
    assert main(line.split()) == 0
    said = capsys.readouterr().out
    assert "Only 2 of 6 games differed" in said
    assert said.count("(") == said.count("(no interval)") + said.count("(depth")
    assert main([*line.split(), "--opening=4", f"--csv={tmp_path / 'games.csv'}"]) == 0
    assert "differed" not in capsys.readouterr().out
    assert set(pd.read_csv(tmp_path / "games.csv").run_opening) == {4}


def test_the_pages_tournament_opens_at_random_unless_it_is_told_not_to():
    async def scene():
        with mounted(pg.balance_lab(ConnectFour, [left, middle])) as lab:
            for name, value in {"experiment": "tournament", "entrant": "random", "games": "20"}.items():
                send(lab, "setting", name=name, value=value)
            state = await finished(lab)
            assert "4 random moves first" in state["method"]
            assert state["results"]["cautions"] == []
            send(lab, "setting", name="opening", value="0")
            state = await finished(lab)
            assert "opening=0" in state["address"]
            assert state["results"]["cautions"][0].startswith("Only 2 of 20 games differed")
            assert {row["figures"][0][1] for row in state["results"]["table"]["rows"]} == {"no interval"}

    asyncio.run(scene())


def test_the_live_estimate_says_that_its_games_were_all_the_same(monkeypatch, own_games):
    monkeypatch.setattr("playground.ui.rules.live_estimate.GAMES", 20)

    class Leftward(ConnectFour):
        key, quick_bot = "leftward", staticmethod(left)

    async def scene():
        with displayed(Leftward(ConnectRules(connect=3))) as dashboard:
            send(dashboard.estimate, "mount", number=0)
            await until(lambda: not shown(dashboard.estimate)["going"])
            state = shown(dashboard.estimate)
            assert state["text"] == "20 games each, played by left, and all the same"
            assert state["verdicts"][0] == "moves: Too few different games to tell."

    asyncio.run(scene())
