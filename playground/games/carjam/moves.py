"""The five moves, and their notation."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from playground.core.errors import quoted
from playground.pathfinding.grid import Cell


@dataclass(frozen=True)
class Tap:
    cell: Cell

    def __str__(self) -> str:
        return "tap {} {}".format(*self.cell)


tap_at = cache(Tap)
"""For listing moves, which a search does most: a tap is slower to make than to find."""


@dataclass(frozen=True)
class Exchange:
    one: Cell
    other: Cell

    def __str__(self) -> str:
        return "exchange {} {} {} {}".format(*self.one, *self.other)


DELETE, UNLOCK, CONTINUE = "delete", "unlock", "continue"
HELPS_IN_WORDS = {
    DELETE: "The front car and its colour are cleared away",
    UNLOCK: "A waiting spot is unlocked",
    CONTINUE: "The lost game is continued",
}

Move = Tap | Exchange | str


@lru_cache(maxsize=256)  # a move on screen is read several times
def parse(text: str) -> Move:
    word, _, rest = text.partition(" ")
    if text in (DELETE, UNLOCK, CONTINUE):
        return text
    if re.fullmatch(r"-?[0-9]{1,9}( -?[0-9]{1,9})*", rest):
        match word, [int(number) for number in rest.split()]:
            case "tap", [row, col]:
                return Tap((row, col))
            case "exchange", [row, col, other_row, other_col]:
                return Exchange((row, col), (other_row, other_col))
    raise ValueError(
        f"{quoted(text)} is not a move. Write 'tap ROW COL', 'exchange ROW COL ROW COL', "
        "'delete', 'unlock' or 'continue'."
    )
