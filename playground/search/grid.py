"""A grid of cells, each a wall or ground with a cost of entering."""

import math
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from playground.core import files
from playground.core.errors import quoted

Cell = tuple[int, int]

WALL = "#"
COSTS = {".": 1} | {str(digit): digit for digit in range(10)}
MAX_SIDE = 1024
MAX_FILE = 4 * 2**20

STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Grid:
    lines: tuple[str, ...]

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A row a line: "#" is a wall, a digit the cost of entering, and "." costs 1."""
        if not isinstance(text, str):
            raise ValueError(f"A grid is drawn as text, such as '..#\\n.5.', not {quoted(text)}.")
        lines = text.removeprefix("\ufeff").splitlines()
        drawn = [number for number, line in enumerate(lines) if line.strip()]
        if not drawn:
            raise ValueError("The grid is empty; draw it with '.', '#' and digits.")
        rows = [line.strip() for line in lines[drawn[0] : drawn[-1] + 1]]
        if max(len(rows), len(rows[0])) > MAX_SIDE:
            raise ValueError(f"The grid is {len(rows)}×{len(rows[0])}; the limit is {MAX_SIDE}×{MAX_SIDE}.")
        for number, row in enumerate(rows, drawn[0] + 1):
            if strange := set(row) - {WALL, *COSTS}:
                column = min(lines[number - 1].index(mark, lines[number - 1].index(row)) for mark in strange)
                mark = lines[number - 1][column]
                raise ValueError(f"Line {number}, column {column + 1}: {mark!r} is not '.', '#' or a digit.")
            if len(row) != len(rows[0]):
                raise ValueError(f"Line {number} has {len(row)} cells, but the first row has {len(rows[0])}.")
        return cls(tuple(rows))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The grid in a text file."""
        content = files.read_up_to(path, MAX_FILE + 1)
        if len(content) > MAX_FILE:
            raise ValueError(f"This file is too large: a grid may have up to {MAX_SIDE}×{MAX_SIDE} cells.")
        wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return cls.from_text(content.decode("utf-16" if wide else "utf-8", errors="replace"))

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
                f"The {name} {(row, col)} is outside the grid, which runs from (0, 0) to {last}."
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

    def __str__(self) -> str:
        return "\n".join(self.lines)
