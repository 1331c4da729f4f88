"""The flood of crowd.py on one integer with a bit for each cell. A test holds the two to the same answers."""

from functools import cache, lru_cache

from playground.games.carjam.crowd import EMPTY
from playground.search.grid import Cell

EDGE = "|"
"""Below each column, so that the flood cannot run from one into the next."""


def free_cells(columns: list[str]) -> tuple[Cell, ...]:
    """Those with nobody between them and the platform, in reading order."""
    rows, cols = len(columns[0]), len(columns)
    return _free_cells(_bits(EDGE.join(columns) + EDGE, EMPTY), rows, cols)


def fewest_in_the_way(columns: list[str], color: str) -> int | None:
    """Of the nearest character of this colour. None if there is none on the board."""
    rows, cols, marks = len(columns[0]), len(columns), EDGE.join(columns) + EDGE
    if color not in marks:
        return None
    wanted, passable, others = _bits(marks, color), _bits(marks, EMPTY), 0
    while not (reached := _reached(passable, rows, cols)) & wanted:
        passable, others = passable | reached, others + 1
    return others


@lru_cache(maxsize=4096)
def _free_cells(empty: int, rows: int, cols: int) -> tuple[Cell, ...]:
    free = _reached(empty, rows, cols) & ~empty
    return tuple([cell for cell, bit in _cells(rows, cols) if free & bit])


def _reached(passable: int, rows: int, cols: int) -> int:
    """The cells that can be entered from the platform, through passable ones."""
    board, reached = _board_and_front_row(rows, cols)
    before = 0
    while (through := reached & passable) != before:
        before = through
        reached |= (through << 1 | through >> 1 | through << rows + 1 | through >> rows + 1) & board
    return reached


def _bits(marks: str, mark: str) -> int:
    return int(marks.encode().translate(_only(mark)), 2)


@cache
def _only(mark: str) -> bytes:
    return bytes(ord("1" if byte == ord(mark) else "0") for byte in range(256))


@cache
def _cells(rows: int, cols: int) -> list[tuple[Cell, int]]:
    return [((r, c), 1 << (cols - c) * (rows + 1) - 1 - r) for r in range(rows) for c in range(cols)]


@cache
def _board_and_front_row(rows: int, cols: int) -> tuple[int, int]:
    bits = [bit for _, bit in _cells(rows, cols)]
    return sum(bits), sum(bits[-cols:])
