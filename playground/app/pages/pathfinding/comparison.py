"""Comparing an experiment's two searches."""

import math
from functools import cached_property
from typing import Any

from playground.app.pages.pathfinding import pseudocode
from playground.app.pages.pathfinding.experiment import GridExperiment
from playground.app.pages.pathfinding.quiz import first_difference
from playground.pathfinding.explain.steps import decimals_between, number, tell
from playground.pathfinding.find_path import Found, attempt, find_path
from playground.pathfinding.grid import Cell, Grid
from playground.pathfinding.grid_moves import manhattan, moves_on, zero
from playground.pathfinding.settings import SearchSettings
from playground.pathfinding.space import cost_of
from playground.pathfinding.view.scene import scene_of, without_steps

# Whether a setting keeps to the cheapest path, and by how much a search missed it.


def verdict(found: Found, cheapest: Found) -> tuple[str, str]:
    """A grade ("sure", "lucky", "missed" or "none"), and the sentence that goes with it."""
    if not cheapest.path:
        return "none", "No path exists."
    sure, reason = promise(found.settings, found.grid)
    if callable(found.settings.heuristic) and found.settings.score == "f":
        reason = _overestimate(found, cheapest) or reason
    if not found.path:
        return "missed", f"It found no way, but there is one that costs {number(cheapest.cost)}."
    if (extra := found.cost - cheapest.cost) > found.space.resolution:
        decimals = decimals_between(found.cost, cheapest.cost)
        costs = f"{number(found.cost, decimals)} against {number(cheapest.cost, decimals)}"
        share = (
            f" ({extra / cheapest.cost:.{0 if extra * 100 > cheapest.cost else 2}%})" if cheapest.cost else ""
        )
        return "missed", f"Misses the cheapest path by {number(extra)}{share}: {costs}. {reason}"
    return (
        ("sure", f"Sure to be the cheapest. {reason}")
        if sure
        else ("lucky", f"The cheapest, this time. {reason}")
    )


def promise(settings: SearchSettings, grid: Grid) -> tuple[bool, str]:
    """Whether these settings find the cheapest path between any two cells of this grid, and why."""
    if callable(settings.algorithm):
        return False, ""
    if settings.algorithm == "bfs":
        if settings.diagonal:
            return False, "It counts steps, but a diagonal step costs more."
        if len(set(grid.cost_range)) > 1:
            return False, "It counts steps, and ignores what they cost."
        return True, "It counts steps, and here all cost the same."
    if settings.score == "f":
        return _astar_promise(settings, grid)
    return {
        "dijkstra": (True, "It takes cells in order of their cost."),
        "bidirectional": (True, "It is Dijkstra from both ends, and goes on past their first meeting."),
        "greedy": (False, "It ignores the cost so far."),
        "dfs": (False, "It follows the newest cell, whatever that costs."),
    }[settings.algorithm]


def _astar_promise(settings: SearchSettings, grid: Grid) -> tuple[bool, str]:
    estimate, weight = settings.heuristic_on(moves_on(grid, settings.diagonal)), float(settings.weight)
    if callable(settings.heuristic) and not settings.reopens:
        return False, f"A weight of {weight:g} gives up the promise."
    if callable(settings.heuristic):
        return False, "No estimate that it made along the cheapest path was too high."
    if estimate is zero or weight == 0:
        return True, "With h = 0, A* is Dijkstra."
    if settings.heuristic and (lowest := grid.cost_range[0]) < 1:
        return False, f"Some cells cost {number(lowest)}, so a distance may overestimate."
    slanted = settings.diagonal and estimate is manhattan
    worst = weight * (math.sqrt(2) if slanted else 1)
    if worst <= 1:
        return True, "Its estimate is never too high."
    cause = "Manhattan overestimates diagonals" if slanted else f"A weight of {weight:g} may overestimate"
    return False, f"{cause}: a path may cost up to {number(worst)} times the least."


def _overestimate(found: Found, cheapest: Found) -> str:
    """A cell on the cheapest path where the heuristic is too high.

    A* can miss the cheapest path only if h is too high somewhere on it.
    """
    assert cheapest.path
    trace, left = found.trace, 0.0
    for place, here in reversed(list(enumerate(cheapest.path))):
        left += cost_of(cheapest.path[place : place + 2], found.space)
        if here in trace.firsts and (h := trace.h[trace.firsts[here]]) > left + found.space.resolution:
            decimals = decimals_between(h, left)
            said, true = number(h, decimals), number(left, decimals)
            return f"It overestimates: h is {said} at {here}, where the true cost is {true}."
    return ""


# An experiment's two searches, run and put into words.

STEPS_AT_A_TIME = 64
"""Steps are put into words this many at a time, when they are about to be shown."""


class PathSide:
    def __init__(self, grid: Grid, start: Cell, goal: Cell, settings: SearchSettings) -> None:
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


class PathComparison:
    def __init__(self, experiment: GridExperiment, before: "PathComparison | None" = None) -> None:
        """A side that has not changed since `before` is not searched again."""
        questions = [(experiment.grid, experiment.start, experiment.goal, side) for side in experiment.sides]
        searched = before.sides if before else []
        self.sides: list[PathSide] = [_side_for(question, searched) for question in questions]
        self.summaries = [side.summary for side in self.sides]
        self.difference = first_difference(*(side.found for side in self.sides))

    def page(self, step: int) -> dict[str, Any]:
        first = step - step % STEPS_AT_A_TIME
        steps = [range(first, min(first + STEPS_AT_A_TIME, side.found.expanded)) for side in self.sides]
        told = [[side.told(step) for step in some] for side, some in zip(self.sides, steps, strict=True)]
        return {"first": first, "told": told}


def _side_for(question: tuple[Grid, Cell, Cell, SearchSettings], searched: list[PathSide]) -> PathSide:
    return next((side for side in searched if side.question == question), None) or PathSide(*question)
