"""An exercise: cases from small to large, and a judge that says what is wrong with an answer."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any

from playground.core.errors import quoted
from playground.course.pictures import as_given

Judge = Callable[[Any, Any], str | None]
"""Takes the answer and one case, and raises `Wrong`. What it returns for the last case is told on success."""

Cases = Callable[[Random], Iterable[Any]]


class Wrong(Exception):
    """What the answer did on this case. `hint` and `picture` replace the exercise's own."""

    def __init__(self, what: str, hint: str = "", picture: object = None) -> None:
        super().__init__(what)
        self.what, self.hint, self.picture = str(what), hint, picture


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
    points: float
    personal: bool


def exercise(
    title: str,
    *,
    hint: str = "",
    cases: Cases = lambda rng: [None],
    draw: Callable[[Any], object] = as_given,
    seconds: float = 2,
    points: float = 1,
    personal: bool = False,
) -> Callable[[Judge], Exercise]:
    """Makes a judge into an exercise.

    `cases(rng)` gives the smallest first. `draw(case)` gives a picture, anything with a `str`, or a list of
    those. An answer is stopped after `seconds` of computing on one case. The cases of a `personal` exercise
    follow from the student's name, in the notebook and in marking alike.
    """
    if not isinstance(title, str):
        raise ValueError('An exercise needs a title, as in @exercise("Doubling").')
    if not callable(cases):
        raise ValueError(f"cases is a function, as in cases=lambda rng: [0, 1], not {quoted(cases)}.")
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise ValueError(f"points must be a number, 0 or more, not {quoted(points)}.")
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a number above 0, not {quoted(seconds)}.")
    return lambda judge: Exercise(judge.__name__, title, hint, judge, cases, draw, seconds, points, personal)


def exercises_in(module: ModuleType) -> dict[str, Exercise]:
    """In the order of their file."""
    exercises: dict[str, Exercise] = {}
    for found in vars(module).values():
        if isinstance(found, Exercise) and exercises.setdefault(found.name, found) is not found:
            raise ValueError(f"Two exercises have a judge called {found.name}. Give each its own name.")
    return exercises
