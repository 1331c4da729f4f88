"""An exercise: cases from small to large, and a judge that says what is wrong with an answer."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from html import escape
from random import Random
from types import ModuleType
from typing import Any, Literal, Self

from playground.core.errors import quoted
from playground.course.pictures import CasePicture, as_given, plain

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
    hidden: Cases | None = None
    partial: bool = False


def exercise(
    title: str,
    *,
    hint: str = "",
    cases: Cases = lambda rng: [None],
    draw: Callable[[Any], object] = as_given,
    seconds: float = 2,
    points: float = 1,
    personal: bool = False,
    hidden: Cases | None = None,
    partial: bool = False,
) -> Callable[[Judge], Exercise]:
    """Makes a judge into an exercise.

    `cases(rng)` gives the smallest first. `draw(case)` gives a picture, anything with a `str`, or a list of
    those. An answer is stopped after `seconds` of computing on one case. The cases of a `personal` exercise
    follow from the student's name, in the notebook and in marking alike. `hidden` gives cases that `handout`
    leaves out. With `partial`, the points go by the share of the cases that are passed.
    """
    if not isinstance(title, str):
        raise ValueError('An exercise needs a title, as in @exercise("Doubling").')
    if not callable(cases):
        raise ValueError(f"cases is a function, as in cases=lambda rng: [0, 1], not {quoted(cases)}.")
    if not (hidden is None or callable(hidden)):
        raise ValueError(f"hidden is a function, as in hidden=lambda rng: [7, 8], not {quoted(hidden)}.")
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise ValueError(f"points must be a number, 0 or more, not {quoted(points)}.")
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a number above 0, not {quoted(seconds)}.")
    return lambda judge: Exercise(
        judge.__name__, title, hint, judge, cases, draw, seconds, points, personal, hidden, bool(partial)
    )


def exercises_in(module: ModuleType) -> dict[str, Exercise]:
    """A module's exercises, in the order of their file."""
    exercises: dict[str, Exercise] = {}
    for found in vars(module).values():
        if isinstance(found, Exercise) and exercises.setdefault(found.name, found) is not found:
            raise ValueError(f"Two exercises have a judge called {found.name}. Give each its own name.")
    return exercises


# What a check says, as text and as a card in a notebook.

LONGEST = 2_000

CheckState = Literal["right", "wrong", "to do"]

LOOKS: dict[CheckState, tuple[str, str, str]] = {
    "right": ("✓", "Right", "#2e9e5b"),
    "wrong": ("✗", "Not yet", "#d9480f"),
    "to do": ("○", "Still to do", "#8590a6"),
}


@dataclass(frozen=True, repr=False)
class CheckResult:
    state: CheckState
    title: str
    what: str = ""
    hint: str = ""
    pictures: Sequence[CasePicture] = ()
    printed: str = ""
    part: float = 0
    """The share of the points that a wrong answer earns."""

    @property
    def share(self) -> float:
        return 1 if self else self.part

    def as_json(self) -> dict[str, Any]:
        """Cut short, since a judge may quote an answer of any size."""
        return asdict(self) | {"what": self.what[:LONGEST]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return replace(cls(**data), pictures=[CasePicture(**picture) for picture in data["pictures"]])

    @property
    def heading(self) -> str:
        sign, words, _ = LOOKS[self.state]
        return f"{sign} {words}: {self.title}"

    def __bool__(self) -> bool:
        return self.state == "right"

    def __repr__(self) -> str:
        parts = [self.heading, self.what, *(picture.text for picture in self.pictures)]
        parts += [self.printed and f"It printed:\n{self.printed}", self.hint and f"Hint: {self.hint}"]
        return "\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        return self.card(self.heading)

    def card(self, heading: str) -> str:
        pictures = [*self.pictures, *([plain(self.printed, "What it printed last")] if self.printed else [])]
        drawn = "".join(picture.html for picture in pictures)
        parts = [
            f"<b>{_marked_up(heading)}</b>",
            _marked_up(self.what),
            drawn
            and f'<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:start">{drawn}</div>',
            self.hint and f"<b>Hint.</b> {_marked_up(self.hint)}",
        ]
        body = "".join(f"<div>{part}</div>" for part in parts if part)
        # The text's colour is the notebook's own, so the card suits a light or a dark theme.
        color = LOOKS[self.state][2]
        return (
            f'<div data-verdict="{self.state}" style="display:grid;gap:8px;max-width:760px;padding:10px 14px;'
            f"border-left:5px solid {color};border-radius:6px;background:{color}14;line-height:1.45;"
            f'white-space:pre-line;overflow-wrap:anywhere">{body}</div>'
        )


def _marked_up(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
