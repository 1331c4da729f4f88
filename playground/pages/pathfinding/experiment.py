"""What the lab shows: a grid, two ends, and two ways to search between them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from playground.core import checks
from playground.core.errors import quoted
from playground.search.grid import WALL, Cell, Grid
from playground.search.moves import moves_on
from playground.search.settings import Settings
from playground.search.tables import MARKS

MAX_CELLS = 512 * 512
PAIR = (Settings(), Settings("dijkstra"))


@dataclass(frozen=True)
class Experiment:
    grid: Grid
    start: Cell
    goal: Cell
    sides: tuple[Settings, Settings] = PAIR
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
    def across(cls, grid: Grid, sides: tuple[Settings, Settings] = PAIR) -> Self:
        """From the first cell to the last of the grid's largest stretch of ground."""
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


def settings_from(arguments: object, side: str) -> Settings:
    return Settings(**checks.fields(arguments, side, [], [field.name for field in fields(Settings)]))


def is_own(settings: Settings) -> bool:
    return callable(settings.algorithm) or (callable(settings.heuristic) and settings.informed)


def plain(settings: Settings) -> dict[str, Any]:
    """As JSON data, without defaults. Code is never saved, so ours stands in for somebody's own."""
    values = vars(settings) | {"diagonal": bool(settings.diagonal), "weight": float(settings.weight)}
    usual = vars(Settings())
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
