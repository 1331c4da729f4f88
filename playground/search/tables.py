"""A grid's costs as a table of numbers: checking one, and going between it and the grid's marks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.errors import quoted
from playground.core.words import counted

Table = NDArray[np.float64]

MAX_SIDE = 4096
MAX_COST = 1e100
"""So that no path's cost overflows."""
NO_DIGIT = "?"
WANTED = "rows of entry costs, such as [[1, 2.5], [math.inf, 1]], with inf for a wall"


def checked(rows: Any) -> Table:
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
        table: Table = np.ma.filled(given.astype(float), np.inf) + 0.0  # adding turns -0.0 into 0.0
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


def marks_of(table: Table) -> tuple[str, ...]:
    codes = np.full(table.shape, ord(NO_DIGIT), np.uint8)
    for mark, cost in MARKS.items():
        codes[table == cost] = ord(mark)
    return tuple(row.tobytes().decode() for row in codes)


def costs_of(lines: tuple[str, ...]) -> Table:
    by_code = np.array([MARKS.get(chr(code), np.inf) for code in range(128)])
    return by_code[np.frombuffer("".join(lines).encode(), np.uint8)].reshape(len(lines), -1)
