"""A result of the lab's page still says what it is of, later and elsewhere."""

import asyncio
import io
import json
from urllib.parse import parse_qsl

import pandas as pd
import pytest

import playground as pg
from playground.app.pages.balance.settings import address_of, settings_from, unusual, written
from playground.lab import arguments
from playground.lab.experiments import swept
from playground.lab.plan import setup_of
from playground.lab.results import Results
from playground.lab.simulate import carry_out
from tests.lab.test_views import finished, lab_for, until
from tests.ui.harness import send, shown


@pytest.mark.parametrize(
    ("rules", "start", "values", "bots"),
    [
        (pg.ShamanoRules(anger=True), None, {"max_health": [3, 9]}, ["eager", "random"]),
        (
            pg.Eel,
            pg.Eel(pg.EelRules(lines_to_finish=1), 1).snapshot(),
            {"hole_every": [9]},
            pg.bot("beam", width=2),
        ),
    ],
)
def test_a_csv_is_enough_to_repeat_its_run(rules, start, values, bots):
    results = Results(swept(setup_of(rules, start), values, 3, bots, 7, rotate=True))
    carry_out(results, workers=1)
    for _, arm in pd.read_csv(io.StringIO(results.csv())).groupby("run_rules"):
        first = arm.iloc[0]
        again = pg.simulate(
            {"shamano": pg.ShamanoRules, "eel": pg.EelRules}[first.run_game](**json.loads(first.run_rules)),
            first.run_games,
            arguments.bots(first.run_bots),
            first.run_seed,
            start=json.loads(first.run_start) if "run_start" in first else None,
            rotate=first.run_rotate,
            workers=1,
        )
        assert (
            again.table[["seed", "moves"]].to_numpy().tolist() == arm[["seed", "moves"]].to_numpy().tolist()
        )


@pytest.mark.parametrize(
    "query",
    [
        {"against": "max_health 3"},
        {"bot": "eager", "games": "12", "seed": "5"},
        {"experiment": "sweep", "vary": "max_health=3:6;shamans=wind, rain / fire"},
        {"experiment": "tune", "vary": "anger=off, on", "goals": "turns=:60;Rain wins=23%:27%"},
        {"experiment": "tournament", "entrants": "eager;random"},
        {"experiment": "study", "study": "shamans", "games": "10000"},
    ],
)
def test_the_address_holds_the_whole_experiment(query):
    settings = settings_from(query, pg.Shamano)
    assert unusual(settings), "It should run when it is opened."
    kept = dict(parse_qsl(address_of(settings)[1:]))
    assert written(settings_from(kept, pg.Shamano)) == written(settings)
    assert kept.keys() == {"page", "of", *query}


def test_a_run_goes_on_behind_another_experiment_and_brings_its_controls_back():
    async def scene():
        with lab_for(pg.Shamano, each=4) as lab:
            send(lab, "setting", name="bot", value="eager")
            send(lab, "setting", name="experiment", value="sweep")
            assert shown(lab)["running"] == [["shamano", "compare"]]
            for name, value in {"games": "2", "seed": "9", "bot": "random"}.items():
                send(lab, "setting", name=name, value=value)
            await until(lambda: not shown(lab)["running"])
            send(lab, "setting", name="experiment", value="compare")
            state = shown(lab)
            assert (state["played"], state["outdated"]) == ([8, 8], False)
            assert [state["bench"][name] for name in ("bot", "games", "seed")] == ["eager", 4, "0"]
            assert state["method"] == "Played by eager · 4 games each · seed 0"

    asyncio.run(scene())


def test_a_refusal_stays_and_nothing_runs_until_it_is_mended():
    async def scene():
        with lab_for(pg.Shamano, each=2) as lab:
            send(lab, "setting", name="seed", value="-4")
            send(lab, "run")
            state = shown(lab)
            assert (state["going"], state["bench"]["refused"]) == (False, {"seed": "-4"})
            assert "seed" in state["trouble"]
            send(lab, "setting", name="seed", value="4")
            assert (await finished(lab))["trouble"] == ""
            send(lab.form, "set", name="max_health", value=0)
            send(lab, "run")
            assert "keeps the value shown" in (await finished(lab))["trouble"]

    asyncio.run(scene())


@pytest.mark.parametrize("typed", ["3-6", "3 – 6", "3..6", "3 to 6"])
def test_a_range_typed_another_way_gets_the_right_one(typed):
    with pytest.raises(ValueError, match="as 3:6"):
        arguments.values_to_try(pg.CarJamRules.rule("slots"), typed)
