import asyncio
import io
import threading
from collections import Counter
from dataclasses import replace

import pandas as pd
import param
import pytest

import playground as pg
from playground.app.pages.balance import page
from playground.app.pages.balance.charts import Band, Dots, Heat, Intervals
from playground.app.pages.balance.page import BalanceLab
from playground.app.pages.balance.settings import LabSettings, _suggested, settings_from
from playground.lab import arguments
from playground.lab.plan import setup_of
from playground.ui.rules import live_estimate as estimates
from tests.examples import Pebbles, Pile
from tests.ui.harness import displayed, mounted, send, shown


async def until(condition):
    """Gives the processor to the run's thread and workers while it waits."""
    async with asyncio.timeout(180):
        while not condition():
            await asyncio.sleep(0.01)


def lab_for(kind, bots=(), each=20, **limits):
    lab = BalanceLab(LabSettings(setup_of(kind), bots), replace(page.SERVED, **limits))
    lab._lab.settings.games = each
    return mounted(lab)


async def finished(lab):
    await until(lambda: not shown(lab)["going"])
    return shown(lab)


def test_a_change_to_b_runs_both_and_a_row_opens_that_game():
    async def scene():
        with lab_for(pg.Shamano) as lab:
            send(lab.form, "set", name="max_health", value=3)
            assert (await finished(lab))["subject"] == "Health: 25 → 3"
            send(lab, "choose", measure="turns", point=1)
            results = shown(lab)["results"]
            (turns,) = (row for row in results["table"]["rows"] if row["chosen"])
            expected = pg.simulate(pg.ShamanoRules(max_health=3), 20, rotate=True, workers=1).table
            assert turns["figures"][1][0] == f"{expected.turns.mean():.1f}"
            assert turns["verdict"].startswith("Lower by")

            number, seed, value = results["games"][0]
            send(lab, "open", number=number)
            await until(lambda: lab.opened)
            game = lab.opened._game
            assert (str(game.seed), game.rules.max_health, game.history) == (seed, 3, [])
            assert game.timeline.frames[-1].position.turns == int(value) == expected.turns.max()

            sent = []
            lab._send_msg = sent.append
            send(lab, "download")
            await until(lambda: sent)
            table = pd.read_csv(io.StringIO(sent[0]["file"]))
            assert list(table[table.rules == "B"].turns) == list(expected.turns)

    asyncio.run(scene())


def test_each_experiment_gets_its_chart():
    def mine(seen, moves, rng):
        return moves[0]

    async def scene():
        with lab_for(pg.Shamano, [mine], each=6) as lab:
            send(lab, "setting", name="experiment", value="sweep")
            send(lab, "vary", axis=0, rule="hand_size", text="9, 2, 4")
            await finished(lab)
            assert (type(lab.chart[0]), lab.chart[0].data["columns"]["x"]) == (Band, [2, 4, 9])
            send(lab, "vary", axis=1, rule="priorities")
            await finished(lab)
            assert (type(lab.chart[0]), len(lab.chart[0].data["columns"]["x"])) == (Heat, 6)
            send(lab, "setting", name="experiment", value="tournament")
            send(lab, "run")
            await finished(lab)
            chart = lab.chart[0]
            assert (type(chart), sorted(chart.data["labels"])) == (Intervals, ["mine", "priority", "random"])
            even = chart.data["fair"]
            assert min(chart.data["columns"]["value"]) <= even == 1 / 4 <= max(chart.data["columns"]["value"])
            send(lab, "setting", name="experiment", value="study")
            send(lab, "setting", name="study", value="skill")
            assert shown(lab)["bench"]["games"] == pg.Shamano.studies["skill"].games
            send(lab, "setting", name="games", value="4")
            assert len((await finished(lab))["results"]["table"]["rows"]) == 6

    asyncio.run(scene())


def test_a_result_outlasts_a_look_at_another_experiment_and_names_its_own_rules():
    async def scene():
        with lab_for(pg.Shamano, each=4) as lab:
            send(lab, "setting", name="experiment", value="tournament")
            send(lab.form, "set", name="max_health", value=3)
            results = (await finished(lab))["results"]["table"]
            send(lab, "setting", name="experiment", value="compare")
            assert not shown(lab)["results"]
            send(lab.form, "set", name="max_health", value=5)
            for _ in range(2):
                send(lab, "setting", name="experiment", value="tournament")
                send(lab, "game", key="shamano")
                assert (shown(lab)["results"]["table"], shown(lab)["subject"]) == (results, "Health 3")

    asyncio.run(scene())


def test_a_seat_that_only_one_side_has_is_listed():
    async def scene():
        with lab_for(pg.Shamano, each=4) as lab:
            send(lab.form, "set", name="players", value=5)
            rows = {row["name"]: row["figures"] for row in (await finished(lab))["results"]["table"]["rows"]}
            assert rows["seat 4 wins"][0] == ["–", ""]
            assert rows["seat 4 wins"][1][0].endswith("%")

    asyncio.run(scene())


class Undealt(Pile):
    @classmethod
    def deal(cls, rules, rng):
        raise NotImplementedError("later")


class Unfinished(Pebbles):
    """Shares its rules with another game."""

    Engine = Undealt


@pytest.mark.parametrize("experiment", ["compare", "sweep", "tournament"])
def test_the_lab_plays_the_game_it_was_given_and_says_what_that_raised(experiment):
    async def scene():
        with lab_for(Unfinished, {"other": "random"}) as lab:
            send(lab, "setting", name="experiment", value=experiment)
            send(lab, "run")
            assert "raised NotImplementedError: later, at line" in (await finished(lab))["trouble"]

    asyncio.run(scene())


def test_a_refused_sweep_names_the_rule_by_its_label():
    async def scene():
        with lab_for(pg.Shamano) as lab:
            send(lab, "setting", name="experiment", value="sweep")
            send(lab, "vary", axis=0, rule="damage_multiplier", text="1:9")
            assert (await finished(lab))["trouble"].startswith("“Red: damage” must be")

    asyncio.run(scene())


def test_in_a_game_for_one_a_tournament_is_on_the_same_deals():
    async def scene():
        with lab_for(pg.CarJam, each=10) as lab:
            send(lab, "setting", name="experiment", value="tournament")
            send(lab, "run")
            greedy, random = (await finished(lab))["results"]["table"]["rows"]
            assert (greedy["name"], random["name"], random["real"]) == ("greedy", "random", True)
            assert lab._lab.progress.results.table().seed.nunique() == 10

    asyncio.run(scene())


def test_cancel_keeps_the_games_so_far_and_closing_the_page_ends_a_run():
    async def scene():
        with lab_for(pg.Shamano, each=20_000) as lab:
            send(lab, "run")
            await until(lambda: shown(lab)["results"])
            send(lab, "cancel")
            played, wanted = (await finished(lab))["played"]
            assert 0 < played < wanted == 40_000
            send(lab, "run")
        await until(lambda: lab._lab.job.finished.done())
        assert lab._lab.progress.results.partial

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"games": 39}, "That is 40 games, and this server plays up to 39"),
        ({"places": threading.Semaphore(0)}, "busy with other people’s runs"),
        ({"seconds": 1e-9}, "A run stops after"),
        ({"game_seconds": 1e-9}, "One game takes more than"),
    ],
)
def test_past_a_limit_the_server_says_so(limits, message):
    async def scene():
        with lab_for(pg.Shamano, **limits) as lab:
            send(lab, "run")
            assert message in (await finished(lab))["trouble"]

    asyncio.run(scene())


@pytest.mark.parametrize("model", [pg.CarJamRules, pg.EelRules, pg.ShamanoRules])
def test_every_rule_has_values_to_try(model):
    for rule in model.declared().values():
        tried = arguments.values_to_try(rule, _suggested(rule))
        assert len(set(tried)) > 1, rule.name
        assert rule.default in tried, rule.name


def test_suggested_values_rise():
    assert _suggested(pg.CarJamRules.rule("slots")) == "3, 4, 5, 6, 7"
    colors = pg.CarJamRules.rule("colors")
    assert [*map(len, arguments.values_to_try(colors, _suggested(colors)))] == [2, 4, 6]


@pytest.mark.parametrize(
    ("values", "within"),
    [([4.42, 5.62, 6.04], 0.04), ([1, 1, 1, 2, 5], 0.4), ([0.5] * 3, 0), ([*range(-90, 90, 7)], 4)],
)
def test_a_dot_lies_at_its_games_value(values, within):
    dots = Dots.of([{"value": value, "tip": "", "pick": 0} for value in values], "", rate=False)["columns"]
    assert dots["x"] == pytest.approx(values, abs=within)
    assert len(set(zip(dots["x"], dots["y"], strict=True))) == len(values)


@pytest.mark.parametrize("count", [49, 105, 200])
def test_evenly_spread_games_make_even_stacks(count):
    dots = Dots.of([{"value": value, "tip": "", "pick": 0} for value in range(count)], "", rate=False)
    _, *inner, _ = Counter(dots["columns"]["x"]).values()
    assert len(set(inner)) == 1


def test_the_server_lets_every_study_run_at_its_own_size():
    assert max(len(each.trials) * each.games for each in pg.Shamano.studies.values()) <= page.SERVED.games


def test_the_estimate_follows_the_newest_rules(monkeypatch):
    monkeypatch.setattr("playground.ui.rules.live_estimate.GAMES", 30)

    async def scene():
        game = pg.Shamano(seed=1)
        with displayed(game, seats=["human"] * 4) as dashboard:
            estimate = dashboard.estimate
            send(estimate, "mount", number=0)
            assert "Change a rule" in shown(estimate)["text"]
            game.rules.max_health = 200
            older = estimate._job
            game.rules.max_health = 2
            await until(lambda: not shown(estimate)["going"] and older.finished.done())
            assert shown(estimate)["text"] == "30 games each, played by priority"
            assert shown(estimate)["verdicts"][1].startswith("turns: Lower by")
            turns = pg.simulate(game, 30, rotate=True, workers=1).table.turns.mean()
            assert estimate.chart[0].data["columns"]["text"][3] == f"{turns:.1f}"
            game.seek(0)
            assert "Change a rule" in shown(estimate)["text"]

    asyncio.run(scene())


def test_an_estimate_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(estimates, "LIMITS", replace(estimates.LIMITS, seconds=1e-9))

    async def scene():
        with displayed(pg.Eel(pg.EelRules(size=7), seed=1)) as dashboard:
            send(dashboard.estimate, "mount", number=0)
            await until(lambda: not shown(dashboard.estimate).get("going"))
            assert "too slow for a quick answer" in shown(dashboard.estimate)["text"]

    asyncio.run(scene())


def test_suggested_values_leave_out_an_excluded_bound():
    rule = param.Number(0.1, bounds=(0, 0.4), inclusive_bounds=(False, False))
    assert _suggested(rule) == "0.1, 0.2, 0.3"


def test_tuning_waits_for_run_and_outlasts_a_run_that_is_refused():
    query = {"experiment": "tune", "vary": "max_health=3:5", "goals": "turns=:30", "games": "60"}

    async def scene():
        with mounted(BalanceLab(settings_from(query, pg.Shamano), replace(page.SERVED, games=100))) as lab:
            assert not shown(lab)["going"]
            send(lab, "run")
            tuned = (await finished(lab))["tuned"]
            send(lab, "setting", name="games", value="1000")
            send(lab, "run")
            state = await finished(lab)
            assert "this server plays up to 100" in state["trouble"]
            assert (state["tuned"], state["outdated"]) == (tuned, True)
            assert tuned
            assert lab._lab.progress.results.csv().count("\n") > 1

    asyncio.run(scene())
