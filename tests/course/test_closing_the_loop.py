"""From a worksheet with part marks, hidden cases and written answers, to a gradebook and feedback."""

import csv
import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

import playground as pg
from playground.app.static_site.notebooks.selection import selected
from playground.course import Wrong, exercise
from playground.course.checking.judging import judge_answer
from playground.course.handout.hidden_cases import without_hidden_cases
from playground.course.handout.notebooks import NOTEBOOKS, hand_out
from playground.course.marking.written import written_answers
from playground.examples import NoughtsAndCrosses
from tests.course.test_gradebook import CANVAS
from tests.course.test_handout import notebook_of

WORKSHEET = """\
from pathlib import Path

from playground.course import Wrong, exercise

# The last is 977.
TRICKY = [-971]
TRICKY.append(-977)


def tricky(rng):
    return [*TRICKY[:1], int(Path(__file__).with_name("tricky.txt").read_text())]


@exercise(
    "Doubling",
    cases=lambda rng: [0, 1],
    hidden=tricky,  # such as -971
    partial=True,
    points=4,
)
def double(answer, n):
    if answer(n) != 2 * n:
        raise Wrong(f"It should be {2 * n}.")
"""
CELLS = [
    'from playground.course import Checker\n\ncheck = Checker("week3.py")',
    "def double(n):\n    return n + n\n\n\ncheck(double)",
    "md:Why does it work?\n\n<!-- BEGIN SOLUTION -->\nBy algebra.\n<!-- END SOLUTION -->",
    "import playground as pg\n\npg.CarJam(seed=7)",
]


def command(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "playground", *arguments], cwd=folder, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def handed_out(folder):
    """Writes the teacher's files, and gives the students' notebook."""
    (folder / "week3.py").write_text(WORKSHEET)
    (folder / "tricky.txt").write_text("983")
    notebook = notebook_of(*CELLS) | {"metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    for cell in notebook["cells"]:
        cell |= {"metadata": {}} | (
            {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
        )
    (folder / "week3.ipynb").write_text(json.dumps(notebook))
    status, said = command(folder, "handout", "week3.ipynb")
    assert status == 0, said
    return json.loads((folder / "handout" / "week3.ipynb").read_bytes())


def marked(folder, hand_ins):
    """The gradebook, and the pages of feedback by name."""
    with ZipFile(folder / "submissions.zip", "w") as archive:
        for name, content in hand_ins.items():
            archive.writestr(name, content)
    (folder / "export.csv").write_text(CANVAS.format("", ""), encoding="utf-8")
    options = ["--with", "week3.py", "--gradebook", "export.csv", "--column", "Week 3", "--feedback", "back"]
    status, said = command(folder, "mark", "submissions.zip", *options)
    assert status == 0, said
    with ZipFile(folder / "back.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    return (folder / "export-marked.csv").read_text(encoding="utf-8"), pages


def test_from_the_hand_out_to_the_gradebook(tmp_path):
    blank = handed_out(tmp_path)
    given = {path.name: path.read_text() for path in (tmp_path / "handout").iterdir()}
    assert sorted(given) == ["week3.ipynb", "week3.py"]
    assert not [word for word in ("97", "tricky", "hidden", "algebra") if word in str(given).lower()]

    def answered(code, words):
        text = json.dumps(blank).replace("raise NotImplementedError", code)
        return text.replace("*Your answer here.*", words)

    gradebook, pages = marked(
        tmp_path,
        {
            "nunezada_4711_88213_week3.ipynb": answered("return 2 * n", "It <b>adds</b> up."),
            "bellben_LATE_4712_88214_week3-1.ipynb": answered("print(n); return abs(2 * n)", ""),
        },
    )
    assert gradebook == CANVAS.format("10.00", "7.50")
    ben, ada = pages["bellben_4712_88214_feedback.html"], pages["nunezada_4711_88213_feedback.html"]
    assert "It passes 3 of 4 cases. It fails on a hidden case." in ben
    assert not [word for word in ("971", "1942") if word in ben + (tmp_path / "marks.csv").read_text()]
    answers = (tmp_path / "marks-answers.html").read_text()
    assert all(
        "It &lt;b&gt;adds&lt;/b&gt; up." in page and "Why does it work?" in page for page in (ada, answers)
    )
    assert "No answer from bellben" in answers

    status, said = command(
        tmp_path, "mark", "submissions.zip", "--with", "week3.py", "--feedback", "submissions"
    )
    assert (status, "is no feedback" in said) == (2, True)

    assert sorted(selected(tmp_path / "handout")) == ["week3.ipynb", "week3.py"]
    with pytest.raises(ValueError, match="A site is public"):
        selected(tmp_path)
    status, said = command(tmp_path, "site", "out", "--with", "week3.py")
    assert (status, "has hidden cases" in said) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [
        '"A", hidden=lambda rng: [7], points=(2)',
        '("A"), points=2, hidden=lambda rng: [7]',
        '"é", points=2,\n    # Seven: 7\n    hidden=lambda rng: [\n        7,  # 7\n    ],  # 7\n',
    ],
)
def test_hidden_cases_go_however_they_are_laid_out(arguments):
    source = without_hidden_cases(f"@exercise({arguments})\ndef f(answer, case): ...\n")
    names = {"exercise": exercise}
    exec(source, names)
    assert (names["f"].hidden, names["f"].points, "7" in source) == (None, 2, False)


def test_hidden_cases_that_are_a_slice_of_what_students_get_are_refused():
    source = (
        "ALL = [1, 7]\n@exercise('A', cases=lambda r: ALL[:1], hidden=lambda r: ALL[1:])\ndef f(a, c): ...\n"
    )
    with pytest.raises(ValueError, match="taken from ALL"):
        without_hidden_cases(source)


def test_part_marks_go_by_the_share_of_cases_and_an_endless_answer_is_not_tried_on_all():
    @exercise("A", cases=lambda rng: range(200), partial=True, seconds=0.05)
    def same(answer, n):
        if answer(n) != n:
            raise Wrong("No.")

    tried = []

    def endless(n):
        tried.append(n)
        while n >= 50:
            pass
        return n

    def unwritten(n):
        raise NotImplementedError

    assert [judge_answer(same, each).share for each in (abs, lambda n: n % 20, endless)] == [1, 0.1, 0.25]
    assert len(tried) == 53
    assert judge_answer(same, unwritten).state == "to do"


@pytest.mark.parametrize(
    "cells",
    [
        ["md:Why?\nBecause.\nBe brief.", "1", "md:**Answer:** So."],
        ["md:Why?\n*Your answer here.*\nBe brief.", "md:Because.", "1", "md:So."],
        ["0", "md:Because.", "1", "2", "md:**Answer:** *Your answer here.* So."],
    ],
)
def test_a_written_answer_is_found_wherever_a_student_puts_it(cells):
    blank = notebook_of("md:Why?\n*Your answer here.*\nBe brief.", "1", "md:**Answer:** *Your answer here.*")
    assert [text for _, text in written_answers(blank, notebook_of(*cells))] == ["Because.", "So."]


def test_the_course_is_published_and_its_solved_copies_are_refused(tmp_path):
    list(hand_out(tmp_path, with_solutions=False))
    (tmp_path / "marks.csv").write_text("private")
    assert list(selected(tmp_path)) == sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
    list(hand_out(tmp_path, with_solutions=True))
    for path in (tmp_path / "solved").iterdir():
        (alone := tmp_path / path.stem).mkdir()
        path.rename(alone / path.name)
        with pytest.raises(ValueError, match="has an answer to the exercise"):
            selected(alone)


def test_a_tournament_keeps_its_games_and_says_who_beat_whom(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Ada.py").write_text("def my_bot(seen, moves, rng):\n    return moves[0]\n")
    status, said = command(
        tmp_path, "tournament", "in", "--game", "noughts-and-crosses", "--games", "8", "--seed", "1"
    )
    assert status == 0, said
    table = list(
        csv.DictReader((tmp_path / "standings-head-to-head.csv").read_text(encoding="utf-8-sig").splitlines())
    )
    with ZipFile(tmp_path / "standings-games.zip") as archive:
        archive.extractall(tmp_path / "games")
    ahead = []
    for row in csv.DictReader(
        (tmp_path / "games" / "games.csv").read_text(encoding="utf-8-sig").splitlines()
    ):
        game, seats = pg.load(tmp_path / "games" / row["file"]), [row["seat 0"], row["seat 1"]]
        assert (type(game), game.over) == (NoughtsAndCrosses, True)
        if sorted(seats) == ["(alphabeta)", "Ada"]:
            ahead.append(game.position.winner == seats.index("(alphabeta)"))
    [row] = [row for row in table if row["ahead of"] == "(alphabeta)"]
    assert row["Ada"] == f"{sum(ahead)} of {len(ahead)}"
