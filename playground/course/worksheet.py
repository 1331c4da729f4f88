"""Finding the exercises that a notebook names: the course's own, or those in a teacher's file."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath

from playground.core import files, own_files
from playground.core.errors import quoted
from playground.course.exercise import Exercise, exercises_in
from playground.course.topics import exercises_of


@dataclass(frozen=True)
class Worksheet:
    name: str
    exercises: dict[str, Exercise]


def is_file(topic: str) -> bool:
    return topic.lower().endswith(".py")


def worksheet_to_check(topic: str) -> Worksheet:
    """For a notebook's `check`. A file that `--with` gave comes before the one beside the notebook."""
    if not is_file(topic) or _given(topic):
        return worksheet_to_mark(topic)
    try:
        return _worksheet_in(own_files.read(topic))
    except files.NoSuchFile as error:
        raise files.NoSuchFile(f"{error} It belongs in the same folder as the notebook.") from None


def worksheet_to_mark(topic: str) -> Worksheet:
    """Never from a file that a student handed in."""
    if not is_file(topic):
        return Worksheet(topic, exercises_of(topic))
    if file := _given(topic):
        return _worksheet_in(file)
    name = PureWindowsPath(topic).name
    raise ValueError(f"Its exercises are in {quoted(name)}, which was not given with --with.")


def _given(topic: str) -> own_files.OwnFile | None:
    """Wherever the student kept it, and even if their browser saved it as "week3 (1).py"."""
    name = PureWindowsPath(topic).name.lower()
    given = {file.path.name.lower(): file for file in own_files.LOADED}
    return given.get(name) or given.get(re.sub(r" ?\(\d+\)(?=\.py$)", "", name))


def _worksheet_in(file: own_files.OwnFile) -> Worksheet:
    if not (exercises := exercises_in(own_files.module_of(file))):
        raise ValueError(f"{files.named(file.path)} has no exercises. Put @exercise(...) above each judge.")
    return Worksheet(file.path.stem, exercises)
