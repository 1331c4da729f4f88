"""The shape of the crowd on the board, whatever its colours: who stands in whose way."""

from collections import deque
from functools import cache, lru_cache
from typing import NamedTuple, Protocol, Self, TypeVar

from playground.games.carjam.moves import Tap
from playground.games.carjam.rules import NAMES, CarJamRules
from playground.pathfinding.grid import STRAIGHT, WALL, Cell

EMPTY = "."
AS_WALLS = str.maketrans(dict.fromkeys(NAMES, WALL))


class Crowd(NamedTuple):
    free: tuple[Cell, ...]
    """Those with nobody between them and the platform, in reading order."""
    in_the_way: dict[Cell, int]
    """For each character, the fewest others that stand between it and the platform."""


def crowd(columns: list[str]) -> Crowd:
    return _crowd("".join(columns).translate(AS_WALLS), len(columns[0]))


@lru_cache(maxsize=4096)  # a search meets the same few shapes again and again
def _crowd(shape: str, rows: int) -> Crowd:
    """One flood from the platform answers for everybody what A* answers for one."""
    unseen = {(i % rows, i // rows): mark == WALL for i, mark in enumerate(shape)}
    in_the_way = {}
    queue = deque(((rows, col), 0) for col in range(len(shape) // rows))
    while queue:
        (row, col), passed = queue.popleft()
        for down, right in STRAIGHT:
            if (cell := (row + down, col + right)) in unseen:
                if unseen.pop(cell):
                    in_the_way[cell] = passed
                    queue.append((cell, passed + 1))
                else:
                    queue.appendleft((cell, passed))
    return Crowd(tuple(sorted(cell for cell, others in in_the_way.items() if not others)), in_the_way)


def step_out(columns: list[str], cell: Cell, newcomer: str) -> None:
    """Empty a cell. With a newcomer, everything above it moves down and the newcomer enters at the top."""
    row, col = cell
    above, below = columns[col][:row], columns[col][row + 1 :]
    columns[col] = newcomer + above + below if newcomer else above + EMPTY + below


# The same flood, on one integer with a bit for each cell. A test holds the two to the same answers.

EDGE = "|"
"""Below each column, so that the flood cannot run from one into the next."""


def free_cells(columns: list[str]) -> tuple[Cell, ...]:
    """The cells with nobody between them and the platform, in reading order."""
    rows, cols = len(columns[0]), len(columns)
    return _free_cells(_bits(EDGE.join(columns) + EDGE, EMPTY), rows, cols)


def fewest_in_the_way(columns: list[str], color: str) -> int | None:
    """How many stand in the way of the nearest character of this colour.

    None if there is none on the board.
    """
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


# What the engine's helpers know of the engine. They cannot import it, since it imports them.


class JamState(Protocol):
    """Who stands where."""

    rules: CarJamRules
    columns: list[str]
    reserve: str
    cars: str
    aboard: int
    waiting: str

    def copy(self) -> Self: ...
    def at(self, cell: Cell) -> str: ...
    def everybody(self) -> str: ...
    def legal_moves(self) -> list[Tap]: ...
    def apply(self, move: Tap) -> None: ...


J = TypeVar("J", bound=JamState)
