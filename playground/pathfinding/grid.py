"""Grids, and reading them from text."""

import math
import operator
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.errors import quoted
from playground.core.words import counted
from playground.runtime import files

# A grid's costs as a table of numbers: checking one, and going between it and the grid's marks.

Costs = NDArray[np.float64]

MAX_SIDE = 4096
MAX_COST = 1e100
"""So that no path's cost overflows."""
NO_DIGIT = "?"
WANTED = "rows of entry costs, such as [[1, 2.5], [math.inf, 1]], with inf for a wall"


def checked_costs(rows: Any) -> Costs:
    if isinstance(rows, list | tuple) and all(isinstance(row, list | tuple | np.ndarray) for row in rows):
        _check_lengths([len(row) for row in rows])
    try:
        given = np.ma.asarray(rows)
    except ValueError:
        raise ValueError(f"A grid is text, or {WANTED}; not {quoted(rows)}.") from None
    if given.ndim != 2:
        shape = f"an array of {counted(given.ndim, 'dimension')}" if given.ndim else quoted(rows)
        raise ValueError(f"A grid is text, or has two dimensions: {WANTED}. This is {shape}.")
    check_size(*given.shape)
    if given.dtype.kind == "b":
        raise ValueError("True could mean ground or a wall. Give costs, such as np.where(walls, np.inf, 1).")
    try:
        if given.dtype.kind not in "iufO":
            raise TypeError
        table: Costs = np.ma.filled(given.astype(float), np.inf) + 0.0  # adding turns -0.0 into 0.0
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"A cost must be a number. A grid is text, or {WANTED}.") from None
    fits = (table >= 0) & ((table <= MAX_COST) | (table == np.inf))
    if not fits.all():
        row, col = divmod(int(fits.argmin()), table.shape[1])
        raise ValueError(
            f"The cell {row, col} costs {table[row, col]:g}. A cost must be a number from 0 up to "
            f"{MAX_COST:g}, or inf for a wall."
        )
    return table


def _check_lengths(lengths: list[int]) -> None:
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(f"Row {row} has {counted(length, 'cell')}, but row 0 has {lengths[0]}.")
    check_size(len(lengths), max(lengths, default=0))


def check_size(rows: int, cols: int) -> None:
    if not rows or not cols:
        raise ValueError("The grid is empty; it needs at least one cell.")
    if max(rows, cols) > MAX_SIDE:
        raise too_large(f"is {rows}×{cols}")


def too_large(size: str) -> ValueError:
    return ValueError(f"The grid {size}; the limit is {MAX_SIDE}×{MAX_SIDE}.")


MARKS = {"#": np.inf} | {str(digit): digit for digit in range(10)} | {".": 1}


def marks_of(table: Costs) -> tuple[str, ...]:
    codes = np.full(table.shape, ord(NO_DIGIT), np.uint8)
    for mark, cost in MARKS.items():
        codes[table == cost] = ord(mark)
    return tuple(row.tobytes().decode() for row in codes)


def costs_of(lines: tuple[str, ...]) -> Costs:
    by_code = np.array([MARKS.get(chr(code), np.inf) for code in range(128)])
    return by_code[np.frombuffer("".join(lines).encode(), np.uint8)].reshape(len(lines), -1)


# Reading a grid's rows from text: our marks, a table of costs, or a Moving AI map.

MAX_FILE = 64 * 2**20
TABLE = "costs"
"""The first line of a table of costs."""
NOTE = "; "
"""A last line that starts so is no row. The lab saves its settings there."""

OURS = (re.compile(r"[^.#0-9]"), "'.', '#' or a digit")
MOVING_AI = (re.compile(r"[^.GSE@OTW]"), "ground ('.', 'G', 'S', 'E') or a wall ('@', 'O', 'T', 'W')")
AS_OURS = str.maketrans("GSE@OTW", "...####")
HEADER = re.compile(r"(type|height|width)\s+(\S+)", re.IGNORECASE)

SCENARIO = re.compile(r"version\s+[0-9.]+", re.IGNORECASE)
WANTED_IN_TEXT = "A grid is a text file of '.', '#' and digits, or a Moving AI .map file."
OTHER_FILES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "rich text (RTF)",
    b"\x93NUMPY": "a NumPy array, which pg.Grid(np.load(path)) reads",
}

NumberedLine = tuple[int, str]
Rows = tuple[str, ...] | Costs


def text_of(content: bytes) -> str:
    for signature, kind in OTHER_FILES.items():
        if content.startswith(signature):
            raise ValueError(f"This is not UTF-8 text, but {kind}. {WANTED_IN_TEXT}")
    if len(content) > MAX_FILE:
        raise ValueError(f"This file is too large: the limit is {MAX_FILE // 2**20} MB.")
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if wide else "utf-8", errors="replace")


def checked(rows: Any) -> Rows:
    """A grid's rows, checked: lines of our marks, or a table of costs."""
    if not (isinstance(rows, list | tuple) and rows and all(isinstance(row, str) for row in rows)):
        return checked_costs(rows)
    return _drawing(list(enumerate(rows, 1)))


def read(text: str) -> tuple[Rows, str]:
    """The rows, and the note below them."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    above, _, last = text.rpartition("\n")
    text, note = (above.rstrip(), last.removeprefix(NOTE)) if last.startswith(NOTE) else (text, "")
    if not text:
        raise ValueError("The grid is empty; draw it with '.', '#' and digits.")
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    if text.count("\n") - blank > 2 * MAX_SIDE:  # before millions of lines are numbered
        raise too_large(f"has {text.count(chr(10)) - blank + 1:,} lines")
    lines = list(enumerate(text.split("\n")[blank:], blank + 1))
    first = lines[0][1].strip()
    if SCENARIO.fullmatch(first):
        raise ValueError(
            "This is a Moving AI scenario (.scen), which lists starts and goals. "
            "Open the .map file that it names."
        )
    if first.startswith(("{", "[")):
        raise ValueError(f"This looks like JSON, such as a saved game or a notebook. {WANTED_IN_TEXT}")
    if HEADER.fullmatch(first):
        return _moving_ai(lines), note
    return _table(lines[1:]) if first.lower() == TABLE else _drawing(lines), note


def written(table: Costs) -> str:
    """A table of costs as text, with every digit, so that it reads back as it was."""
    rows = (" ".join(repr(cost).removesuffix(".0") for cost in row) for row in table.tolist())
    return "\n".join([TABLE, *rows]).replace("inf", "#")


def _table(lines: list[NumberedLine]) -> Costs:
    rows = []
    for number, line in lines:
        words = line.split(maxsplit=MAX_SIDE)
        check_size(len(lines), len(words) or 1)
        try:
            rows.append([math.inf if word == "#" else float(word) for word in words])
        except ValueError:
            wanted = "numbers and '#', with spaces between"
            raise ValueError(f"Line {number}: a row of costs has {wanted}, not {quoted(line)}.") from None
    return checked_costs(rows)


def _drawing(lines: list[NumberedLine]) -> tuple[str, ...]:
    return _rows(lines, len(lines[0][1].strip()), "the first row has", *OURS)


def _moving_ai(lines: list[NumberedLine]) -> tuple[str, ...]:
    size = {}
    for count, (number, line) in enumerate(lines, 1):
        if line.strip().lower() == "map":
            body = lines[count:]
            break
        if not (match := HEADER.fullmatch(line.strip())):
            expected = "a Moving AI map starts with the lines 'type', 'height', 'width' and 'map'"
            raise ValueError(f"Line {number}, column 1: {expected}, not {quoted(line.strip())}.")
        name, value = match[1].lower(), match[2]
        if name != "type":
            if not re.fullmatch(r"0*[1-9][0-9]{0,17}", value[:40]):
                place = f"Line {number}, column {line.rindex(value) + 1}"
                raise ValueError(
                    f"{place}: the {name} must be a whole number from 1 up, not {quoted(value)}."
                )
            size[name] = int(value[:40])
    else:
        raise ValueError(f"This Moving AI map breaks off at line {number}, before the line 'map'.")
    for name in ("height", "width"):
        if name not in size:
            raise ValueError(f"Line {number}, column 1: the map begins, but no line has given its {name}.")
    height, width = size["height"], size["width"]
    check_size(height, width)
    rows = _rows(body, width, "the map's width is", *MOVING_AI)
    if len(rows) != height:
        place = f"Line {number + min(len(rows), height) + 1}, column 1"
        raise ValueError(f"{place}: the map's height is {height}, but its rows number {len(rows)}.")
    return tuple(row.translate(AS_OURS) for row in rows)


def _rows(
    lines: list[NumberedLine], width: int, source: str, strange: re.Pattern[str], marks: str
) -> tuple[str, ...]:
    check_size(len(lines), width)
    for number, line in lines:
        row = line.strip()
        indent = line.index(row)
        if match := strange.search(row):
            place = f"Line {number}, column {indent + match.start() + 1}"
            if match[0] in "\ufffd\0":
                raise ValueError(f"{place}: this is not UTF-8 text. Save the grid as plain text in UTF-8.")
            raise ValueError(f"{place}: {match[0]!r} is not {marks}.")
        if len(row) != width:
            place = f"Line {number}, column {indent + min(len(row), width) + 1}"
            raise ValueError(f"{place}: this row has {counted(len(row), 'cell')}, but {source} {width}.")
    return tuple(line.strip() for _, line in lines)


# A grid of cells, each a wall or ground with a cost of entering.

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
        """Make a grid from text, its lines, or a table of the costs of entering, with inf for a wall."""
        rows = read(lines)[0] if isinstance(lines, str) else checked(lines)
        marks = rows if isinstance(rows, tuple) else marks_of(rows)
        object.__setattr__(self, "lines", marks)
        if not isinstance(rows, tuple) and any(NO_DIGIT in line for line in marks):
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
        return cls(text_of(files.read_up_to(path, MAX_FILE + 1)))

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
    def costs(self) -> Costs:
        """The cost of entering each cell, read-only, with inf for a wall."""
        exact = self._exact or costs_of(self.lines).tobytes()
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
        return written(self.costs) if self._exact else "\n".join(self.lines)

    def __repr__(self) -> str:
        small = self.rows * self.cols <= 1000
        return f"Grid.from_text({str(self)!r})" if small else f"<Grid, {self.rows}×{self.cols}>"


def with_ends(drawing: str) -> tuple[Grid, Cell, Cell]:
    """The grid, start and goal of a drawing that marks the two with S and G."""
    grid = Grid(drawing.replace("S", ".").replace("G", "."))
    start, goal = (divmod("".join(drawing.split()).index(end), grid.cols) for end in "SG")
    return grid, start, goal
