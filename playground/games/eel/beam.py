"""Beam search for a short way to the next line. It only slides, so it can never see a refill."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from playground.games.eel.engine import Workshop
from playground.games.eel.lines import EMPTY, KINDS, WILDS, is_complete, spans
from playground.games.eel.moves import Shift

LINE = 10**9
"""The value of a complete line."""


class Node(NamedTuple):
    value: int
    board: str
    turn: int
    shifts: tuple[Shift, ...] = ()
    parent: "Node | None" = None


class Level(NamedTuple):
    kept: list[Node]
    dropped: list[Node]


@dataclass
class Search:
    levels: list[Level] = field(default_factory=list)

    @property
    def best(self) -> Node | None:
        return self.levels[-1].kept[0] if self.levels else None

    @property
    def found(self) -> bool:
        return self.best is not None and self.best.value >= LINE


def search(shop: Workshop, width: int, depth: int) -> Search:
    """Keep the `width` most promising boards at each depth. Boards met since the last line are left out."""
    size = shop.rules.size
    wilds = sum(map(shop.board.count, WILDS))
    worth = _worth("".join(kind for kind in KINDS if shop.board.count(kind) + wilds >= size))
    result, met, kept = Search(), {shop.board, *shop.trail}, [Node(0, shop.board, shop.turn)]
    while len(result.levels) < depth and not result.found:
        reached = []
        for node in kept:
            for shift, board, _ in shop.shifts(node.board, node.turn):
                if board not in met:
                    met.add(board)
                    value = sum([worth[board[span]] for span in spans(size)])
                    turn = shop.next_turn(board, node.turn)
                    reached.append(Node(value, board, turn, (*node.shifts, shift), node))
        if not reached:
            break
        reached.sort(key=lambda node: -node.value)
        kept = reached[:width]
        result.levels.append(Level(kept, reached[width:]))
    return result


MOST_REMEMBERED = 200_000


class _Worth(dict[str, int]):
    """How promising a line is: four times for each piece that matches, and half for each in the way."""

    def __init__(self, kinds: str) -> None:
        self.kinds = kinds  # those with pieces enough for a line

    def __missing__(self, line: str) -> int:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        matching = max(map(line.count, self.kinds), default=0) + sum(map(line.count, WILDS))
        wrong = len(line) - matching - line.count(EMPTY)
        self[line] = LINE if is_complete(line) else 4**matching >> wrong
        return self[line]


_worth = cache(_Worth)
