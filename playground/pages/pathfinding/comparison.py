"""An experiment's two searches, run and put into words."""

from functools import cached_property
from typing import Any

from playground.pages.pathfinding import pseudocode
from playground.pages.pathfinding.experiment import Experiment
from playground.pages.pathfinding.quiz import first_difference
from playground.pages.pathfinding.verdict import verdict
from playground.search.grid import Cell, Grid
from playground.search.path import attempt, find_path
from playground.search.scene import scene_of, without_steps
from playground.search.settings import Settings
from playground.search.steps import tell
from playground.search.wording import number

PAGE = 64
"""Steps are put into words this many at a time, when they are about to be shown."""


class Side:
    def __init__(self, grid: Grid, start: Cell, goal: Cell, settings: Settings) -> None:
        self.question = (grid, start, goal, settings)
        self.found, self.fault = attempt(*self.question)

    @cached_property
    def summary(self) -> dict[str, Any]:
        found, settings = self.found, self.found.settings
        cheapest = find_path(found.grid, found.start, found.goal, diagonal=settings.diagonal)
        grade, text = ("fault", str(self.fault)) if self.fault else verdict(found, cheapest)
        code, first_line = pseudocode.listing(settings)
        return {
            "title": settings.title,
            "scene": scene_of(found),
            "cost": "–" if self.fault else number(found.cost),
            "grade": grade,
            "verdict": text,
            "cheapest": cheapest.path if grade == "missed" else None,
            "code": code,
            "firstLine": first_line,
            "ending": self.told(found.expanded - 1) if found.expanded else [without_steps(found), {}],
        }

    def told(self, step: int) -> list[Any]:
        lit = pseudocode.lit(self.found, step)
        # With numbers as keys, a message would turn it into a JavaScript Map.
        return [tell(self.found.trace, step).text, {str(line): note for line, note in lit.items()}]


class Comparison:
    def __init__(self, experiment: Experiment, before: "Comparison | None" = None) -> None:
        """A side that has not changed since `before` is not searched again."""
        questions = [(experiment.grid, experiment.start, experiment.goal, side) for side in experiment.sides]
        searched = before.sides if before else []
        self.sides: list[Side] = [_side_for(question, searched) for question in questions]
        self.summaries = [side.summary for side in self.sides]
        self.difference = first_difference(*(side.found for side in self.sides))

    def page(self, step: int) -> dict[str, Any]:
        first = step - step % PAGE
        steps = [range(first, min(first + PAGE, side.found.expanded)) for side in self.sides]
        told = [[side.told(step) for step in some] for side, some in zip(self.sides, steps, strict=True)]
        return {"first": first, "told": told}


def _side_for(question: tuple[Grid, Cell, Cell, Settings], searched: list[Side]) -> Side:
    return next((side for side in searched if side.question == question), None) or Side(*question)
