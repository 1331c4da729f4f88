"""`playground notebooks`, `mark` and `tournament`, on folders as classes really hand them in."""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from playground.cli import main
from playground.course.handout.notebooks import put, sections, solved
from playground.course.marking import processes
from tests.course.hand_ins import notebook

ROOT = Path(__file__).parents[2]
SOLUTIONS = (ROOT / "solutions" / "03-puzzles.py").read_text(encoding="utf-8")
RIGHT = [section.code for section in sections(SOLUTIONS) if not section.rejected_with]
CHECKER = 'from playground.course import Checker\ncheck = Checker("puzzles")'
OPENING = 'opening = "tap 2 2"'
FIRST = "def my_bot(seen, moves, rng):\n    return moves[0]\n"
STEPS = """
import playground as pg

class Walk(pg.Position):
    seats = 2
    @classmethod
    def deal(cls, rules, rng):
        return cls(rules, left=40, turn=0)
    def legal_moves(self):
        return [step for step in (1, 2, 3) if step <= self.left]
    def apply(self, move, rng):
        self.left, self.turn = self.left - move, 1 - self.turn
    def result(self):
        return {"winner": 1 - self.turn}

class Steps(pg.Game):
    Engine = Walk
    bots = {"middle": lambda seen, moves, rng: moves[len(moves) // 2]}
"""


def handed_in(folder, contents):
    for name, content in contents.items():
        (path := folder / "class of 26" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "class of 26"


def rows_of(command, folder, *options):
    output = folder / "results.csv"
    assert main([command, str(folder), "--output", str(output), "--seed=5", "--workers=2", *options]) == 0
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def starts_a_child(note):
    """A cell that starts a process, which has the note and the notebook's own id among its arguments."""
    return f"""import os, subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", {str(note)!r}, str(os.getpid())])"""


def started_by(note):
    """The ids of those processes that still run, and of their notebooks."""
    found = [(each.pid, each.info["cmdline"] or []) for each in psutil.process_iter(["cmdline"])]
    return [pid for child, words in found if str(note) in words for pid in (child, int(words[-1]))]


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def have_ended(note, pids=()):
    def ended(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: not started_by(note) and all(map(ended, pids)))
    return True


def test_the_course_is_copied_out_without_solutions_and_overwrites_nothing(tmp_path):
    (tmp_path / "03-puzzles.ipynb").write_text("my work")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {p.name for p in ROOT.glob("notebooks/*.ipynb")}
    assert main(["notebooks", str(tmp_path), "--solutions"]) == 0
    assert (tmp_path / "03-puzzles.ipynb").read_text() == "my work"
    text = (tmp_path / "solved" / "03-puzzles.ipynb").read_text(encoding="utf-8")
    assert "NotImplementedError" not in text
    assert "check(beam)" in text


def test_a_solution_replaces_only_its_definition():
    cell = "%time 1", "@cache\ndef f():\n    raise NotImplementedError\n\n\ncheck(f)"
    both = solved(json.loads(notebook(*cell)), "# %% f\ndef f(): ...\n# %% f, wrong: no\nf = 1\n")
    assert both["cells"][1]["source"] == "def f(): ...\n\n\ncheck(f)"
    with pytest.raises(ValueError, match="defines g"):
        put(both, "g", "g = 1")


def test_marking_a_class(tmp_path, capsys):
    note, real = tmp_path / "pids", json.loads((ROOT / "notebooks" / "04-game-ai.ipynb").read_bytes())
    put(real, "its_card", 'its_card = "Y5"')
    folder = handed_in(
        tmp_path,
        {
            "Zoë.ipynb": notebook(CHECKER, "%time 1", *RIGHT).encode("utf-8-sig"),
            "real.IPYNB": json.dumps(real),
            "=1+1.ipynb": notebook(CHECKER, 'opening = "tap 2 0"', "check = print"),
            "raises.ipynb": notebook(CHECKER, "1 / 0", "def (", "input()", OPENING),
            "quits.ipynb": notebook(CHECKER, starts_a_child(note), "os._exit(1)"),
            "loops.ipynb": notebook(CHECKER, OPENING, "def worth(lane):\n    while True: pass"),
            "essay.pdf": b"%PDF-1.7\n\xff\xfe",
            "cut.ipynb": notebook(CHECKER)[:-9],
            "tour.ipynb": notebook("print(1)"),
            "two/week 3/a.ipynb": notebook(CHECKER, "from mine import opening"),
            "two/week 3/mine.py": OPENING,
            "two/week 3/.ipynb_checkpoints/a.ipynb": notebook(CHECKER),
            "two/b.ipynb": notebook('Checker = print\nChecker("game-ai")', 'its_card = "y5"'),
            "two/tour.ipynb": notebook("print(1)"),
            "nothing/notes.txt": "Sorry",
            ".DS_Store": b"\0",
            "results.csv": "from last time",
        },
    )
    before = sorted(folder.rglob("*"))
    rows = rows_of("mark", folder)
    assert "runs the students' code" in capsys.readouterr().out
    assert {name: f"{row['right']}/{row['of']}" for name, row in rows.items()} == {
        "Zoë": "5/5",
        "real": "1/5",
        "'=1+1": "0/5",
        "raises": "1/5",
        "quits": "0/5",
        "loops": "1/5",
        "essay": "0/0",
        "cut": "0/0",
        "tour": "0/0",
        "two": "2/10",
        "nothing": "0/0",
    }
    assert [rows["Zoë"][key] for key in ("puzzles: beam", "game-ai: tick", "problems")] == ["1", "", ""]
    assert (rows["real"]["problems"], rows["two"]["problems"]) == ("", "")
    assert "tick: Not attempted." in rows["real"]["feedback"]
    assert "every order of taps jams" in rows["'=1+1"]["feedback"]
    assert "worth: It was still running" in rows["loops"]["feedback"]
    for name, words in {
        "raises": "Code cell 2 raised ZeroDivisionError",
        "quits": "Code cell 3 made Python quit",
        "essay": "not a Jupyter notebook",
        "cut": "damaged",
        "tour": "no exercises",
        "nothing": "no notebook",
    }.items():
        assert words in rows[name]["problems"]
    assert sorted(folder.rglob("*")) == before
    assert sys.platform == "win32" or have_ended(note)


def test_a_notebook_that_hangs_is_ended_with_all_that_it_started(tmp_path):
    note = tmp_path / "pids"
    folder = handed_in(tmp_path, {"hangs.ipynb": notebook(CHECKER, starts_a_child(note), "while True: pass")})
    [row] = rows_of("mark", folder, "--seconds=4").values()
    assert row["problems"] == "Code cell 3 was still running at the limit of 4 s."
    assert have_ended(note)


def test_a_notebook_that_simulates_leaves_no_complaint_on_the_teachers_screen(tmp_path):
    simulates = "import playground as pg\npg.simulate(pg.ShamanoRules(), games=2)"
    folder = handed_in(tmp_path, {"ada.ipynb": notebook(CHECKER, simulates, OPENING)})
    command = [sys.executable, "-m", "playground", "mark", folder, "--output", tmp_path / "marks.csv"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert " 1 of 5.\n" in done.stdout


def test_a_notebook_that_hoards_memory_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY", 2**28)
    hoard = "import time\nhoard = b'x' * 2**28\ntime.sleep(600)"
    [row] = rows_of("mark", handed_in(tmp_path, {"hoards.ipynb": notebook(CHECKER, hoard)})).values()
    assert row["problems"] == "Code cell 2 took more than 0.25 GB of memory."


def test_nothing_outlives_a_command_that_is_killed(tmp_path):
    note = tmp_path / "pids"
    folder = handed_in(tmp_path, {"hangs.ipynb": notebook(CHECKER, starts_a_child(note), "while True: pass")})
    command = [sys.executable, "-m", "playground", "mark", folder, "--output", tmp_path / "marks.csv"]
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}, stdout=subprocess.DEVNULL
    ) as process:
        try:
            eventually(lambda: started_by(note))
            pids = started_by(note)
        finally:
            process.kill()
    assert have_ended(note, pids)


def test_a_tournament(tmp_path, capsys):
    later = "import itertools\nn = itertools.count()\n" + FIRST.replace("0]", "0 if next(n) < 150 else 99]")
    folder = handed_in(
        tmp_path,
        {
            "first.py": FIRST.replace("\n", "\r\n").encode("utf-8-sig"),
            "draws.ipynb": notebook("1 / 0", FIRST.replace("moves[0]", "str(moves[-1])")),
            "later.py": later,
            "illegal.py": FIRST.replace("moves[0]", "'play R7 at 9'"),
            "stub.py": FIRST.replace("return moves[0]", "raise NotImplementedError"),
            "typo.py": FIRST.replace(":", ""),
            "photo.png": b"\x89PNG",
        },
    )
    rows = rows_of("tournament", folder, "--games=40", "--clock=60")
    assert "runs the students' code" in capsys.readouterr().out
    ranked = {name: row for name, row in rows.items() if row["place"]}
    assert set(ranked) == {"first", "draws", "(priority)", "(eager)", "(random)"}
    assert all(int(row["games"]) >= 40 and not row["problem"] for row in ranked.values())
    # Each game that counts has one winner among four who are still in.
    assert sum(int(row["games"]) for row in ranked.values()) == 4 * sum(int(r["wins"]) for r in rows.values())
    assert float(rows["first"]["low"]) > float(rows["draws"]["high"])
    for name, words in {
        "later": "raised IndexError",
        "illegal": "not among its moves",
        "stub": "not been written",
        "typo": "SyntaxError",
        "photo": "not a Jupyter notebook",
    }.items():
        assert words in rows[name]["problem"]


def test_a_bot_that_hangs_is_out_and_a_seed_repeats_the_rest(tmp_path):
    hangs = FIRST.replace("return moves[0]", "while True: pass")
    folder = handed_in(tmp_path, {"hangs.py": hangs})
    rows = rows_of("tournament", folder, "--games=8", "--clock=0.5")
    assert rows["hangs"]["problem"] == "The bot was still running at the limit of 0.5 s."
    assert rows == rows_of("tournament", folder, "--games=8", "--clock=0.5")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mark", "missing"], "cannot be read as a folder"),
        (["mark", "."], "is empty"),
        (["mark", ".", "--output=missing/marks.csv"], "cannot be written"),
        (["mark", ".", f"--output={__file__}/marks.csv"], "cannot be written"),
        (["mark", "~nobody-here", "--output=~marks.csv"], "cannot be read as a folder"),
        (["mark", ".", "--seconds=nan"], "--seconds must be"),
        (["mark", ".", "--workers=0"], "--workers must be"),
        (["tournament", ".", "--games=0"], "--games must be"),
    ],
)
def test_slips_are_refused_before_anything_runs(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("opening", [None, 0])
def test_bots_without_chance_get_an_opening_or_else_their_repeats_are_told(tmp_path, opening):
    folder = handed_in(tmp_path, {"first.py": FIRST, "last.py": FIRST.replace("[0]", "[-1]")})
    game = tmp_path / "steps.py"
    game.write_text(STEPS)
    options = [f"--with={game}", "--game=steps", "--games=60", "--seed=5", *["--opening=0"] * (opening == 0)]
    command = [sys.executable, "-m", "playground", "tournament", folder, *options]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        first = next(row for row in csv.DictReader(file) if row["student"] == "first")
    if opening == 0:
        assert int(first["different games"]) < 0.6 * int(first["games"])
        assert f"({first['different games']} different)" in said
    else:
        assert float(first["low"]) < float(first["high"])
        assert int(first["different games"]) > 30
        assert "opened with 4 random moves" in said


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on open files")
def test_a_class_too_large_for_the_open_files_takes_turns(tmp_path):
    folder = handed_in(tmp_path, {f"s{number}.py": FIRST for number in range(30)})
    command = 'ulimit -n 90; "$0" -m playground tournament "$1" --game=noughts-and-crosses --games=3'
    subprocess.run(["sh", "-c", command, sys.executable, folder], cwd=tmp_path, check=True)
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        assert [int(row["games"]) >= 3 for row in csv.DictReader(file)] == [True] * 32
