"""Beam search for a short way to the next line. It only slides, so it can never see a refill."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.ai.beam import BeamLevel, beam_search
from playground.games.eel.engine import Puzzle
from playground.games.eel.lines import EMPTY, KINDS, WILDS, slide
from playground.games.eel.moves import Shift, lanes
from playground.games.eel.scoring import LINE, promising_kinds, valuer, worth_of


class Reached(NamedTuple):
    value: int
    board: str
    turn: int
    shifts: tuple[Shift, ...] = ()
    parent: "Reached | None" = None


@dataclass
class BeamSearch:
    levels: list[BeamLevel[Reached]] = field(default_factory=list)

    @property
    def best(self) -> Reached | None:
        return self.levels[-1].kept[0] if self.levels else None

    @property
    def found(self) -> bool:
        return self.best is not None and self.best.value >= LINE


def search(puzzle: Puzzle, width: int, depth: int) -> BeamSearch:
    """Keep the `width` most promising boards at each depth. Boards met since the last line are left out."""
    value, met = valuer(puzzle.board, puzzle.rules.size), {puzzle.board, *puzzle.trail}

    def expand(node: Reached) -> Iterator[Reached]:
        for shift, board, _ in puzzle.shifts(node.board, node.turn):
            if board not in met:
                met.add(board)
                yield Reached(
                    value(board), board, puzzle.next_turn(board, node.turn), (*node.shifts, shift), node
                )

    result = BeamSearch()
    for level in beam_search(Reached(0, puzzle.board, puzzle.turn), expand, attrgetter("value"), width):
        result.levels.append(level)
        if result.found or len(result.levels) == depth:
            break
    return result


# The search of beam.py, a whole depth at once in NumPy, and with no steps.
#
# A test holds the two to the same answers. Here a board is a row of bytes, and a depth is an array of them.

Array = NDArray[Any]

COUNTED = [*KINDS, WILDS, EMPTY]
ONE_OF = np.zeros(256, np.int64)
"""By a piece's byte. Added up along a line, these hold the count of each of `COUNTED` in four bits."""
for place, pieces in enumerate(COUNTED):
    ONE_OF[list(pieces.encode())] = 1 << 4 * place


def first_shift(puzzle: Puzzle, width: int, depth: int) -> tuple[Shift | None, int]:
    """The first shift towards the best board, and that way's length if the board has a line, or else 0."""
    size, kinds = puzzle.rules.size, promising_kinds(puzzle.board, puzzle.rules.size)
    met = {board.encode() for board in (puzzle.board, *puzzle.trail)}
    boards, turns = np.frombuffer(puzzle.board.encode(), np.uint8)[None], np.array([puzzle.turn])
    firsts, to_a_line = None, 0
    for level in range(1, depth + 1):
        parents, shifts, reached = _after_every_shift(puzzle, boards, turns)
        new = _not_met(reached, met)
        if not len(new):
            break
        values = _values(reached[new], size, kinds)
        kept = new[np.argsort(-values, kind="stable")[:width]]
        boards, turns = reached[kept], turns[parents[kept]]
        firsts = shifts[kept] if firsts is None else firsts[parents[kept]]
        if values.max() >= LINE:
            to_a_line = level
            break
        if puzzle.seats == 2:
            turns = np.array(list(map(puzzle.next_turn, map(bytes.decode, _rows(boards)), turns.tolist())))
    return None if firsts is None else list(lanes(size))[firsts[0]], to_a_line


def _after_every_shift(puzzle: Puzzle, boards: Array, turns: Array) -> tuple[Array, Array, Array]:
    """For each legal shift of each board: that board's number, the shift's, and the board after it."""
    size, cells = puzzle.rules.size, _cells_of_lanes(puzzle.rules.size)
    before = _rows(boards.take(cells, axis=1))
    after = np.array(list(map(_slider(puzzle.rules.immovable_shields), before)))
    legal = (after != b"").reshape(len(boards), len(cells))
    if puzzle.seats == 2:
        legal &= np.arange(len(cells)) // (2 * size) == turns[:, None]
    parents, shifts = legal.nonzero()
    reached = boards[parents]
    slid = np.frombuffer(after[legal.ravel()].tobytes(), np.uint8).reshape(len(parents), size)
    reached[np.arange(len(parents))[:, None], cells[shifts]] = slid
    return parents, shifts, reached


def _not_met(boards: Array, met: set[bytes]) -> Array:
    new = []
    for number, board in enumerate(_rows(boards)):
        if board not in met:
            met.add(board)
            new.append(number)
    return np.array(new)


def _values(boards: Array, size: int, kinds: str) -> Array:
    ones = ONE_OF.take(boards.T).reshape(size, size, len(boards))
    lines = np.concatenate([ones.sum(axis=0), ones.sum(axis=1)])

    def count(pieces: str) -> Array:
        return np.asarray(lines >> 4 * COUNTED.index(pieces) & 15)

    matching = np.zeros_like(lines)
    for kind in kinds:
        matching = np.maximum(matching, count(kind))
    return np.asarray(_worths(size)[matching + count(WILDS), count(EMPTY)].sum(axis=0))


def _rows(cells: Array) -> list[bytes]:
    rows: list[bytes] = cells.view(f"S{cells.shape[-1]}").ravel().tolist()
    return rows


@cache
def _slider(shields: bool) -> Any:
    @lru_cache(maxsize=2**16)
    def slid(line: bytes) -> bytes:
        """The line after a slide, or nothing if no piece moves."""
        after = slide(line.decode(), shields)
        return after.line.encode() if after.paths else b""

    return slid


@cache
def _cells_of_lanes(size: int) -> Array:
    return np.array(list(lanes(size).values()))


@cache
def _worths(size: int) -> Array:
    """A table of what a line is worth, by the numbers of matching pieces and of empty cells."""
    counts = range(size + 1)
    return np.array([[worth_of(m, min(e, size - m), size) for e in counts] for m in counts], np.int64)
