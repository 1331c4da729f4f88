"""The shape of the crowd on the board, whatever its colours: who stands in whose way."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from playground.games.carjam.rules import NAMES
from playground.search.grid import STRAIGHT, WALL, Cell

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
