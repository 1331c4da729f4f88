"""The moves, their notation, and the board that a shift leaves."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from playground.core.errors import quoted
from playground.games.eel.lines import Slid, cells_of, slide, spans

WAYS = {"row": ("left", "right"), "col": ("up", "down")}


@dataclass(frozen=True)
class Shift:
    axis: str
    index: int
    way: str
    seconds: float = field(default=0, compare=False)
    """What the player took. The engine never reads a clock, so a replay scores the same."""

    def __str__(self) -> str:
        taken = f" after {self.seconds:.1f}".removesuffix(".0") if self.seconds else ""
        return f"{self.axis} {self.index} {self.way}{taken}"


SHUFFLE = "shuffle"
Move = Shift | str

_NOTATION = re.compile(
    r"(?:shuffle|(row|col) (-?[0-9]{1,9}) (\w+))(?: after ([0-9]{1,9}\.?[0-9]*|\.[0-9]+))?"
)


@lru_cache(maxsize=256)  # a move on screen is read several times
def parse(text: str) -> Move:
    match = _NOTATION.fullmatch(text)
    if match and not match[1]:
        return SHUFFLE
    if not match or match[3] not in WAYS[match[1]]:
        raise ValueError(
            f"{quoted(text)} is not a move. Write 'row 2 left', 'row 2 right', 'col 3 up', 'col 3 down' or "
            "'shuffle'. A shift may end with its seconds, as in 'row 2 left after 4.5'."
        )
    return Shift(match[1], int(match[2]), match[3], round(float(match[4] or 0), 1))


@cache
def lanes(size: int) -> dict[Shift, tuple[int, ...]]:
    """Every shift, with its cells from the edge that it pushes towards."""
    found = {}
    for number, span in enumerate(spans(size)):
        axis, cells = "row" if number < size else "col", tuple(cells_of(span))
        for way, lane in zip(WAYS[axis], (cells, cells[::-1]), strict=True):
            found[Shift(axis, number % size, way)] = lane
    return found


@cache
def _slices(size: int, axes: tuple[str, ...]) -> list[tuple[Shift, slice]]:
    def sliced(lane: tuple[int, ...]) -> slice:
        step = lane[1] - lane[0]
        return slice(lane[0], lane[-1] + step if lane[-1] + step >= 0 else None, step)

    return [(shift, sliced(lane)) for shift, lane in lanes(size).items() if shift.axis in axes]


def shifts(board: str, size: int, shields: bool, axes: tuple[str, ...]) -> Iterator[tuple[Shift, str, Slid]]:
    """Each shift that changes something, with the board after its slide."""
    for shift, lane in _slices(size, axes):
        if (slid := slide(board[lane], shields)).paths:
            cells = list(board)
            cells[lane] = slid.line
            yield shift, "".join(cells), slid


@lru_cache(maxsize=256)
def slides(board: str, size: int, shields: bool, axes: tuple[str, ...]) -> Mapping[Shift, tuple[str, Slid]]:
    """`shifts`, kept for a while: a position in play is asked for them to check, to move and to draw."""
    return {shift: (after, slid) for shift, after, slid in shifts(board, size, shields, axes)}
