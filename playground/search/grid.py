"""A grid of cells, each a wall or ground with a cost of entering."""

import math
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from playground.core import files
from playground.core.errors import quoted
from playground.search import maps, tables
from playground.search.tables import Table

Cell = tuple[int, int]

WALL = "#"
COSTS = {".": 1} | {str(digit): digit for digit in range(10)}

STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True, repr=False, init=False)
class Grid:
    lines: tuple[str, ...]
    """A mark for each cell. "?" stands for a cost that is no digit."""
    _exact: bytes = b""
    """Only if there is such a cost: all the costs, in a form that can be compared and hashed."""

    def __init__(self, lines: ArrayLike) -> None:
        """From text, its lines, or a table of the costs of entering, with inf for a wall."""
        rows = maps.read(lines)[0] if isinstance(lines, str) else maps.checked(lines)
        marks = rows if isinstance(rows, tuple) else tables.marks_of(rows)
        object.__setattr__(self, "lines", marks)
        if not isinstance(rows, tuple) and any(tables.NO_DIGIT in line for line in marks):
            object.__setattr__(self, "_exact", rows.tobytes())

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A row a line: "#" is a wall, a digit the cost of entering, and "." costs 1."""
        if not isinstance(text, str):
            raise ValueError(f"A grid is drawn as text, such as '..#\\n.5.', not {quoted(text)}.")
        return cls(text)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The grid in a file: that text, or a Moving AI map."""
        return cls(maps.text_of(files.read_up_to(path, maps.MAX_FILE + 1)))

    @cached_property
    def rows(self) -> int:
        return len(self.lines)

    @cached_property
    def cols(self) -> int:
        return len(self.lines[0])

    @property
    def in_digits(self) -> bool:
        """Whether `lines` says everything."""
        return not self._exact

    @cached_property
    def costs(self) -> Table:
        """Read-only, with inf for a wall."""
        exact = self._exact or tables.costs_of(self.lines).tobytes()
        return np.frombuffer(exact).reshape(self.rows, self.cols)

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """The lowest and the highest cost of its ground."""
        if self._exact:
            ground = self.costs[self.costs < math.inf]
            return float(ground.min()), float(ground.max())
        marks = "".join(self.lines)
        present = [cost for mark, cost in COSTS.items() if mark in marks]
        return min(present, default=1), max(present, default=1)

    def cell(self, value: Any, name: str) -> Cell:
        """`value` as a cell of this grid."""
        try:
            row, col = map(operator.index, value)
        except (TypeError, ValueError):
            raise ValueError(f"The {name} must be a cell (row, column), not {quoted(value)}.") from None
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            last = (self.rows - 1, self.cols - 1)
            raise ValueError(
                f"The {name} {quoted((row, col))} is outside the grid, which runs from (0, 0) to {last}."
            )
        return row, col

    def is_open(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols and self.lines[row][col] != WALL

    def entry_cost(self, row: int, col: int) -> float:
        return float(self.costs[row, col]) if self._exact else COSTS.get(self.lines[row][col], math.inf)

    def neighbors(self, cell: Cell, diagonal: bool = False) -> Iterator[tuple[Cell, float]]:
        """Each cell one step away, with the cost of that step. A diagonal step cuts no corner."""
        row, col = cell
        for down, right in STRAIGHT:
            if self.is_open(r := row + down, c := col + right):
                yield (r, c), self.entry_cost(r, c)
        for down, right in DIAGONAL if diagonal else ():
            r, c = row + down, col + right
            if self.is_open(r, c) and self.is_open(r, col) and self.is_open(row, c):
                yield (r, c), math.sqrt(2) * self.entry_cost(r, c)

    def __str__(self) -> str:
        return maps.written(self.costs) if self._exact else "\n".join(self.lines)

    def __repr__(self) -> str:
        small = self.rows * self.cols <= 1000
        return f"Grid.from_text({str(self)!r})" if small else f"<Grid, {self.rows}×{self.cols}>"


def with_ends(drawing: str) -> tuple[Grid, Cell, Cell]:
    """The grid, start and goal of a drawing that marks the two with S and G."""
    grid = Grid(drawing.replace("S", ".").replace("G", "."))
    start, goal = (divmod("".join(drawing.split()).index(end), grid.cols) for end in "SG")
    return grid, start, goal
