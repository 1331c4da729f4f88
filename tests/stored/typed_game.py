"""A user's game whose state is no plain JSON. Stored games are replayed with it, so never change it."""

from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

import playground as pg


class Side(Enum):
    LEFT = 0
    RIGHT = 1


class Spot(NamedTuple):
    row: int
    col: int


@dataclass(frozen=True)
class Stone:
    spot: Spot
    side: Side


class Stones(pg.Game):
    class Engine(pg.Position):
        @classmethod
        def deal(cls, rules, rng):
            return cls(
                rules,
                board=np.zeros((2, 2), np.int8),
                laid=set(),
                last=deque(maxlen=2),
                count=Counter(),
                by_row={},
            )

        def legal_moves(self):
            return np.argwhere(self.board == 0)

        def apply(self, move, rng):
            stone = Stone(Spot(*move), Side(move[1]))
            self.board[move] = 1
            self.laid.add(stone)
            self.last.append(move)
            self.count[stone.side] += 1
            self.by_row[move[0]] = self.board.sum(dtype=np.int64)


def begun():
    game = Stones(seed=1)
    game.play((0, 1))
    game.play((1, 0))
    started = Stones(start=game.snapshot())
    started.play((1, 1))
    return started
