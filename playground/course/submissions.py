"""What students hand in: a folder with a file, or a folder of files, for each."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from playground.core import files

MAX_FILE = 200 * 2**20
"""Saved with its dashboards, a notebook takes over 10 MB."""

CLUTTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Submission:
    student: str
    path: Path

    def files(self, *endings: str) -> list[Path]:
        """A student's one file is tried whatever it is called, since browsers rename what they download."""
        if not self.path.is_dir():
            return [self.path]
        found = [path for path in sorted(self.path.rglob("*")) if path.suffix.lower() in endings]
        return [path for path in found if not any(map(is_clutter, path.relative_to(self.path).parts))]

    def beside(self, file: Path) -> Path | None:
        """The folder of the student's own that a file lies in, with whatever it may import or read."""
        return None if file == self.path else file.parent


def submissions(folder: Path, output: Path) -> list[Submission]:
    """Everything in the folder but for clutter and our own output."""
    try:
        paths = [path for path in folder.iterdir() if not is_clutter(path.name)]
    except OSError as error:
        raise ValueError(f"{files.named(folder)} cannot be read as a folder: {error.strerror}.") from error
    names = {path: path.name if path.is_dir() else path.stem for path in paths}
    names = {path: name for path, name in names.items() if path.resolve() != output.resolve()}
    if not names:
        raise ValueError(
            f"{files.named(folder)} is empty. It should hold a file or a folder for each student."
        )
    uses = Counter(names.values())
    found = [Submission(name if uses[name] == 1 else path.name, path) for path, name in names.items()]
    return sorted(found, key=lambda each: (each.student.casefold(), each.student))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def notebook_cells(path: Path) -> list[str]:
    """The code of each code cell."""
    content = _read(path)
    try:
        cells = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("It is not a Jupyter notebook, or it is a damaged one.") from None


def script_cells(path: Path) -> list[str]:
    content = _read(path)
    try:
        return [decode_source(content)]
    except (SyntaxError, UnicodeError):
        raise ValueError("It is not Python saved as UTF-8.") from None


def _read(path: Path) -> bytes:
    content = files.read_up_to(path, MAX_FILE + 1)
    if len(content) > MAX_FILE:
        raise ValueError(f"It is larger than {MAX_FILE // 2**20} MB. Clear its outputs.")
    return content


def topic_in(cells: list[str]) -> str | None:
    """Which notebook of the course this is, whatever its file is called."""
    found = re.search(r"""\bChecker\(\s*["']([\w-]+)["']""", "\n".join(cells))
    return found[1] if found else None
