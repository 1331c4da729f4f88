"""Reading a download of hand-ins."""

import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from playground.course.marking.unpacking import Allowance, is_clutter, is_zip, unpack, unused
from playground.runtime import files

# Who handed a file in, from the name that Canvas or Moodle gave it.

CANVAS = re.compile(
    r"""
    (?!(?:19|20)\d\d_\d\d?_\d\d?_|\d\d?_\d\d?_(?:19|20)\d\d_)    # a date
    (?:(?=(?:LATE_|late_)?anon_)|(?P<student>[^\s.]+?)_)         # anonymous marking has no name
    (?:(?P<late>LATE|late)_)?
    (?!\d\d?_\d{4,}_\d{4,}_)                  # in team_2_4711_88213_, the 2 is part of the name
    (?P<id>[1-9]\d*|anon_[A-Za-z0-9]+)_
    (?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)
    """,
    re.VERBOSE,
)
MOODLE = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


class Sender(NamedTuple):
    student: str
    id: str = ""
    late: bool = False
    file: str = ""
    """What the student called it, if the site put its own words in front of that."""
    site: str = ""
    upload: str = ""
    """Canvas's number for the file."""


def senders(names: Iterable[str]) -> dict[str, Sender]:
    """The sender of each of a folder's names that Canvas or Moodle has made."""
    matches = {name: found for name in names if (found := MOODLE.fullmatch(name) or CANVAS.fullmatch(name))}
    from_canvas = [found for found in matches.values() if found.re is CANVAS]
    if _only_look_like_canvas(from_canvas):
        matches = {name: found for name, found in matches.items() if found.re is MOODLE}
    return {name: _sender(found) for name, found in matches.items()}


def _only_look_like_canvas(found: list[re.Match[str]]) -> bool:
    """Whether these names fit Canvas's pattern by accident.

    week_3_2026_ada.ipynb and week_3_2026_ben.ipynb are not two files of a student called week.
    """
    if len({each["id"] for each in found}) != 1 or any(each["late"] for each in found):
        return False
    if len({each["student"] for each in found}) == 1 and re.fullmatch(r"\d{5,}", found[0]["student"] or ""):
        return False  # a student's number, which some schools give as the name
    return all(len(each["id"]) < 2 or len(each["upload"] or "") < 5 for each in found)


def _sender(found: re.Match[str]) -> Sender:
    parts, site = found.groupdict(""), "Canvas" if found.re is CANVAS else "Moodle"
    student = parts["student"] or parts["id"]
    return Sender(student, parts["id"], bool(parts.get("late")), parts["file"], site, parts.get("upload", ""))


# What students hand in: a zip or a folder, with a file or a folder of files for each.

CLASS_MEGABYTES, CLASS_FILES = 10_000, 100_000
STUDENT_MEGABYTES, STUDENT_FILES = 500, 2_000
DEEPEST_ZIP = 3

NOTEBOOK_ENDING = re.compile(r"\.ipynb(?:[^.]*\.(?:txt|json))?$", re.IGNORECASE)
"""Browsers add .txt or .json, and may number a second download."""


@dataclass(frozen=True)
class HandedFile:
    path: Path
    name: str
    """As the student knows it."""
    folder: Path | None
    """Of the student's own, with whatever the file may import or read."""

    @property
    def is_notebook(self) -> bool:
        """A student's one file is tried whatever it is called, since browsers rename what they download."""
        return bool(NOTEBOOK_ENDING.search(self.name)) or self.folder is None

    @property
    def is_script(self) -> bool:
        return self.name.lower().endswith(".py")


@dataclass
class Submission:
    student: str
    id: str = ""
    late: bool = False
    files: list[HandedFile] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why something of theirs could not be unpacked."""
    site: str = ""
    """Canvas or Moodle, if its name says so."""
    upload: str = ""


@contextmanager
def submissions(source: Path, is_teachers: Callable[[Path], bool]) -> Iterator[list[Submission]]:
    """One for each student. `source` is only read, and what is unpacked goes when the `with` ends."""
    with tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True) as scratch:
        download = _Download(Path(scratch))
        if not (paths := download.top_level(source, is_teachers)):
            raise ValueError(
                f"{files.named(source)} is empty. It should hold a file or a folder for each student."
            )
        yield sorted(download.by_student(paths), key=lambda each: (each.student.casefold(), each.student))


class _Download:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._allowance = Allowance(CLASS_MEGABYTES, CLASS_FILES)

    def top_level(self, source: Path, is_teachers: Callable[[Path], bool]) -> list[Path]:
        """The students' files and folders, out of whatever they were wrapped in."""
        if not source.is_file():
            paths = [path for path in _listed(source) if not is_teachers(path)]
            if len(paths) == 1 and is_zip(paths[0]) and not senders([paths[0].name]):
                inside = self._unwrapped(paths[0])
                paths = inside if _several_senders(inside) else paths
        else:
            paths = [source] if NOTEBOOK_ENDING.search(source.name) else self._unwrapped(source)
        return [each for path in paths for each in _section_or_student(path)]

    def _unwrapped(self, archive: Path) -> list[Path]:
        paths = _listed(unpack(archive, self._scratch, self._allowance))
        while len(paths) == 1 and paths[0].is_dir() and not senders([paths[0].name]):
            paths = _listed(paths[0])
        return paths

    def by_student(self, paths: list[Path]) -> Iterator[Submission]:
        known = senders(path.name for path in paths)
        sent: dict[tuple[str, str], dict[Path, Sender]] = defaultdict(dict)
        for path in paths:
            if sender := known.get(path.name):
                sent[sender.student, sender.id][path] = sender
        for (student, number), theirs in sent.items():
            late = any(sender.late for sender in theirs.values())
            # Canvas attaches feedback to an upload, and a notebook's is where a student will look.
            main = max(
                theirs.values(), key=lambda each: (bool(NOTEBOOK_ENDING.search(each.file)), each.upload)
            )
            submission = Submission(student, number, late, site=main.site, upload=main.upload)
            yield self._filled(submission, self._put_together(theirs))

        names = {path: _student_in(path) for path in paths if path.name not in known}
        uses = Counter(names.values())
        for path, name in names.items():
            yield self._filled(Submission(name if uses[name] == 1 else path.name), [path])

    def _put_together(self, theirs: dict[Path, Sender]) -> list[Path]:
        """A student's folders, and one with their loose files under their own names, so that imports work."""
        folders = [path for path in theirs if path.is_dir()]
        if not (loose := [path for path in theirs if path not in folders]):
            return folders
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for path in loose:
            bring = shutil.move if path.is_relative_to(self._scratch) else shutil.copyfile
            try:
                bring(path, unused(folder / (theirs[path].file.lstrip(".") or path.name)))
            except OSError as error:
                raise ValueError(f"{files.named(path)} cannot be read: {error.strerror}.") from error
        for script in list(folder.glob("*-[0-9]*.py")):  # Canvas numbers a name that it has had before
            if not (first := script.with_stem(re.sub(r"-\d+$", "", script.stem))).exists():
                shutil.copyfile(script, first)
        return [*folders, folder]

    def _filled(self, submission: Submission, paths: list[Path]) -> Submission:
        allowance = Allowance(STUDENT_MEGABYTES, STUDENT_FILES, self._allowance)

        def add(path: Path, name: str, depth: int) -> None:
            if not is_zip(path):
                submission.files.append(HandedFile(path, name, path.parent))
            elif depth == DEEPEST_ZIP:
                submission.problems.append(f"{name} is not unpacked: the limit is {depth} zips deep.")
            else:
                try:
                    add_all(unpack(path, self._scratch, allowance), depth + 1)
                except ValueError as error:
                    submission.problems.append(str(error))

        def add_all(folder: Path, depth: int) -> None:
            for path in sorted(folder.rglob("*")):
                if not any(map(is_clutter, path.relative_to(folder).parts)) and path.is_file():
                    add(path, path.relative_to(folder).as_posix(), depth)

        for path in paths:
            if path.is_dir():
                add_all(path, 0)
            elif is_zip(path):
                add(path, path.name, 0)
            else:
                submission.files.append(HandedFile(path, path.name, None))
        return submission


def _listed(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise ValueError(f"{files.named(folder)} cannot be read as a folder: {error.strerror}.") from error


def _section_or_student(path: Path) -> list[Path]:
    """A folder with the files of several students is a site's download, unpacked."""
    inside = [each for each in path.glob("*") if not is_clutter(each.name)]
    return sorted(inside) if not senders([path.name]) and _several_senders(inside) else [path]


def _several_senders(paths: list[Path]) -> bool:
    return len({(sender.student, sender.id) for sender in senders(path.name for path in paths).values()}) > 1


def _student_in(path: Path) -> str:
    if path.is_dir():
        return path.name
    return NOTEBOOK_ENDING.sub("", path.name) if NOTEBOOK_ENDING.search(path.name) else path.stem
