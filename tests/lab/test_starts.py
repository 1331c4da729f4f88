"""A game that was given a start is measured from there, or is told that it is not."""

import asyncio
import threading

import pytest

import playground as pg
from playground.cli import main
from playground.examples.connect_four import ConnectFour
from playground.examples.pig import Pig
from playground.runtime import background
from playground.runtime.pool import Pool
from tests.lab.test_views import finished, until
from tests.ui.harness import displayed, mounted, send, shown

TRAP = {"board": ["GBY", "BGR", "RYG"], "reserve": "RYB", "cars": "RBGY", "slots": 3}


@pytest.fixture(autouse=True)
def inline(monkeypatch):
    monkeypatch.setattr(Pool, "submit", lambda *task: pytest.fail("It used a process."))
    with background.all_inline():
        yield


def test_a_hand_made_game_is_measured_from_its_start():
    game = pg.CarJam(start=TRAP)
    game.play("tap 2 2")
    for run in pg.simulate(game, 5, "greedy"), pg.simulate(pg.CarJamRules(), 5, "greedy", start=TRAP):
        assert not run.table.won.any()
        again = pg.CarJam.from_record(run.replay(3).record())
        assert again.position.outcome == "lost"
        again.seek(0)
        assert again.snapshot() == pg.CarJam(start=TRAP).snapshot()
    game.rules.slots = 9
    assert pg.simulate(game, 5, "greedy").table.won.all()
    game.deal(1)
    assert pg.simulate(game, 5, "greedy").table.equals(pg.simulate(game.rules, 5, "greedy").table)


def test_a_varied_rule_overrides_the_starts_unless_it_shapes_the_deal():
    run = pg.sweep(pg.CarJamRules(), {"slots": [3, 9]}, 2, "greedy", start=TRAP)
    assert list(run.table.won) == [False, False, True, True]
    assert run.replay(2).rules.slots == 9
    with pytest.raises(ValueError, match="tangle shapes the deal"):
        pg.sweep(pg.CarJam(start=TRAP), {"slots": [3], "tangle": [0, 1]})
    with pytest.raises(ValueError, match="A start must be a dictionary"):
        pg.simulate(pg.CarJam, start="RGB")


def test_a_rule_that_deals_again_overrides_the_starts_if_it_also_acts_in_play():
    start = pg.Shamano(seed=1).snapshot()
    run = pg.sweep(pg.Shamano, {"max_health": [25, 60]}, 6, "eager", start=start)
    game = run.replay(6)
    assert (game.rules.max_health, game.timeline.frames[0].position.players[0].health) == (60, 25)
    assert max(player.health for frame in game.timeline.frames for player in frame.position.players) > 25
    moves = pg.sweep(Pig, {"target": [10, 90]}, 5, start=Pig(seed=1).snapshot()).table.groupby("target").moves
    assert moves.mean()[10] < moves.mean()[90]


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        (pg.Shamano, {"max_health": [20, 25]}, "max_health 20 does not fit the start. Player 0's health"),
        (pg.Shamano, {"hand_size": [5]}, "hand_size shapes the deal"),
        (pg.Eel, {"kinds": [2]}, "kinds 2 does not fit the start, which needs 3"),
        (ConnectFour, {"columns": [8]}, "columns 8 does not fit the start"),
    ],
)
def test_a_rule_that_cannot_matter_or_cannot_fit_the_start_is_refused(kind, values, message):
    with pytest.raises(ValueError, match=message):
        pg.sweep(kind, values, start=kind(seed=1).snapshot())


def test_a_level_is_tuned_from_its_start_and_played():
    tuned = pg.tune(pg.CarJam, {"slots": range(3, 10)}, {"win rate": (0.8, None)}, 300, "greedy", start=TRAP)
    won = pg.sweep(pg.CarJam, {"slots": range(3, 10)}, 20, "greedy", start=TRAP).table.groupby("slots").won
    assert (tuned.met, tuned.rules.slots) == (True, (won.mean() > 0.9).idxmax())

    async def scene():
        with mounted(pg.balance_lab(pg.CarJam(start=TRAP))) as lab:
            send(lab, "setting", name="experiment", value="tune")
            send(lab, "setting", name="games", value="120")
            send(lab, "aim", place=0, measure="win rate", ends=["80%", ""])
            send(lab, "vary", axis=0, rule="slots", text="3, 9")
            send(lab, "run")
            assert (await finished(lab))["tuned"]["met"]
            send(lab, "play")
            await until(lambda: lab.opened)
            assert lab.opened._game.snapshot() == pg.CarJam(start=TRAP | {"slots": 9}).snapshot()
            send(lab, "back")
            send(lab, "setting", name="seed", value="4")
            assert (shown(lab)["outdated"], shown(lab)["method"][-6:]) == (True, "seed 0")

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("game", "bot"), [(pg.Eel(pg.EelRules(lines_to_finish=4), 1), "greedy"), (pg.Shamano(seed=1), "priority")]
)
def test_each_game_from_a_snapshot_has_its_own_chance_and_replays(game, bot):
    for _ in range(3):
        game.play(game.decide(bot).move)
    run = pg.simulate(type(game), 9, bot, start=game.snapshot(), rotate=True)
    assert run.table.moves.nunique() > 1
    again = type(game).from_record(run.replay(8).record())
    assert (again.over, len(again.history)) == (True, run.table.moves[8])
    assert again.timeline.frames[0].position == game.position


def test_a_saved_game_brings_its_start(tmp_path, capsys):
    pg.CarJam(start=TRAP).save(path := tmp_path / "trap.json")
    line = ["simulate", "carjam", "--bots=greedy", "--games=10", f"--rules={path}"]
    assert main([*line, "--set=slots=9", "--compare"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "begins at the given start" in said
    assert "as saved 0.0%" in said
    assert "changed 100.0%" in said
    assert main([*line, "--set=rows=5"]) == 2
    assert "rows shapes the deal" in capsys.readouterr().err


def test_the_lab_measures_the_start():
    async def scene():
        with mounted(pg.balance_lab(pg.CarJam(start=TRAP))) as lab:
            send(lab, "setting", name="games", value="10")
            send(lab.form, "set", name="slots", value=9)
            state = await finished(lab)
            assert state["subject"].startswith("From this game’s start")
            assert [value for value, _ in state["results"]["table"]["rows"][0]["figures"]] == [
                "0.0%",
                "100.0%",
            ]
            assert "tangle" not in state["bench"]["rules"]
            assert "tangle" in shown(lab.form)["locked"]

    asyncio.run(scene())


def test_the_estimate_runs_with_no_thread_and_says_that_it_deals_afresh(monkeypatch):
    monkeypatch.setattr("playground.ui.rules.live_estimate.GAMES", 10)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail("It used a thread."))
    assert len(pg.simulate(pg.ShamanoRules(), 3, workers=2)) == 3

    async def scene():
        with displayed(pg.CarJam(start=TRAP)) as dashboard:
            send(dashboard.estimate, "mount", number=0)
            await until(lambda: not shown(dashboard.estimate)["going"])
            assert shown(dashboard.estimate)["text"].startswith(
                "Fresh deals, not this position. 10 games each"
            )

    asyncio.run(scene())
