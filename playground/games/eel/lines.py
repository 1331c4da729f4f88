"""Pieces, and what happens along one row or column. A board is one string, row after row."""

from functools import cache, lru_cache
from typing import NamedTuple

KINDS = "abcdef"
EMPTY, BUCKET, IMMOVABLE, HOLE = ".", "*", "#", "O"
WILDS = BUCKET + IMMOVABLE
MOST_IMMOVABLES = MOST_HOLES = 2
LONGEST_TRAIL = 100
MAKEABLE = 3
"""How many lines there must always be pieces for."""


class Slid(NamedTuple):
    line: str
    paths: tuple[tuple[int, int, bool], ...]
    """For each piece that moved: from where, to where, and whether it fell into a Hole there."""


@lru_cache(maxsize=2**16)
def slide(line: str, shields: bool) -> Slid:
    """Push towards the start. Each piece, nearest to that edge first, slides until it meets another."""
    cells, paths = list(line), []
    first = line.rfind(IMMOVABLE) + 1 if shields else 0  # the push stops at an Immovable
    for start in range(first, len(cells)):
        if (piece := cells[start]) in (EMPTY, HOLE, IMMOVABLE):
            continue
        end = start
        while end and cells[end - 1] == EMPTY:
            end -= 1
        if end and cells[end - 1] == HOLE:
            cells[start] = cells[end - 1] = EMPTY
            paths.append((start, end - 1, True))
        elif end != start:
            cells[start], cells[end] = EMPTY, piece
            paths.append((start, end, False))
    return Slid("".join(cells), tuple(paths))


@lru_cache(maxsize=2**16)
def is_complete(line: str) -> bool:
    """Whether a line is full, with all its regular pieces equal."""
    return EMPTY not in line and HOLE not in line and len(set(line) - set(WILDS)) <= 1


@cache
def spans(size: int) -> tuple[slice, ...]:
    """The rows and then the columns, low numbers first."""
    rows = (slice(row * size, (row + 1) * size) for row in range(size))
    return (*rows, *(slice(col, size * size, size) for col in range(size)))


def cells_of(span: slice) -> range:
    return range(span.start, span.stop, span.step or 1)


def complete_lines(board: str, size: int) -> list[slice]:
    return [span for span in spans(size) if is_complete(board[span])]


def put(board: str, cell: int, piece: str) -> str:
    return board[:cell] + piece + board[cell + 1 :]


def pieces_on(board: str) -> int:
    return len(board) - board.count(EMPTY) - board.count(HOLE)


def can_make(lines: int, board: str, size: int) -> bool:
    """Whether there are pieces for so many lines that share none, with wilds standing for anything."""
    lacking = (
        min(size, max(0, nth * size - board.count(kind))) for kind in KINDS for nth in range(1, lines + 1)
    )
    return sum(sorted(lacking)[:lines]) <= board.count(BUCKET) + board.count(IMMOVABLE)
