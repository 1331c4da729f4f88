"""A grid of cells, each a wall or ground with a cost of entering."""

import math
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from playground.core import files
from playground.core.errors import quoted
from playground.search import maps

Cell = tuple[int, int]

WALL = "#"
COSTS = {".": 1} | {str(digit): digit for digit in range(10)}
BLOCKED = 255
AS_COSTS = bytes(COSTS.get(chr(code), BLOCKED) for code in range(256))
MAX_FILE = 4 * 2**20

ROOT_2 = float.fromhex("0x1.6a09e668p0")
"""√2 to 11 digits. Its sums are exact in floating point, so ways that tie on paper tie in a search too."""

STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True, repr=False)
class Grid:
    lines: tuple[str, ...]

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A row a line: "#" is a wall, a digit the cost of entering, and "." costs 1."""
        if not isinstance(text, str):
            raise ValueError(f"A grid is drawn as text, such as '..#\\n.5.', not {quoted(text)}.")
        return cls(maps.read(text)[0])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The grid in a file: that text, or a Moving AI map."""
        return cls.from_text(text_of(files.read_up_to(path, MAX_FILE + 1)))

    @cached_property
    def rows(self) -> int:
        return len(self.lines)

    @cached_property
    def cols(self) -> int:
        return len(self.lines[0])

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

    def neighbors(self, cell: Cell, diagonal: bool = False) -> Iterator[tuple[Cell, float]]:
        """Each cell one step away, with the cost of that step. A diagonal step cuts no corner."""
        row, col = cell
        for down, right in STRAIGHT:
            if self.is_open(r := row + down, c := col + right):
                yield (r, c), COSTS[self.lines[r][c]]
        for down, right in DIAGONAL if diagonal else ():
            if (
                self.is_open(r := row + down, c := col + right)
                and self.is_open(r, col)
                and self.is_open(row, c)
            ):
                yield (r, c), math.sqrt(2) * COSTS[self.lines[r][c]]

    # The flat form that the search reads, with walls between the rows and after them.

    @cached_property
    def _costs(self) -> bytes:
        return (WALL.join(self.lines) + WALL * (self._width + 2)).encode().translate(AS_COSTS)

    @cached_property
    def _has_free_cells(self) -> bool:
        return 0 in self._costs

    @property
    def _width(self) -> int:
        return self.cols + 1

    def _place(self, cell: Cell) -> int:
        return cell[0] * self._width + cell[1]

    def _moves(self, diagonal: bool) -> list[tuple[int, float, tuple[int, ...]]]:
        """Each step as a change of place, with its length and the corners that it passes."""
        straight = [(self._place(step), 1, ()) for step in STRAIGHT]
        slanted = [(self._place(step), ROOT_2, (step[0] * self._width, step[1])) for step in DIAGONAL]
        return [*straight, *(slanted if diagonal else ())]

    def _cost_of(self, path: list[Cell]) -> float:
        return sum(
            COSTS[self.lines[r][c]] * (math.sqrt(2) if r != row and c != col else 1)
            for (row, col), (r, c) in pairwise(path)
        )

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        small = self.rows * self.cols <= 1000
        return f"Grid.from_text({str(self)!r})" if small else f"<Grid, {self.rows}×{self.cols}>"


def text_of(content: bytes) -> str:
    check_size(len(content))
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if wide else "utf-8", errors="replace")


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise ValueError(
            f"This file is too large: a grid may have up to {maps.MAX_SIDE}×{maps.MAX_SIDE} cells."
        )


def with_ends(drawing: str) -> tuple[Grid, Cell, Cell]:
    """The grid, start and goal of a drawing that marks the two with S and G."""
    grid = Grid.from_text(drawing.replace("S", ".").replace("G", "."))
    start, goal = (divmod("".join(drawing.split()).index(end), grid.cols) for end in "SG")
    return grid, start, goal
