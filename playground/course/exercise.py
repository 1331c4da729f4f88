"""An exercise: cases from small to large, and a judge that says what is wrong with an answer."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from playground.core.errors import unknown
from playground.course import exercises

Judge = Callable[[Any, Any], str | None]
"""Takes the answer and one case, and raises `Wrong`. What it returns for the last case is told on success."""

Cases = Callable[[Random], Iterable[Any]]


class Wrong(Exception):
    """What the answer did on this case. `hint` and `picture` replace the exercise's own."""

    def __init__(self, what: str, hint: str = "", picture: object = None) -> None:
        super().__init__(what)
        self.what, self.hint, self.picture = what, hint, picture


@dataclass(frozen=True)
class Exercise:
    name: str
    """Of the judge, and of the function, class or value that the student defines."""
    title: str
    hint: str
    judge: Judge
    cases: Cases
    draw: Callable[[Any], object]
    seconds: float


def exercise(
    title: str,
    *,
    hint: str,
    cases: Cases = lambda rng: [None],
    draw: Callable[[Any], object] = lambda case: case,
    seconds: float = 2,
) -> Callable[[Judge], Exercise]:
    """Makes a judge into an exercise.

    `cases(rng)` gives the smallest first. `draw(case)` gives a `Picture`, anything with a `str`, or a list of
    those. An answer is stopped after `seconds` of computing on one case.
    """
    return lambda judge: Exercise(judge.__name__, title, hint, judge, cases, draw, seconds)


def topics() -> list[str]:
    """The notebooks that have exercises, named without their numbers."""
    names = [module.name for module in pkgutil.iter_modules(exercises.__path__)]
    return [name.replace("_", "-") for name in names if not name.startswith("_")]


def exercises_of(topic: str) -> dict[str, Exercise]:
    """In the order of their module."""
    if topic not in topics():
        raise unknown("notebook", topic, topics())
    module = importlib.import_module(f"{exercises.__name__}.{topic.replace('-', '_')}")
    return {found.name: found for found in vars(module).values() if isinstance(found, Exercise)}
