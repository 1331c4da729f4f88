"""Worksheets: the course's own, and those in a teacher's file."""

import ast
import importlib
import pkgutil
import re
from dataclasses import dataclass
from pathlib import PureWindowsPath
from types import ModuleType

from playground.core.errors import quoted, unknown
from playground.course import exercises
from playground.course.checking.cells import called, defined_by
from playground.course.checking.exercise import Exercise, exercises_in
from playground.runtime import files, own_files

# The course's own exercises, by the topic of their notebook.


def topics() -> list[str]:
    """The course's notebooks that have exercises, named without their numbers."""
    names = [module.name for module in pkgutil.iter_modules(exercises.__path__)]
    return [name.replace("_", "-") for name in names if not name.startswith("_")]


def module_of_topic(topic: str) -> ModuleType:
    if topic not in topics():
        raise unknown("notebook", topic, topics())
    return importlib.import_module(f"{exercises.__name__}.{topic.replace('-', '_')}")


def exercises_of(topic: str) -> dict[str, Exercise]:
    return exercises_in(module_of_topic(topic))


# Finding the exercises that a notebook names: the course's own, or those in a teacher's file.


@dataclass(frozen=True)
class Worksheet:
    name: str
    exercises: dict[str, Exercise]


def is_file(topic: str) -> bool:
    return topic.lower().endswith(".py")


def worksheet_to_check(topic: str) -> Worksheet:
    """The worksheet for a notebook's `check`.

    A file that `--with` gave comes before the one beside the notebook.
    """
    if not is_file(topic) or _given(topic):
        return worksheet_to_mark(topic)
    try:
        return _worksheet_in(own_files.read(topic))
    except files.NoSuchFile as error:
        raise files.NoSuchFile(f"{error} It belongs in the same folder as the notebook.") from None


def worksheet_to_mark(topic: str) -> Worksheet:
    """The worksheet for marking, which never comes from a file that a student handed in."""
    if not is_file(topic):
        return Worksheet(topic, exercises_of(topic))
    if file := _given(topic):
        return _worksheet_in(file)
    name = PureWindowsPath(topic).name
    raise ValueError(f"Its exercises are in {quoted(name)}, which was not given with --with.")


def _given(topic: str) -> own_files.OwnFile | None:
    """The `--with` file that a Checker names, even if a browser saved it as "week3 (1).py"."""
    name = PureWindowsPath(topic).name.lower()
    given = {file.path.name.lower(): file for file in own_files.LOADED}
    return given.get(name) or given.get(re.sub(r" ?\(\d+\)(?=\.py$)", "", name))


def _worksheet_in(file: own_files.OwnFile) -> Worksheet:
    module = own_files.module_of(file)
    _check_no_judge_is_replaced(file)
    if not (exercises := exercises_in(module)):
        raise ValueError(f"{files.named(file.path)} has no exercises. Put @exercise(...) above each judge.")
    return Worksheet(file.path.stem, exercises)


def check_given() -> None:
    """Refuse a worksheet of `--with` that could mark nobody."""
    for file in own_files.LOADED:
        _check_no_judge_is_replaced(file)
        if exercises_in(own_files.module_of(file)) and _given(file.path.name) != file:
            raise ValueError(f"Two files of --with are called {file.path.name}. Give only one of them.")


def _check_no_judge_is_replaced(file: own_files.OwnFile) -> None:
    """Refuse a worksheet that defines a judge's name twice.

    Python keeps only the last thing of a name, so the earlier exercise would be gone without a word.
    """
    judges: dict[str | None, int] = {}
    for statement in ast.parse(file.source).body:
        name = defined_by(statement)
        if name in judges and isinstance(statement, ast.FunctionDef | ast.ClassDef):
            raise ValueError(
                f"In {files.named(file.path)}, line {statement.lineno} defines {name} again, which replaces "
                f"the judge at line {judges[name]}. Rename one, or let one judge check both things."
            )
        if "exercise" in map(called, getattr(statement, "decorator_list", [])):
            judges[name] = statement.lineno
