"""Copying out the course, and a worksheet to start from."""

import copy
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from playground.core.errors import quoted
from playground.course.checking.cells import defined_by, lines_of, statements
from playground.course.checking.worksheet import module_of_topic
from playground.runtime import files

# Putting solutions into a notebook, so that its text is kept only once.
#
# A solutions file is Python in sections. `# %% NAME` starts a solution, and `# %% NAME, wrong: WORDS` a
# typical wrong answer, which the check must reject with those words.

HEADING = re.compile(r"^# %% (\w+)(?:, wrong: (.+))?\n", re.MULTILINE)


class Section(NamedTuple):
    name: str
    rejected_with: str | None
    code: str


def sections(text: str) -> list[Section]:
    _, *parts = HEADING.split(text)
    return [Section(parts[n], parts[n + 1], parts[n + 2].strip()) for n in range(0, len(parts), 3)]


def solved(notebook: dict[str, Any], solutions: str) -> dict[str, Any]:
    """A copy of the notebook, with each solution in the place of the first definition of its name."""
    notebook = copy.deepcopy(notebook)
    for name, rejected_with, code in sections(solutions):
        if rejected_with is None:
            put(notebook, name, code)
    return notebook


def put(notebook: dict[str, Any], name: str, code: str) -> None:
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        for statement in statements(source) if cell["cell_type"] == "code" else []:
            if defined_by(statement) == name:
                lines = source.split("\n")
                lines[lines_of(statement)] = [code]
                cell["source"] = "\n".join(lines)
                return
    raise ValueError(f"No cell of the notebook defines {name}.")


NOTEBOOKS, SOLUTIONS = files.shipped("notebooks"), files.shipped("solutions")
EXAMPLE = SOLUTIONS / "example"


def hand_out(folder: Path, with_solutions: bool) -> Iterator[tuple[Path, bool]]:
    """Each notebook's place, and whether it was written: a file that is there is somebody's work."""
    for source in sorted(NOTEBOOKS.glob("*.ipynb")):
        yield _write_new(folder / source.name, source.read_text(encoding="utf-8"))
        if with_solutions and (SOLUTIONS / f"{source.stem}.py").exists():
            yield _write_new(folder / "solved" / source.name, _solved_text(source))


def start_worksheet(name: Path, like: str | None) -> tuple[Path, Path]:
    """Write exercises and their solved notebook: the example's, or those of a notebook of the course."""
    stem = re.sub(r"(?i)\.(py|ipynb)$", "", name.name)
    if not re.fullmatch(r"\w[\w -]*", stem):
        raise ValueError(
            f"Name a worksheet with letters, digits and hyphens, as in week3, not {quoted(stem)}."
        )
    paths = name.with_name(f"{stem}.py"), name.with_name(f"{stem}.ipynb")
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise ValueError(f"{files.named(taken[0])} is there already. Choose another name.")
    if like is None:
        exercises = EXAMPLE / "worksheet.py"
        notebook = (EXAMPLE / "worksheet.ipynb").read_text(encoding="utf-8")
    else:
        exercises = Path(str(module_of_topic(like).__file__))
        notebook = _solved_text(next(NOTEBOOKS.glob(f"[0-9][0-9]-{like}.ipynb")))
    old, new = (json.dumps(f'Checker("{topic}"')[1:-1] for topic in (like or "worksheet.py", paths[0].name))
    _write_new(paths[0], exercises.read_text(encoding="utf-8"))
    _write_new(paths[1], notebook.replace(old, new))
    return paths


def notebook_text(notebook: dict[str, Any]) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _solved_text(source: Path) -> str:
    solutions = (SOLUTIONS / f"{source.stem}.py").read_text(encoding="utf-8")
    return notebook_text(solved(json.loads(source.read_bytes()), solutions))


def _write_new(path: Path, text: str) -> tuple[Path, bool]:
    if os.path.lexists(path):
        return path, False
    files.make_folder(path.parent)
    files.write_whole(path, text)
    return path, True
