"""Copying out the course, and a worksheet to start from."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playground.core import files
from playground.core.errors import quoted
from playground.course.solutions import solved
from playground.course.topics import module_of_topic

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


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"The folder {files.named(folder)} cannot be made: {error.strerror}.") from error


def copy_files(sources: dict[Path, Path], folder: Path) -> None:
    """Put each at its place in the folder."""
    for place, source in sources.items():
        make_folder((folder / place).parent)
        try:
            shutil.copyfile(source, folder / place)
        except OSError as error:
            raise ValueError(f"{files.named(source)} cannot be copied: {error.strerror or error}.") from error


def _solved_text(source: Path) -> str:
    solutions = (SOLUTIONS / f"{source.stem}.py").read_text(encoding="utf-8")
    return notebook_text(solved(json.loads(source.read_bytes()), solutions))


def _write_new(path: Path, text: str) -> tuple[Path, bool]:
    if os.path.lexists(path):
        return path, False
    make_folder(path.parent)
    files.write_whole(path, text)
    return path, True
