"""The moves on a grid, and the heuristics for them."""

import math
from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from playground.pathfinding.grid import COSTS, DIAGONAL, STRAIGHT, WALL, Cell, Grid
from playground.pathfinding.space import Heuristic, resolution_of

# Estimates of the cost from one cell to another.

ROOT_2 = float.fromhex("0x1.6a09e668p0")
"""√2 to 11 digits. Its sums are exact in floating point, so ways that tie on paper tie in a search too."""

SLANT = ROOT_2 - 1
"""What a diagonal step costs more than a straight one."""


def manhattan(a: Cell, b: Cell) -> float:
    """The distance along rows and columns, which is exact on open ground without diagonals."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def octile(a: Cell, b: Cell) -> float:
    """The distance with diagonal steps, which is exact on open ground."""
    rows, cols = abs(a[0] - b[0]), abs(a[1] - b[1])
    return rows + SLANT * cols if rows > cols else cols + SLANT * rows


def euclidean(a: Cell, b: Cell) -> float:
    return math.dist(a, b)


def chebyshev(a: Cell, b: Cell) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def zero(a: Cell, b: Cell) -> float:
    return 0


HEURISTICS: dict[str, Heuristic] = {h.__name__: h for h in (manhattan, octile, euclidean, chebyshev, zero)}


# A grid as a search sees it: the moves from each cell, worked out once for all of them.

AS_COSTS = bytes(COSTS.get(chr(code), 0) for code in range(256))
AS_GROUND = bytes(chr(code) != WALL for code in range(256))


class GridMoves:
    """A cell's place is its index in the rows laid end to end, with a wall after each and walls below."""

    noun = "cell"

    def __init__(self, grid: Grid, diagonal: bool) -> None:
        self.grid, self.diagonal = grid, diagonal
        self.size, self.width = grid.rows * grid.cols, grid.cols + 1
        marks = (WALL.join(grid.lines) + WALL * (self.width + 2)).encode()
        self.ground = marks.translate(AS_GROUND)
        self.costs: Sequence[float] = marks.translate(AS_COSTS)
        self.resolution = 2.0**-20  # coarse, for heuristics that use every digit of √2
        if not grid.in_digits:
            self.costs = array("d", np.pad(grid.costs, (0, 1)).tobytes())
            self.resolution = resolution_of(float(grid.costs[grid.costs > 0].min()))

        # Each move has a bit. `exits` has a byte for each place, and `_moves` lists each byte's moves.
        # As one huge integer, the whole grid is shifted and compared at once.
        ground, exits = int.from_bytes(self.ground, "little"), 0
        self._moves: list[list[tuple[int, int, int, float]]] = [[]]
        for bit, (down, right) in enumerate(STRAIGHT + DIAGONAL if diagonal else STRAIGHT):
            step, allowed = self.place((down, right)), ground
            for by in {step, down * self.width, right} - {0}:  # a diagonal step cuts no corner
                allowed &= ground >> 8 * by if by > 0 else ground << -8 * by
            exits |= allowed << bit
            move = (down, right, step, ROOT_2 if down and right else 1)
            self._moves += [[*others, move] for others in self._moves]
        self.exits = exits.to_bytes(len(marks), "little")

    @cached_property
    def flat_moves(self) -> list[tuple[tuple[int, float], ...]]:
        """For each byte of `exits`: its moves as changes of place, with their lengths."""
        return [tuple((step, float(length)) for _, _, step, length in moves) for moves in self._moves]

    def place(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def node(self, value: Any, name: str) -> Cell:
        return self.grid.cell(value, name)

    def is_open(self, node: Cell) -> bool:
        return self.grid.is_open(*node)

    def neighbors(self, node: Cell) -> list[tuple[Cell, float]]:
        row, col = node
        place, costs = row * self.width + col, self.costs
        return [
            ((row + down, col + right), length * costs[place + step])
            for down, right, step, length in self._moves[self.exits[place]]
        ]

    def predecessors(self, node: Cell) -> list[tuple[Cell, float]]:
        row, col = node
        place = self.place(node)
        moves = self._moves[self.exits[place]]
        return [((row + down, col + right), length * self.costs[place]) for down, right, _, length in moves]

    def cost(self, node: Cell, neighbor: Cell) -> float:
        straight = node[0] == neighbor[0] or node[1] == neighbor[1]
        return self.costs[self.place(neighbor)] * (1 if straight else math.sqrt(2))

    def heuristic(self, name: str | None) -> Heuristic:
        if name:
            return HEURISTICS[name]
        distance, lowest = octile if self.diagonal else manhattan, self.grid.cost_range[0]
        if lowest >= 1:
            return distance
        return zero if lowest == 0 else lambda cell, goal: lowest * distance(cell, goal)


moves_on = lru_cache(maxsize=4)(GridMoves)
