"""What might be part of a solution goes or is asked about, and the students' copy has all that it needs."""

import ast
import json
from pathlib import Path

import pytest

from playground.cli import main
from playground.course.checking.cells import code_cells, defined_by, statements
from playground.course.checking.worksheet import exercises_of, topics
from playground.course.handout.blanking import Findings, blanked
from playground.course.handout.notebooks import solved
from tests.course.hand_ins import written

ROOT = Path(__file__).parents[2]
STUB = "def f(n):\n    raise NotImplementedError"


def notebook_of(*cells):
    """A cell that starts with "md:" is Markdown."""
    kinds = ["markdown" if cell.startswith("md:") else "code" for cell in cells]
    sources = [cell.removeprefix("md:") for cell in cells]
    return {"cells": [{"cell_type": kind, "source": text} for kind, text in zip(kinds, sources, strict=True)]}


def taken_out(*cells):
    findings = Findings()
    blank = blanked(notebook_of(*cells), ["f", "order"], findings)
    return ["".join(cell["source"]) for cell in blank["cells"]], findings


@pytest.mark.parametrize(
    ("cell", "blank"),
    [
        (
            'if check.passed("g"):\n    def f(n):\n        return 7\n    order = 7\n    display(check(f))',
            'if check.passed("g"):\n    def f(n):\n        raise NotImplementedError\n    order = ...\n'
            "    display(check(f))",
        ),
        ('if check.passed("g"):\n    order.append(7)', 'if check.passed("g"):\n    pass'),
        (
            "try:\n    import a\nexcept E:\n    def f(n): 7",
            "try:\n    import a\nexcept E:\n    def f(n):\n        raise NotImplementedError",
        ),
        (
            "order = []\n# Seven is first.\norder.append(7)\ncheck(order=order)",
            "order = ...\ncheck(order=order)",
        ),
        ("order = {}\norder[1] = 7\norder |= {2: 7}\norder = sorted(order)[7]", "order = ..."),
        ("order = []\nfor n in range(7):\n    heappush(order, n)\n    # Seven.", "order = ..."),
        (
            "order = []\nfill(order, 7)\ncheck(order=order)\ndraw(order)",
            "order = ...\ncheck(order=order)\ndraw(order)",
        ),
        ("if 7 > 6:\n    order = 1\nelse:\n    order = 2", "order = ..."),
        ("order, rest = 7, 8\nassert order == 7", "order = ..."),
        ("check(order=[7])", "check(order=...)"),
        ("from mine import order", "order = ..."),
        (
            "def f(n):\n    return 7\nt = %timeit -o f(3)\nnames = !ls\nf?",
            f"{STUB}\nt = %timeit -o f(3)\nnames = !ls\nf?",
        ),
        ("%%time\ndef f(n):\n    return (7\n% n)", f"%%time\n{STUB}"),
        ("%time order = solve(7)", "order = ..."),
        ("async def f(n):\r\n    return 7\r\n\r\n    # Seven.", f"async {STUB}"),
        ("class f:\n    g = lambda s: 7", "class f:\n    g = ..."),
        (
            "# Counts.\ndef g(n): return h(n)\n\ndef h(n):\n    return g(7)\n\ndef f(n):\n    return g(n)",
            STUB,
        ),
        ("total = 0\nfor n in range(7):\n    total += n\norder = total", "order = ..."),
        ("a = 1\nprint(a)\na = 7\norder = a", "a = 1\nprint(a)\norder = ..."),
        ("import os\n# GIVEN\ng = 1\ndef f(n):\n    return os, g", f"import os\n# GIVEN\ng = 1\n{STUB}"),
        ("g = 1\ndef f(n):\n    return g\nprint(g)", f"g = 1\n{STUB}\nprint(g)"),
        ("# BEGIN_SOLUTION\ng = 7\n#end-solution", "# Your code here."),
        ("md:**Answer:** <!-- BEGIN SOLUTION -->7<!-- END SOLUTION -->.", "**Answer:** *Your answer here.*."),
        ("md:> <!-- BEGIN SOLUTION -->\n> 7\n> <!--END_SOLUTION-->\n\nOn", "> *Your answer here.*\n\nOn"),
        ("md:## Solution concepts\n# Your answer", "## Solution concepts\n# Your answer"),
        ('me = "Zoë"\nChecker(student=me, topic="a.py")', 'me = ""\nChecker(student=me, topic="a.py")'),
        ('é = Checker(Path("a.py"), "Zoë")', 'é = Checker(Path("a.py"), "")'),
    ],
)
def test_what_might_be_part_of_a_solution_goes(cell, blank):
    sources, findings = taken_out(cell)
    assert (sources, findings.doubts) == ([blank], [])


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["def f(n): return g(n)", "def g(n): return 7"], "has g, which only answers use"),
        (["md:Use `g`.", "g = 7\norder = g"], "has g, which only answers use"),
        (["order = []", "def visit(n):\n    order.append(n)"], "has visit, which builds order"),
        (["order = []", "same = order\nsame.append(7)"], "builds order as same"),
        (["order, cost = 7, 8", "print(cost)"], "needs cost"),
        (["", "order = 7; check(order=order)"], "a line of its own"),
        (["", "order = 7\nif"], "cannot be read as Python, and names order"),
        (["", "# def f(n):\n#     return 7"], "has f in a comment"),
        (["", "a = [\n    # BEGIN SOLUTION\n    7,\n    # END SOLUTION\n]"], "no longer Python"),
        (["", "# BEGIN SOLUTON\na = 7\n# END SOLUTON"], "'# BEGIN SOLUTON', which is no mark"),
        (["", "# Start of solution\na = 7"], "no mark"),
        (["", "a = 7  # SOLUTION"], "no mark"),
        (["", "a = (  # begin solution here\n7)"], "no mark"),
        (["", "### BEGIN HIDDEN TESTS\nassert g(1) == 7"], "no mark"),
        (["", "md:<!-- Answer: 7 -->"], "no mark"),
        (["", "md:<!- BEGIN SOLUTION -> 7"], "no mark"),
    ],
)
def test_what_cannot_be_decided_is_asked_about_by_its_cell(cells, words):
    doubt = taken_out(*cells)[1].doubts[0]
    assert doubt.startswith("Cell 2 ")
    assert words in doubt


def test_what_was_decided_without_a_mark_is_told():
    assert taken_out("g, h = 1, 2\nprint(g)", "k = 3\norder = [g]\norder.append(k)")[1].remarks == [
        "Cell 2: took out the steps that build order.",
        "Cell 1: kept g and h, which answers use, but other code too.",
        "Cell 2: took out k, which only answers use.",
    ]


def test_a_pasted_picture_goes_with_its_solution():
    source = notebook_of(
        "md:![](attachment:the%20maze.png) <!-- BEGIN SOLUTION -->![](attachment:a.png)<!-- END SOLUTION -->"
    )
    source["cells"][0]["attachments"] = {"the maze.png": {"image/png": "a"}, "a.png": {"image/png": "b"}}
    assert list(blanked(source, [])["cells"][0]["attachments"]) == ["the maze.png"]


@pytest.mark.parametrize("topic", topics())
def test_a_solved_notebook_of_the_course_loses_its_answers_and_nothing_else(topic):
    [path] = ROOT.glob(f"notebooks/*-{topic}.ipynb")
    original, names, findings = json.loads(path.read_bytes()), exercises_of(topic), Findings()
    answers = (ROOT / "solutions" / f"{path.stem}.py").read_text(encoding="utf-8")
    blank = blanked(solved(original, answers), names, findings)

    def others(notebook):
        code = [each for cell in code_cells(notebook) for each in statements(cell)]
        return [defined_by(each) if defined_by(each) in names else ast.dump(each) for each in code]

    assert findings.doubts == []
    assert others(blank) == others(original)


SHEET = """from pathlib import Path
from playground.course import exercise
from mazes import sizes

@exercise("Doubling", cases=lambda rng: sizes.read())
def double(answer, n):
    assert answer(n) == 2 * n + int(Path(__file__).with_name(f"extra{n}.txt").read_text())
"""
OPENING = "from playground.course import Checker\ncheck = Checker('week5.py')"
DOUBLE = "def double(n):\n    return n + n\ncheck(double)"
BESIDE = {
    "week5.py": SHEET,
    "mazes/__init__.py": "",
    "mazes/sizes.py": "from . import disk\ndef read(): return [int(disk.PLACE.read_text())]",
    "mazes/disk.py": "from pathlib import Path\nPLACE = Path(__file__).parent / 'data' / 'size.txt'",
    "mazes/data/size.txt": "1",
    "extra1.txt": "0",
    "drawing.py": "",
    "words.csv": "",
    "img/a maze.png": b"\x89PNG\r\n",
    "logo.svg": "",
}
PRIVATE = [
    "mazes/solver.py",
    "mazes/data/ways.txt",
    "img/way.png",
    "mine.csv",
    "back/ada.html",
    "week4.ipynb",
]


def hand_out(*cells):
    written(BESIDE | dict.fromkeys(PRIVATE, "") | {"week5.ipynb": json.dumps(notebook_of(OPENING, *cells))})
    return main(["handout", "week5.ipynb"])


@pytest.mark.usefixtures("teachers_folder")
def test_the_copy_has_what_it_imports_names_and_shows_and_no_more():
    text = (
        'md:![](img/a%20maze.png) <img src="logo.svg"> [Last](week4.ipynb) [Up](#top) `![](none.png)`\n\n'
        "<!-- BEGIN SOLUTION -->![](img/way.png)<!-- END SOLUTION -->"
    )
    code = "import drawing\nway = 'back'\nopen('words.csv').close()\nopen('mine.csv', 'w').close()"
    assert hand_out(text, code, DOUBLE) == 0
    copied = {path.relative_to("handout").as_posix() for path in Path("handout").rglob("*") if path.is_file()}
    assert copied == {"week5.ipynb", *BESIDE}
    assert Path("handout/img/a maze.png").read_bytes() == BESIDE["img/a maze.png"]
    assert main(["handout", "week5.ipynb"]) == 0


@pytest.mark.usefixtures("teachers_folder")
@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("md:![](../maze.png)", "Cell 2 shows '../maze.png', which is not in the notebook's folder"),
        ("open('WORDS.CSV'.lower())", "A file is missing from the copy"),
        ("import week5_solved\nweek5_solved", "which defines double"),
        ("Checker('puzzles')", "Checkers for two worksheets"),
    ],
)
def test_a_copy_that_would_fail_or_tell_is_not_written(cell, words, capsys):
    written({"week5_solved.py": DOUBLE.partition("\ncheck")[0]})
    assert hand_out(cell, DOUBLE) == 2
    assert words in capsys.readouterr().err
    assert not Path("handout").exists()
