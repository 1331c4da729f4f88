"""`serve`, `replay` and the lists of dependencies. For the wheel, see tests/browser/installed.py."""

import re
import socket
import sys
import tomllib
from pathlib import Path

import pytest

import playground as pg
from playground.cli import main
from playground.store.database import default_path

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests" / "stored" / "0.1.0"


def test_conda_is_asked_for_the_versions_that_pip_is():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {f"python{project['requires-python']}", *project["dependencies"]}
    wanted |= set(project["optional-dependencies"]["notebooks"])
    assert set(re.findall(r"- (\S+>=.+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))) == wanted


@pytest.mark.parametrize("key", ["carjam", "eel", "shamano"])
def test_replay_prints_every_entry_and_the_position_reached(key, capsys):
    game = pg.load(STORED / f"{key}.json")
    assert main(["replay", str(STORED / f"{key}.json")]) == 0
    printed = capsys.readouterr().out
    done, _, undone = printed.partition("Undone:")
    assert re.findall(r"^[ \d]{4}\d  (?:seat \d: )?([a-z]{3}.*)$", done, re.MULTILINE) == game.history
    assert done.rstrip().endswith(str(game).rstrip())
    assert game.timeline.frames[-1].entry in undone
    main(["replay", game.link()])
    assert capsys.readouterr().out == printed
    main(["replay", game.link(), "--positions"])
    positions = capsys.readouterr().out
    assert all(str(frame.position) in positions for frame in game.timeline.frames[:-1])


def test_replay_says_what_is_wrong_with_a_file(capsys):
    assert main(["replay", str(STORED / "grid.txt")]) == 2
    assert capsys.readouterr().err == "playground: This is not a saved game: it is not JSON.\n"


@pytest.fixture
def panel_arguments(monkeypatch):
    given = []
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("panel.command.main", lambda: given.extend(sys.argv))
    monkeypatch.setattr("playground.cli.serve._check_free", lambda address, port: None)
    return given


def test_serve_keeps_to_this_machine_by_default(panel_arguments, capsys):
    main(["serve"])
    assert panel_arguments[2:5] == [str(ROOT / "apps"), "--address=localhost", "--port=5006"]
    assert "http://localhost:5006/apps" in capsys.readouterr().out


def test_serve_admits_pages_from_its_address_and_from_the_names_given(panel_arguments, capsys):
    main(
        [
            "serve",
            "--address",
            "192.0.2.7",
            "--port",
            "80",
            "--allow-websocket-origin",
            "a.example",
            "--prefix=/p",
        ]
    )
    origins = {each.partition("=")[2] for each in panel_arguments if "origin" in each}
    assert origins == {"192.0.2.7:80", "a.example", "localhost:80", "127.0.0.1:80"}
    assert "http://192.0.2.7:80/p/apps" in capsys.readouterr().out


def test_serve_on_every_network_says_that_it_is_open_to_all(panel_arguments, capsys):
    main(["serve", "--address", "0.0.0.0"])
    assert "no login, and --allow-websocket-origin keeps no visitor out" in capsys.readouterr().out


def test_serve_takes_a_data_folder(panel_arguments, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_DATA", "elsewhere")
    main(["serve", "--data", str(tmp_path)])
    assert default_path().parent == tmp_path


def test_serve_refuses_a_port_that_is_taken_or_none(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--address=127.0.0.1", f"--port={taken.getsockname()[1]}"]) == 2
    assert "Choose another --port" in capsys.readouterr().err
    assert main(["serve", "--port=70000"]) == 2
    assert "from 1 to 65535" in capsys.readouterr().err
