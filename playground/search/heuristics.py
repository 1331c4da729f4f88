"""Estimates of the cost from one cell to another."""

import math

from playground.search.grid import Cell
from playground.search.space import Heuristic

ROOT_2 = float.fromhex("0x1.6a09e668p0")
"""√2 to 11 digits. Its sums are exact in floating point, so ways that tie on paper tie in a search too."""

SLANT = ROOT_2 - 1
"""What a diagonal step costs more than a straight one."""


def manhattan(a: Cell, b: Cell) -> float:
    """Exact on open ground, moving straight."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def octile(a: Cell, b: Cell) -> float:
    """Exact on open ground, with diagonals."""
    rows, cols = abs(a[0] - b[0]), abs(a[1] - b[1])
    return rows + SLANT * cols if rows > cols else cols + SLANT * rows


def euclidean(a: Cell, b: Cell) -> float:
    return math.dist(a, b)


def chebyshev(a: Cell, b: Cell) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def zero(a: Cell, b: Cell) -> float:
    return 0


HEURISTICS: dict[str, Heuristic] = {h.__name__: h for h in (manhattan, octile, euclidean, chebyshev, zero)}
