"""How close a board looks to its next line, without looking ahead."""

import math
from collections.abc import Callable
from functools import cache
from operator import itemgetter

from playground.games.eel.lines import EMPTY, KINDS, WILDS, spans

LINE = 10**9
"""The value of a complete line."""
MOST_REMEMBERED = 200_000


def worth_of(matching: int, empty: int, size: int) -> int:
    """How promising a line is: four times for each piece that matches, and half for each in the way."""
    return LINE if matching == size else int(4**matching // 2 ** (size - matching - empty))


def promising_kinds(board: str, size: int) -> str:
    """Those with pieces enough for a line."""
    wilds = sum(map(board.count, WILDS))
    return "".join(kind for kind in KINDS if board.count(kind) + wilds >= size)


class _Worth(dict[str, int]):
    def __init__(self, kinds: str) -> None:
        self.kinds = kinds

    def __missing__(self, line: str) -> int:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        matching = max(map(line.count, self.kinds), default=0) + sum(map(line.count, WILDS))
        self[line] = worth_of(matching, line.count(EMPTY), len(line))
        return self[line]


_worth = cache(_Worth)


def valuer(board: str, size: int) -> Callable[[str], int]:
    """Adds up the worth of a board's lines: this board's, or that of any that it can slide into."""
    worth, lines_of = _worth(promising_kinds(board, size)).__getitem__, itemgetter(*spans(size))
    return lambda board: sum(map(worth, lines_of(board)))


def nearness(board: str, size: int) -> float:
    """From 0 to below 1, on the scale of matching pieces: each one more is worth about as much."""
    total, beyond = valuer(board, size)(board), 2 * size * 4**size
    return math.log(1 + min(total, beyond)) / math.log(2 * beyond)
