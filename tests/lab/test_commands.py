import codecs
import json
import re
from pathlib import Path

import pandas as pd
import pytest

import playground as pg
from playground.cli import lab as commands
from playground.cli import main
from playground.lab import arguments
from playground.runtime.files import csv_text


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*line.split(), *more, "--workers", "1"])
        return status, "".join(capsys.readouterr())

    return run


def test_simulate_prints_the_measures_and_writes_the_table(command):
    status, said = command("simulate shamano --games 30 --bots eager --seed 2 --set anger=on --csv out.csv")
    run = pg.simulate(pg.ShamanoRules(anger=True), 30, "eager", 2, workers=1)
    pd.testing.assert_frame_equal(pd.read_csv("out.csv"), run.table)
    assert status == 0
    assert f" {run.table.turns.mean():.1f} " in next(line for line in said.splitlines() if "turns" in line)


def test_compare_and_sweep_say_whether_a_difference_is_noise(command):
    assert "more than the noise" in command("simulate shamano --games 30 --set max_health=1 --compare")[1]
    _, said = command("sweep shamano --games 30 --bots random --vary max_health=1:41:40 --vary anger=off,on")
    assert "Shamano: 120 games" in said
    assert "Health 41, Anger on" in said


@pytest.mark.parametrize("name", pg.Shamano.studies)
def test_a_study_gives_its_measures_for_every_trial(command, name):
    study = pg.Shamano.studies[name]
    lines = command(f"study shamano {name} --games 4")[1].partition("\n\n")[2].splitlines()
    assert len(lines) == sum(len(trial.measures or study.measures) for trial in study.trials.values())


RULES = {"max_health": 9, "priorities": ["attack", "control", "shield", "healing"]}
TOML = 'max_health = 9\r\npriorities = ["attack", "control", "shield", "healing"]\r\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.toml", TOML.encode()),
        ("r.toml", codecs.BOM_UTF8 + b"[rules]\n" + TOML.encode()),
        ("r.txt", TOML.encode("utf-16")),
        ("r.json", json.dumps(RULES).encode("utf-8-sig")),
        (
            "saved",
            pg.Shamano(pg.ShamanoRules(**RULES, anger=True, health_weight=0)).record().to_json().encode(),
        ),
    ],
    ids=range(5),
)
def test_rules_come_from_a_preset_then_a_file_then_the_line(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    _, chosen = arguments.setups(pg.Shamano, "Fair Start", str(tmp_path / name), ["max_health = 11"])
    assert chosen.rules == pg.ShamanoRules(**RULES | {"max_health": 11}, anger=True, health_weight=0).frozen()


def test_a_saved_game_gives_its_rules_as_they_were_left(command):
    game = pg.Shamano(seed=1)
    game.set(players=6, max_health=3)
    game.save("left.json")
    said = command("simulate shamano --rules left.json --games 2")[1]
    assert "Changed: Players 6; Health 3." in said
    assert "not of Eel" in command("simulate eel --rules left.json")[1]


@pytest.mark.parametrize(
    ("more", "kept", "repeated"),
    [("", True, False), ("--rotate", False, False), ("--rotate --set players=5", False, True)],
)
def test_it_says_when_a_shamans_wins_would_mislead(command, more, kept, repeated):
    said = command(f"simulate shamano --games 2 {more}")[1]
    assert ("Shamans keep their seats" in said, "Wins are for each seat held" in said) == (kept, repeated)


@pytest.mark.parametrize(
    ("rule", "text", "tried"),
    [
        ("slots", "3:5", [3, 4, 5]),
        ("tangle", "0:0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("colors", "red, Light Blue / red", [("red", "light blue"), ("red",)]),
    ],
)
def test_values_to_try(rule, text, tried):
    assert arguments.values_to_try(pg.CarJamRules.rule(rule), text) == tried


@pytest.mark.parametrize(
    ("line", "file", "message"),
    [
        ("simulate shamanoo", "", "Did you mean 'shamano'"),
        ("simulate eel --set kind=3", "", "Did you mean 'kinds'"),
        ("simulate eel --set kinds=9", "", "from 2 to 6, not 9"),
        ("simulate eel --set kinds", "", "--set name=value"),
        ("simulate eel --bots beam:wide=3", "", "Did you mean 'width'"),
        ("simulate eel --bots beam:width", "", "mcts:playouts=50"),
        ("simulate eel --preset easy", "", "no preset 'easy'"),
        ("simulate eel --csv nowhere/out.csv", "", "cannot be written"),
        ("simulate eel --rules none.toml", "", "There is no file"),
        ("simulate eel --rules r", "", "must give rules by name"),
        ("simulate eel --rules r", "kinds = ", "cannot be read as TOML"),
        ("simulate eel --rules r", "sise = 7", "r: There is no rule 'sise'"),
        ("simulate eel --rules r", '{"size": 7, "size": 8}', "given twice"),
        ("sweep eel --vary size=5,11", "", "not 11"),
        ("sweep eel --vary size=9:5", "", "rising"),
        ("sweep eel --vary size=5:1e30:nan", "", "first:last:step"),
        ("sweep eel --vary size=5 --vary size=6", "", "given twice"),
        ("sweep eel --set size=7 --vary size=5,6", "", "both --set and --vary"),
        ("simulate eel --compare", "", "the default rules"),
        ("study eel skill", "", "no study of Eel"),
    ],
)
def test_a_mistake_is_refused_before_any_work(command, tmp_path, monkeypatch, line, file, message):
    monkeypatch.setattr(commands, "carry_out", lambda *_: pytest.fail("It started."))
    (tmp_path / "r").write_text(file)
    status, said = command(line)
    assert status == 2
    assert message in said


def test_a_measure_that_leaves_out_games_says_so(command):
    said = command("simulate eel --games 12 --bots greedy --set move_limit=8")[1]
    assert re.search(r"moves per line .*, in \d+ of 12\)", said)


def test_text_stays_text_in_a_csv():
    rows = [["=1+1", -3], [" @x", None], ["a\rb", "é,"]]
    assert csv_text(["+a", "b"], rows) == '\ufeff\'+a,b\n\'=1+1,-3\n\' @x,\n"a\nb","é,"\n'


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("r.json", b" \r\n", "r.json is empty"),
        ("r.toml", b"# later", "r.toml holds no rules"),
        ("r.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "r.png is a .png file"),
        ("r.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "r.toml is not text"),
        ("r.csv", b"seed,moves\n1,2\n", "r.csv is a .csv file"),
        ("r.ipynb", b'{"cells": [], "nbformat": 4}', "r.ipynb is a notebook"),
        ("r.json", b"[3, 4]", "r.json holds [3, 4]"),
    ],
)
def test_a_wrong_file_is_told_what_it_is_and_what_is_wanted(command, tmp_path, name, content, what):
    (tmp_path / name).write_bytes(content)
    status, said = command(f"simulate eel --rules {name}")
    assert status == 2
    assert what in said
    assert "must give rules by name, as TOML" in said


def denied(*arguments):
    raise PermissionError(13, "Permission denied")


@pytest.mark.parametrize(
    "line",
    [
        "simulate eel --csv",
        "sweep eel --vary size=5,6 --csv",
        "study shamano skill --csv",
        "mark nowhere --output",
        "tournament nowhere --output",
    ],
)
def test_a_file_that_a_spreadsheet_has_open_is_refused_before_the_work(command, tmp_path, monkeypatch, line):
    monkeypatch.setattr(commands, "carry_out", lambda *_: pytest.fail("It started."))
    (tmp_path / "open.csv").write_text("old")
    monkeypatch.setattr(Path, "open", denied)
    status, said = command(line, "open.csv")
    assert status == 2
    assert "open in another program" in said


@pytest.mark.parametrize("line", ["simulate shamano --games 2 --csv", "mark class --output"])
def test_a_file_that_is_opened_during_the_work_leaves_a_named_draft(command, tmp_path, monkeypatch, line):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "one.ipynb").write_text("damaged")
    monkeypatch.setattr(Path, "replace", denied)
    status, said = command(line, "out.csv")
    [draft] = tmp_path.glob("out.draft-*.csv")
    assert status == 2
    assert draft.name in said
    assert len(pd.read_csv(draft)) > 0
