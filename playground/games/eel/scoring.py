"""What a move scores. Points are kept in tenths, so that sums are exact."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from playground.games.eel.lines import BUCKET, EMPTY, KINDS, WILDS, spans
from playground.games.eel.rules import EelRules

CHAINS = {2: "Double", 3: "Triple", 4: "Bingo", 5: "Donkey", 6: "Vegas"}


class MoveScore(NamedTuple):
    seconds: float
    fallen: str
    lines: list[str]
    """As they stood when they cleared."""
    spilled: int
    """How many of them a spill completed."""
    chain: int


def tenths(points: float) -> int:
    return round(points * 10)


def chain_name(chain: int) -> str | None:
    return CHAINS.get(min(chain, max(CHAINS)))


def scored(outcome: MoveScore, rules: EelRules) -> Iterator[tuple[str, int]]:
    """Each reason, with the tenths that it gains or loses."""
    lines = len(outcome.lines)
    plain = sum(set(line).isdisjoint(WILDS) for line in outcome.lines)
    points = {
        "shift": -rules.shift_cost,
        "time": -min(outcome.seconds * rules.second_cost, rules.most_time_cost),
        "fell in a Hole": -rules.fall_cost * len(outcome.fallen),
        "Bucket lost": -rules.bucket_fall_cost * outcome.fallen.count(BUCKET),
        "line": rules.line_points * lines,
        "several at once": rules.combo_points * max(0, lines - 1),
        "spilled line": rules.spill_points * outcome.spilled,
        "no wilds": rules.plain_points * plain,
        "Hole and line": rules.patch_points if lines and outcome.fallen else 0,
        "chain": rules.chain_points * max(0, min(outcome.chain, max(CHAINS)) - 1),
    }
    return ((reason, tenths(amount)) for reason, amount in points.items() if tenths(amount))


# How close a board looks to its next line, without looking ahead.

LINE = 10**9
"""The value of a complete line."""
MOST_REMEMBERED = 200_000


def worth_of(matching: int, empty: int, size: int) -> int:
    """How promising a line is: four times for each piece that matches, and half for each in the way."""
    return LINE if matching == size else int(4**matching // 2 ** (size - matching - empty))


def promising_kinds(board: str, size: int) -> str:
    """The kinds with pieces enough for a line."""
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
    """A function that adds up the worth of the lines of this board, or of any that it can slide into."""
    worth, lines_of = _worth(promising_kinds(board, size)).__getitem__, itemgetter(*spans(size))
    return lambda board: sum(map(worth, lines_of(board)))


def nearness(board: str, size: int) -> float:
    """How near the board is to a line.

    From 0 to below 1, on the scale of matching pieces: each one more is worth about as much.
    """
    total, beyond = valuer(board, size)(board), 2 * size * 4**size
    return math.log(1 + min(total, beyond)) / math.log(2 * beyond)
