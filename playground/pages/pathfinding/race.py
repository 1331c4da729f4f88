"""An experiment's two searches, run and put into words."""

from functools import cached_property
from typing import Any

from playground.pages.pathfinding import pseudocode
from playground.pages.pathfinding.experiment import Experiment
from playground.pages.pathfinding.quiz import first_difference
from playground.pages.pathfinding.verdict import verdict
from playground.search.grid import Cell, Grid
from playground.search.path import Settings, attempt, find_path
from playground.search.steps import number, tell
from playground.search.view import scene_of, without_steps

PAGE = 64
"""Steps are put into words this many at a time, when they are about to be shown."""


class Run:
    def __init__(self, grid: Grid, start: Cell, goal: Cell, settings: Settings) -> None:
        self.question = (grid, start, goal, settings)
        self.found, self.fault = attempt(*self.question)

    @cached_property
    def summary(self) -> dict[str, Any]:
        found, settings = self.found, self.found._settings
        cheapest = find_path(found.grid, found.start, found.goal, diagonal=settings.diagonal)
        grade, text = ("fault", str(self.fault)) if self.fault else verdict(found, cheapest)
        code, first_line = pseudocode.listing(settings)
        return {
            "title": settings.title,
            "scene": scene_of(found),
            "cost": number(found.cost) if found.path else None,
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
        return [tell(self.found, step).text, {str(line): note for line, note in lit.items()}]


class Race:
    def __init__(self, experiment: Experiment, before: "Race | None" = None) -> None:
        """A side that has not changed since `before` is not searched again."""
        questions = [(experiment.grid, experiment.start, experiment.goal, side) for side in experiment.sides]
        old = before.runs if before else []
        self.runs: list[Run] = [next((r for r in old if r.question == q), None) or Run(*q) for q in questions]
        self.summaries = [run.summary for run in self.runs]
        self.difference = first_difference(*(run.found for run in self.runs))

    def page(self, step: int) -> dict[str, Any]:
        first = step - step % PAGE
        steps = [range(first, min(first + PAGE, run.found.expanded)) for run in self.runs]
        told = [[run.told(step) for step in some] for run, some in zip(self.runs, steps, strict=True)]
        return {"first": first, "told": told}
