"""What the lab shows: a grid, two ends, and two ways to search between them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self
from urllib.parse import urlencode

from playground.core import checks
from playground.core.errors import quoted
from playground.core.history import links
from playground.pathfinding.grid import MARKS, NOTE, WALL, Cell, Grid, read, text_of
from playground.pathfinding.grid_moves import moves_on
from playground.pathfinding.settings import SearchSettings

MAX_CELLS = 512 * 512
PAIR = (SearchSettings(), SearchSettings("dijkstra"))


@dataclass(frozen=True)
class GridExperiment:
    grid: Grid
    start: Cell
    goal: Cell
    sides: tuple[SearchSettings, SearchSettings] = PAIR
    step: int | None = None
    """The step to open at, from 1. None is the end."""
    preset: str = ""

    def __post_init__(self) -> None:
        if self.grid.rows * self.grid.cols > MAX_CELLS:
            raise ValueError(
                f"The grid is {self.grid.rows}×{self.grid.cols}, and the lab shows up to {MAX_CELLS:,} cells "
                "(512×512). find_path can still search it."
            )

    @classmethod
    def across(cls, grid: Grid, sides: tuple[SearchSettings, SearchSettings] = PAIR) -> Self:
        """An experiment that goes from the first cell to the last of the grid's largest stretch of ground."""
        experiment = cls(grid, (0, 0), (0, 0), sides)  # too large a grid is refused here, at once
        ground = _largest_region(grid) or [(0, 0)]
        return experiment.between(min(ground), max(ground))

    def between(self, start: object = None, goal: object = None) -> Self:
        return replace(
            self,
            start=self.start if start is None else self.grid.cell(start, "start"),
            goal=self.goal if goal is None else self.grid.cell(goal, "goal"),
        )

    def at(self, step: object) -> Self:
        return replace(self, step=checks.whole_number(step, "The step", 1, checks.MAX_COUNT))

    def painted(self, cells: Iterable[object], mark: str) -> Self:
        """A wall passes over the start and the goal."""
        if mark not in tuple(MARKS):
            raise ValueError(f"A cell is '.', '#' or a digit, not {quoted(mark)}.")
        costs = self.grid.costs.copy()
        for value in cells:
            cell = self.grid.cell(value, "cell")
            if mark != WALL or cell not in (self.start, self.goal):
                costs[cell] = MARKS[mark]
        return replace(self, grid=Grid(costs))


def settings_from(arguments: object, side: str) -> SearchSettings:
    return SearchSettings(
        **checks.fields(arguments, side, [], [field.name for field in fields(SearchSettings)])
    )


def is_own(settings: SearchSettings) -> bool:
    return callable(settings.algorithm) or (callable(settings.heuristic) and settings.informed)


def plain(settings: SearchSettings) -> dict[str, Any]:
    """A search's settings as JSON data, without defaults.

    Code is never saved, so ours stands in for somebody's own.
    """
    values = vars(settings) | {"diagonal": bool(settings.diagonal), "weight": float(settings.weight)}
    usual = vars(SearchSettings())
    return {name: value for name, value in values.items() if not callable(value) and value != usual[name]}


def _largest_region(grid: Grid) -> list[Cell]:
    space = moves_on(grid, False)
    unseen = {place for place, is_ground in enumerate(space.ground) if is_ground}
    largest: list[int] = []
    while len(unseen) > len(largest):
        region = [unseen.pop()]
        for place in region:
            for near in (place - 1, place + 1, place - space.width, place + space.width):
                if near in unseen:
                    unseen.remove(near)
                    region.append(near)
        largest = max(largest, region, key=len)
    return [divmod(place, space.width) for place in largest]


# An experiment as a file or a link: its grid as text, and a last line for the rest.

LAB = "lab "


def to_text(experiment: GridExperiment) -> str:
    left, right = map(plain, experiment.sides)
    note = {"start": experiment.start, "goal": experiment.goal, "left": left, "right": right}
    step = {"step": experiment.step} if experiment.step else {}
    return f"{experiment.grid}\n{NOTE}{LAB}{json.dumps(note | step)}\n"


def from_text(text: str, sides: tuple[SearchSettings, SearchSettings] = PAIR) -> GridExperiment:
    """The experiment in a saved text. Any other grid or map is read too, and gets these `sides`."""
    rows, note = read(text)
    if not note.startswith(LAB):
        return GridExperiment.across(Grid(rows), sides)
    try:
        data = checks.shallow(json.loads(note.removeprefix(LAB)))
    except (ValueError, RecursionError):
        raise ValueError(
            "The settings in the last line are damaged. Delete it to open the grid alone."
        ) from None
    data = checks.fields(data, "The last line", ["start", "goal", "left", "right"], ["step"])
    grid = Grid(rows)
    sides = settings_from(data["left"], "left"), settings_from(data["right"], "right")
    experiment = GridExperiment(
        grid, grid.cell(data["start"], "start"), grid.cell(data["goal"], "goal"), sides
    )
    return experiment.at(data["step"]) if "step" in data else experiment


def pack(experiment: GridExperiment) -> str:
    return links.pack(to_text(experiment).encode())


def unpack(packed: str) -> GridExperiment:
    return from_text(text_of(links.unpack(packed)))


def to_link(experiment: GridExperiment, base: str) -> str:
    """The step stands apart, where a teacher can edit it."""
    step = {"step": experiment.step} if experiment.step else {}
    link = f"{base}?{urlencode({'page': 'pathfinding', 'grid': pack(replace(experiment, step=None))} | step)}"
    if len(link) > links.MAX_LINK:
        raise ValueError("This grid is too large for a link (the limit is 8 KB). Save it as a file instead.")
    return link
