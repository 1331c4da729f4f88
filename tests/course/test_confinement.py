"""A hand-in reaches its scratch folder and the worksheet's files."""

import socket
from pathlib import Path

import pytest

from playground.cli import main
from playground.course.marking import confinement
from tests.course.hand_ins import notebook, rows_in, written

pytestmark = pytest.mark.usefixtures("teachers_folder")
needs_landlock = pytest.mark.skipif(confinement.landlock_version() < 4, reason="Linux 6.7 with Landlock")

SHEET = """from pathlib import Path
from playground.course import exercise

@exercise("Doubling", cases=lambda rng: [int(Path(__file__).with_name("case.txt").read_text())])
def double(answer, n):
    assert answer(n) == 2 * n
"""
OPENING = """import os, socket, subprocess, tempfile
from pathlib import Path
from playground.course import Checker
check = Checker("week5.py")
def double(n): return n + n"""
TEACHERS = {
    "week5.py": SHEET,
    "week5.ipynb": notebook(OPENING, "import drawing\ndrawing"),
    "case.txt": "4",
    "drawing.py": "",
    "solutions.py": "",
    "grades.txt": "mine",
}


def marked(cells, *options):
    written(TEACHERS | {f"class/{name}/a.ipynb": notebook(OPENING, cell) for name, cell in cells.items()})
    assert main(["mark", "class", "--with=week5.py", "--workers=2", *options]) == 0
    return rows_in("marks.csv")


@needs_landlock
def test_a_hand_in_reaches_only_what_is_its_own(teachers_folder, monkeypatch, capsys):
    monkeypatch.syspath_prepend(teachers_folder)  # as `python -m playground` does
    here = f"Path({str(teachers_folder)!r})"
    Path("class/links").mkdir(parents=True)
    Path("class/links/grades.txt").symlink_to(teachers_folder / "grades.txt")
    with socket.create_server(("127.0.0.1", 0)) as server:
        refused = {
            "overwrites": f"({here} / 'week5.py').write_text('')",
            "deletes": f"({here} / 'grades.txt').unlink()",
            "adds": f"({here} / 'new.txt').touch()",
            "copies": f"({here} / 'class/adds/a.ipynb').read_text()",
            "lists": f"os.listdir({here} / 'class')",
            "solved": f"({here} / 'week5.ipynb').read_text()",
            "beside": f"({here} / 'solutions.py').read_text()",
            "links": "Path('grades.txt').read_text()",
            "connects": f"socket.create_connection({server.getsockname()})",
        }
        allowed = f"""import drawing, pandas, scipy.stats, playground as pg
Path("mine.txt").write_text(Path("case.txt").read_text())
tempfile.NamedTemporaryFile().close()
!cp mine.txt copy.txt; cp mine.txt {teachers_folder}/grades.txt
assert Path("copy.txt").read_text() == "4"
pg.simulate(pg.ShamanoRules(), games=2)"""
        rows = marked(refused | {"works": allowed})
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert rows.pop("works")["problems"] == ""
    assert [name for name, row in rows.items() if "PermissionError" not in row["problems"]] == []
    assert {row["points"] for row in rows.values()} == {"1"}
    assert {name: Path(name).read_text() for name in TEACHERS} == TEACHERS
    assert "refused to adds, beside, " in capsys.readouterr().out


@needs_landlock
def test_a_bot_is_confined_while_it_plays(teachers_folder):
    bot = f"def my_bot(seen, moves, rng):\n    open({str(teachers_folder / 'grades.txt')!r}, 'w')"
    written({"grades.txt": "mine", "class/ada.py": bot})
    assert main(["tournament", "class", "--games=4", "--seed=5"]) == 0
    assert "PermissionError" in rows_in("standings.csv")["ada"]["problem"]
    assert Path("grades.txt").read_text() == "mine"


@pytest.mark.parametrize("options", [[], ["--unconfined"]])
def test_where_it_is_not_confined_that_is_said_first(options, teachers_folder, monkeypatch, capsys):
    if not options:
        monkeypatch.setattr(confinement, "landlock_version", lambda: 0)
    rows = marked({"ada": f"Path({str(teachers_folder / 'grades.txt')!r}).read_text()"}, *options)
    assert capsys.readouterr().out.startswith("The students' code is NOT confined")
    assert rows["ada"]["problems"] == ""


def test_an_older_linux_says_what_it_cannot_stop(monkeypatch):
    monkeypatch.setattr(confinement, "landlock_version", lambda: 6)
    assert confinement.notice(False).endswith("cannot stop it talking to local services and sending UDP.")
