"""Copying out the course."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from playground.core import files
from playground.course.solutions import solved

NOTEBOOKS, SOLUTIONS = files.shipped("notebooks"), files.shipped("solutions")


def hand_out(folder: Path, with_solutions: bool) -> Iterator[tuple[Path, bool]]:
    """Each notebook's place, and whether it was written: a file that is there is somebody's work."""
    for source in sorted(NOTEBOOKS.glob("*.ipynb")):
        text = source.read_text(encoding="utf-8")
        yield _write_new(folder / source.name, text)
        if with_solutions and (solutions := SOLUTIONS / f"{source.stem}.py").exists():
            notebook = solved(json.loads(text), solutions.read_text(encoding="utf-8"))
            text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
            yield _write_new(folder / "solved" / source.name, text)


def _write_new(path: Path, text: str) -> tuple[Path, bool]:
    if os.path.lexists(path):
        return path, False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(
            f"The folder {files.named(path.parent)} cannot be made: {error.strerror}."
        ) from error
    files.write_whole(path, text)
    return path, True
