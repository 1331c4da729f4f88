import os
import shutil
import sys
from pathlib import Path

import pytest

import playground as pg
from playground.cli import main
from playground.core.history.record import Record
from playground.core.registry import COMMON_BOTS, GAMES
from playground.course.handout.students_copy import provisions_for_marking
from playground.course.marking.processes import StudentProcesses
from playground.runtime import own_files
from playground.runtime.pool import Pool
from tests.browser.servers import free_port
from tests.examples import Pebbles

FOUR = Path(__file__).parents[1] / "four.py"
BOT = "def {}(seen, moves, rng):\n    return moves[0]\n"
GAME = "import playground as pg\nfrom tests.examples import Pile, PebblesRules\n" + (
    "class {}(pg.Game):\n    Rules, Engine = PebblesRules, Pile\n"
)


@pytest.fixture
def command(own_games, capsys, tmp_path, monkeypatch):
    """Runs one in a folder with four.py and any other files, and forgets them all afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(own_files, "LOADED", [])
    monkeypatch.setattr(own_files, "OWN_GAMES", [])
    monkeypatch.setattr("playground.core.registry.COMMON_BOTS", dict(COMMON_BOTS))
    for game in GAMES.values():
        monkeypatch.setattr(game, "bots", game.bots)
    shutil.copy(FOUR, tmp_path)

    def run(line, files=None):
        for name, text in (files or {}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(line.split()), "".join(capsys.readouterr())

    yield run
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def pid_and_move(key):
    return os.getpid(), GAMES[key](seed=1).decide("leftmost").move


def test_a_files_game_and_bot_go_by_name_here_and_in_a_worker(command):
    status, said = command("simulate connectfour --with four.py --bots leftmost --games 2 --workers 1")
    assert (status, "ConnectFour: 2 games" in said) == (0, True)
    assert own_files.workers_know(GAMES["connectfour"])
    assert not own_files.workers_know(Pebbles)
    Path("four.py").write_text("1 / 0")  # a later worker runs the file as it was
    pool = Pool(1)
    try:
        pid, move = pool.submit(pid_and_move, "connectfour").result()
    finally:
        pool.kill()
    assert (pid != os.getpid(), move) == (True, 0)


def test_a_save_says_which_game_it_needs_and_opens_with_it(command):
    save = Pebbles(seed=1).record().to_json().replace('"pebbles",', '"mine",', 1)
    status, said = command("replay save.json", {"save.json": save, "mine.py": GAME.format("Mine")})
    assert (status, "no game 'mine'" in said, "--with" in said) == (2, True, True)
    with pytest.raises(ValueError, match=r"not of Eel\. There is no game 'mine' here"):
        pg.Eel.from_record(Record.read("save.json"))
    assert command("replay save.json --with mine.py")[1].startswith("Mine, seed 1")


def test_files_import_their_neighbours_and_each_other_and_shadow_nothing(command):
    files = {
        "a/random.py": "import helper\n",
        "a/helper.py": "import base\n",
        "a/base.py": GAME.format("Base"),
    }
    line = "simulate base --games 1 --workers 1 --with a/random.py --with a/base.py --with a/base.py"
    assert command(line, files)[0] == 0
    assert hasattr(sys.modules["random"], "Random")


def test_a_students_process_has_the_teachers_files(command):
    command("replay none --with four.py")
    with StudentProcesses(provisions_for_marking([], unconfined=False)) as processes:
        cell = "import playground as pg\nassert pg.bot('leftmost')\nfrom four import ConnectFour"
        assert processes.run([cell], None, 60)[1] == []


def test_a_bot_whose_name_is_taken_gets_another(command):
    said = command("replay none --with bots.py", {"bots.py": BOT.format("greedy")})[1]
    assert "greedy is called own-greedy in Car Chaos Jam, Eel and Sliding puzzle" in said
    assert pg.Eel.bots["own-greedy"] is pg.Shamano.bots["greedy"] is not pg.Eel.bots["greedy"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x.py": "import json\njson.loads('')\n"}, "x.py, line 2:\n    json.loads('')\nJSONDecodeError"),
        ({"x.py": "\nif True\n"}, "x.py, line 2:\n    if True\nSyntaxError"),
        ({"x.py": "import sys\nsys.exit()\n"}, "It ends the program"),
        ({"x.py": "x = 'é'".encode("cp1252")}, "UTF-8"),
        ({"x.py": "x = 1".encode("utf-16")}, "UTF-8"),
        ({"x.py": "\n"}, "is empty"),
        ({"x.ipynb": "{}"}, "not a Python file"),
        ({"x.py": GAME.format("A"), "y.py": GAME.format("A")}, "A in x has the key 'a' already"),
        ({"x.py": GAME.format("A") + "    key = 'eel'"}, "has the key 'eel' already"),
        ({"x.py": GAME.format("A") + "    key = 'My Game'"}, 'key = "my game"'),
        ({"x.py": BOT.format("mine"), "y.py": BOT.format("mine")}, "both define the bot mine"),
        ({"a/x.py": "import _h", "a/_h.py": "", "b/y.py": "import _h", "b/_h.py": ""}, "only one of"),
        ({"x.py": GAME.format("Lab")}, "the place of the page 'lab'"),
        ({"x.py": GAME.format("A") + "    class Engine(Pile):\n        deal = lambda *_: 1 / 0"}, "line 6"),
    ],
)
def test_a_fault_or_a_clash_is_told_before_the_server_starts(command, monkeypatch, files, cause):
    monkeypatch.setattr("panel.command.main", lambda: None)
    named = " ".join(f"--with {name}" for name in files if "_" not in name)
    status, said = command(f"serve --port {free_port()} {named}", files)
    assert cause in said
    assert (status, "Starting" in said) == (2, False)
