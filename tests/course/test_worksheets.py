"""A teacher's own worksheet: started, checked, handed out, marked and given back."""

import json
import re
from pathlib import Path

import pytest

from playground.cli import main
from playground.course import Checker, exercise
from playground.course.checking.cells import code_cells
from playground.course.checking.checker_calls import topic_in
from playground.course.checking.exercise import CheckResult
from playground.course.checking.judging import judge_answer
from playground.course.checking.worksheet import exercises_of
from playground.course.handout.blanking import blanked
from playground.course.marking.marking import Answer, Marks
from playground.course.marking.reports import page
from playground.course.marking.submissions import Submission
from playground.course.pictures import CasePicture
from tests.course.hand_ins import notebook, rows_in, zipped

DOUBLE = "def double(n):\n    return 0 if n == 0 else double(n - 1) + 2\ncheck(double)"


@pytest.fixture(autouse=True)
def week3(teachers_folder):
    assert main(["worksheet", "week3"]) == 0


def opening(student=""):
    return f"from playground.course import Checker\ncheck = Checker('week3.py', student={student!r})"


def test_the_example_is_proved_and_handed_out_without_its_solutions(capsys):
    assert main(["handout", "week3.ipynb"]) == 0
    assert "solved notebook gets 6 of 6.\nThe students' copy gets 0 of 6.\n" in capsys.readouterr().out
    assert sorted(path.name for path in Path("handout").iterdir()) == ["week3.ipynb", "week3.py"]
    text = Path("handout/week3.ipynb").read_text(encoding="utf-8")
    assert [secret for secret in ("n + n", "popleft", "17", "Teacher", "SOLUTION") if secret in text] == []


def test_a_worksheet_that_fails_the_proof_is_not_handed_out(capsys):
    with Path("week3.py").open("a") as file:
        file.write('\n@exercise("Asks nothing", cases=lambda rng: [])\ndef lax(answer, case): ...\n')
    Path("week3.ipynb").write_text(notebook(opening(), "def double(n): return n", "def lax(): return 1"))
    assert main(["handout", "week3.ipynb"]) == 2
    said = capsys.readouterr().err
    assert "In the solved notebook, double is not right. It should be 2." in said
    assert "In the students' copy, lax is right already." in said
    assert not Path("handout").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["worksheet", "week3.py"], "is there already"),
        (["worksheet", "week4", "--like=puzles"], "Did you mean 'puzzles'"),
        (["handout", "week3.ipynb", "--output=."], "holds your own files"),
        (["handout", "week3.ipynb", "--output=mine"], "is there already"),
        (["handout", "week3.py"], "not a Jupyter notebook"),
        (["mark", "week3.py"], "not a zip"),
        (["tournament", ".", "--game=shaman"], "Did you mean 'shamano'"),
    ],
)
def test_slips_are_refused(arguments, words, capsys):
    Path("mine").mkdir()
    Path("mine/week3.ipynb").write_text(notebook())
    assert main(arguments) == 2
    assert words in capsys.readouterr().err


def test_a_notebook_of_the_course_is_a_worksheet_like_any_other():
    assert main(["worksheet", "week4", "--like=puzzles"]) == 0
    assert topic_in(code_cells(json.loads(Path("week4.ipynb").read_bytes()))) == "week4.py"
    check = Checker("week4.py")
    assert check(opening="tap 2 2")
    assert list(check.worksheet.exercises) == list(exercises_of("puzzles"))


@pytest.mark.parametrize(
    ("solved", "blank"),
    [
        ("%time 1\nf = [\n 1]\nf = f(2)", "%time 1\nf = ...\nf = f(2)"),
        ("@cache\ndef f(é): return 1", "@cache\ndef f(é):\n    raise NotImplementedError"),
        (
            "def f(\n n):\n  # Add.\n  return 1\n  # Done.\ng = 1",
            "def f(\n n):\n  raise NotImplementedError\ng = 1",
        ),
        (
            "class f:\n a = 1\n def b(s):\n  'Doc'\n  s.c()",
            "class f:\n a = 1\n def b(s):\n  'Doc'\n  raise NotImplementedError",
        ),
        ("### BEGIN SOLUTION\ng = 1\nf = g\n### END SOLUTION\ncheck(f=f)", "f = ...\ncheck(f=f)"),
        ("# BEGIN SOLUTION\ng = 1\n# END SOLUTION", "# Your code here."),
    ],
)
def test_what_is_taken_out(solved, blank):
    source = json.loads(notebook(solved))
    source["cells"][0]["outputs"] = ["the answer"]
    [cell] = blanked(source, ["f"])["cells"]
    assert ("".join(cell["source"]), cell["outputs"]) == (blank, [])


def test_a_solution_that_does_not_end_is_refused():
    with pytest.raises(ValueError, match="Cell 2 has BEGIN SOLUTION without END"):
        blanked(json.loads(notebook("", "# BEGIN SOLUTION\nf = 1")), ["f"])


@pytest.mark.parametrize(
    "code",
    [
        'Checker(student="A", topic="week3.py")',
        'sheet = "week3.py"\ncheck = course.Checker(sheet)',
        'week = 3\nChecker(\n    # Do not edit.\n    Path.cwd() / f"week{week}.py"\n)',
        'from playground.course import Checker as C\nC(os.path.join(here, "week3" + ".py"))',
        """'Checker("week2.py")'\nt = %timeit -o f(3)\nprint("#"); Checker("week3.py")""",
        'Checker("week3.py")\nif',
    ],
)
def test_a_checker_is_found_however_it_is_written(code):
    assert topic_in([code]) == "week3.py"


def test_a_checker_whose_exercises_cannot_be_told_is_not_said_to_be_missing():
    with pytest.raises(ValueError, match="does not name the exercises in quotes"):
        topic_in(["Checker(input())"])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ('@exercise("Again")\ndef double(answer, n): ...', r"defines double again.* judge at line 12"),
        ("def double(n): return 2 * n", "defines double again"),
        ('a, b = (exercise(title)(lambda answer, n: None) for title in "ab")', "Two exercises have a judge"),
    ],
)
def test_a_judge_is_not_replaced_in_silence(more, words, capsys):
    Path("week3.py").write_text(f"{Path('week3.py').read_text()}\n{more}\n")
    with pytest.raises(ValueError, match=words):
        Checker("week3.py")
    assert main(["mark", "week3.ipynb", "--with=week3.py"]) == 2
    assert re.search(words, capsys.readouterr().err)


def test_a_checker_follows_edits_of_its_file():
    assert Checker("week3.py")(double=lambda n: 2 * n)
    Path("week3.py").write_text(Path("week3.py").read_text().replace("2 * n", "3 * n"))
    assert not Checker("week3.py")(double=lambda n: 2 * n)


def test_a_personal_question_follows_from_the_name_alone():
    def question(student):
        return repr(Checker("week3.py", student=student)(my_cost=...))

    assert question("Zoë Müller") == question(" MULLER, zoe") != question("Ada Lovelace")
    assert "Put your full name" in question("")


def test_a_judge_that_returns_false_fails_the_answer():
    @exercise("Sorting", cases=lambda rng: [[2, 1]])
    def ordered(answer, items):
        return answer(items) == [1, 2]

    assert judge_answer(ordered, sorted)
    assert repr(judge_answer(ordered, list)).endswith("It fails on this case.\nThe case\n[2, 1]")


def test_marking_hand_ins_as_they_really_come(capsys):
    old_cells = [{"cell_type": "code", "input": cell} for cell in (opening(), DOUBLE)]
    asks = "while True:\n    try: input()\n    except: pass"
    magics = "%matplotlib inline\n%pip install absent_package\nimport absent_package as a\na.b()\n"
    Path("submissions.zip").write_bytes(
        zipped(
            {
                "teacherthe_LATE_11_90001_week3 (1).ipynb": notebook(opening()),
                "teacherthe_LATE_11_90002_week3.ipynb.txt": Path("week3.ipynb").read_bytes(),
                "copies_12_90003_a.ipynb": notebook(opening("The Teacher"), "my_cost = 17"),
                "asks_13_90004_a.ipynb": notebook(opening(), f"{DOUBLE}\n{asks}"),
                "quits_18_90010_a.ipynb": notebook(
                    opening(), DOUBLE, "import os\ndouble = 1", *["os._exit(1)"] * 2
                ),
                "reuses_14_90005_a.ipynb": notebook(opening(), magics + DOUBLE, "double = double(4)"),
                "old_15_90006_a.ipynb": json.dumps({"nbformat": 3, "worksheets": [{"cells": old_cells}]}),
                "edits_16_90007_a.ipynb": notebook(opening(), "def fewest_steps(maze): return '<i>'"),
                "edits_16_90008_week3.py": Path("week3.py").read_text().replace("raise Wrong", "Wrong"),
                "other_17_90009_a.ipynb": notebook("Checker('week2.py')"),
            }
        )
    )
    Path("marks.csv").write_text("student;points\nasks;my own mark\n")
    assert main(["mark", "submissions.zip", "--with=week3.py", "--feedback=back", "--workers=2"]) == 0
    rows, said = rows_in("marks.csv"), capsys.readouterr().out
    assert {name: (row["id"], row["late"], row["points"], row["right"]) for name, row in rows.items()} == {
        "teacherthe": ("11", "yes", "6", "3"),
        "copies": ("12", "", "0", "0"),
        "asks": ("13", "", "1", "1"),
        "quits": ("18", "", "1", "1"),
        "reuses": ("14", "", "1", "1"),
        "old": ("15", "", "1", "1"),
        "edits": ("16", "", "0", "0"),
        "other": ("17", "", "0", "0"),
    }
    for name, words in {
        "teacherthe": "the better counts, which is week3.ipynb.txt; week3 (1).ipynb gets 0.",
        "copies": "a classmate's name",
        "asks": "Code cell 2 kept waiting for input().",
        "other": "'week2.py', which was not given with --with",
    }.items():
        assert words in rows[name]["problems"]
    assert said.partition("hardest:\n")[2].startswith(" 14% right")
    assert "marks.earlier-1.csv" in said
    assert "my own mark" in Path("marks.earlier-1.csv").read_text()
    assert len(list(Path("back").iterdir())) == len(rows)
    feedback = Path("back/edits_16_90007_feedback.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;" in feedback
    assert feedback.count("<rect") == 2
    assert 'viewBox="0 0 61 31"' in feedback


def test_a_page_has_no_markup_of_a_students():
    drawn = '<svg onload="a()"><script>a()</script></svg><img src="other.png"><b style="background:url(x)">'
    verdict = CheckResult("wrong", "", "<script>", pictures=[CasePicture(drawn, "")], printed="<script>")
    marks = Marks([Answer("week3", exercises_of("puzzles")["beam"], verdict)], ["<script>"])
    text = page(Submission("<script>"), marks)
    assert [part for part in ("<script", "onload", "other.png", "url(") if part in text] == []


def test_a_tournament_at_a_game_of_ones_own(own_games):
    Path("week4.py").write_text(
        "from playground.examples.noughts_and_crosses import NoughtsAndCrosses\n"
        "class Mine(NoughtsAndCrosses):\n    opponent = 'random'"
    )
    Path("bots.zip").write_bytes(zipped({"a_11_90001_a.py": "def my_bot(seen, moves, rng): return moves[0]"}))
    assert main(["tournament", "bots.zip", "--with=week4.py", "--game=mine", "--games=20", "--seed=1"]) == 0
    rows = rows_in("standings.csv")
    assert {name: row["games"] for name, row in rows.items()} == {"a": "20", "(random)": "20"}
    assert sum(float(row["score"]) for row in rows.values()) == pytest.approx(1)
