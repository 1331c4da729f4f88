"""The rules of Eel, in the order of docs/eel.md."""

import copy
from collections.abc import Iterator
from random import Random
from typing import Any, Self

from playground.core.chance import choice
from playground.core.errors import IllegalMove
from playground.core.position import Position
from playground.games.eel import fill, moves, scoring
from playground.games.eel.lines import (
    BUCKET,
    EMPTY,
    HOLE,
    KINDS,
    MAKEABLE,
    MOST_HOLES,
    Slid,
    can_make,
    cells_of,
    complete_lines,
    pieces_on,
    put,
)
from playground.games.eel.moves import SHUFFLE, Move, Shift

AXES = ("row", "col")
LONGEST_TRAIL = 100


class Workshop(Position):
    def __init__(self, rules: Any, board: str) -> None:
        self.rules = rules
        self.board = board
        self.lines = self.tenths = self.chain = self.moves = self.turn = 0
        self.idle = 0  # moves since the last line or shuffle
        self.trail: tuple[str, ...] = ()  # the boards since then, so that a bot need not come round to one

    @classmethod
    def deal(cls, rules: Any, rng: Random) -> Self:
        return cls(rules, fill.deal(rules, rng))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.events = None
        return twin

    # Whose move, and which

    @property
    def seats(self) -> int:
        return int(self.rules.players)

    def shifts(self, board: str, turn: int) -> Iterator[tuple[Shift, str, Slid]]:
        """In Construction, seat 0 has the rows and seat 1 the columns."""
        axes = AXES if self.seats == 1 else AXES[turn : turn + 1]
        return moves.shifts(board, self.rules.size, self.rules.immovable_shields, axes)

    def next_turn(self, board: str, turn: int) -> int:
        """A player with no legal shift is passed over."""
        return 1 - turn if self.seats == 2 and any(self.shifts(board, 1 - turn)) else turn

    def settle_turn(self) -> None:
        if not any(self.shifts(self.board, self.turn)):
            self.turn = self.next_turn(self.board, self.turn)

    def legal_moves(self) -> list[Move]:
        if self.over:
            return []
        found: list[Move] = [shift for shift, _, _ in self.shifts(self.board, self.turn)]
        return [*found, SHUFFLE] if not found or self.idle >= self.rules.patience else found

    def parse(self, text: str) -> Move:
        return moves.parse(text)

    def check(self, move: Move) -> None:
        if move in self.legal_moves():
            return
        if self.over:
            raise IllegalMove(f"The round is {self.outcome}. Deal again, or undo.")
        if not isinstance(move, Shift):
            raise IllegalMove(f"A shuffle needs {self.rules.patience} moves without a line, not {self.idle}.")
        if not 0 <= move.index < self.rules.size:
            raise IllegalMove(
                f"There is no {move.axis} {move.index}: they run from 0 to {self.rules.size - 1}."
            )
        if self.seats == 2 and move.axis != AXES[self.turn]:
            raise IllegalMove(f"It is the turn of seat {self.turn}, who shifts a {AXES[self.turn]}.")
        raise IllegalMove(f"Pushing {move.axis} {move.index} {move.way} would change nothing.")

    def adopt(self, rules: Any) -> None:
        self.rules = rules
        self.settle_turn()

    # A move

    def apply(self, move: Move, rng: Random) -> None:
        if isinstance(move, Shift):
            self.shift(move, rng)
        else:
            self.board = fill.scatter(self.board, self.rules.size, rng)
            self.chain, self.idle, self.trail = 0, 0, ()
        self.moves += 1
        self.open_hole(rng)
        self.turn = self.next_turn(self.board, self.turn)

    def shift(self, shift: Shift, rng: Random) -> None:
        before = self.board
        fallen = self.slide(shift)
        made = complete_lines(self.board, self.rules.size)
        spilled = self.spill(made)
        lines = [self.board[span] for span in made + spilled]
        if lines:
            self.lines += len(lines)
            self.chain, self.idle, self.trail = self.chain + 1, 0, ()
            self.clear_and_refill(made + spilled, rng)
        else:
            self.chain, self.idle, self.trail = 0, self.idle + 1, (*self.trail, before)[-LONGEST_TRAIL:]
        for piece in fallen:
            self.make_up_for(piece, before, rng)
        outcome = scoring.Outcome(shift.seconds, fallen, lines, len(spilled), self.chain)
        for reason, tenths in scoring.scored(outcome, self.rules):
            self.tenths += tenths
            self.tell("scores", reason=reason, points=tenths / 10)

    def slide(self, shift: Shift) -> str:
        """Returns the pieces that fell into Holes."""
        lane, before = moves.lanes(self.rules.size)[shift], self.board
        self.board, slid = next(found[1:] for found in self.shifts(before, self.turn) if found[0] == shift)
        self.tell("slides", paths=[(lane[start], lane[end], falls) for start, end, falls in slid.paths])
        return "".join(before[lane[start]] for start, _, falls in slid.paths if falls)

    def spill(self, made: list[slice]) -> list[slice]:
        """Wave after wave, until a spill completes nothing. Returns the lines that spills completed."""
        size, complete, wave = self.rules.size, list(made), made
        while wave:
            safe = {cell for span in complete for cell in cells_of(span)}
            splashes: dict[int, str] = {}
            for span in wave:
                kind = next((piece for piece in self.board[span] if piece in KINDS), None)
                for bucket in (cell for cell in cells_of(span) if kind and self.board[cell] == BUCKET):
                    for cell in self.beside(bucket):
                        if kind and self.board[cell] in KINDS and cell not in safe:
                            splashes.setdefault(cell, kind)  # the first spill to reach a piece decides
            for cell, kind in splashes.items():
                self.board = put(self.board, cell, kind)
            if splashes:
                self.tell("spills", pieces=list(splashes.items()))
            wave = [span for span in complete_lines(self.board, size) if span not in complete]
            complete += wave
        return complete[len(made) :]

    def beside(self, cell: int) -> list[int]:
        size = self.rules.size
        row, col = divmod(cell, size)
        around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        return [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]

    def clear_and_refill(self, lines: list[slice], rng: Random) -> None:
        cells = sorted({cell for span in lines for cell in cells_of(span)})
        self.tell("clears", cells=cells, chain=scoring.chain_name(self.chain))
        cleared = "".join(EMPTY if cell in cells else piece for cell, piece in enumerate(self.board))
        self.board = fill.refill(cleared, cells, self.lines, self.rules, rng)

    # Holes

    def make_up_for(self, piece: str, before: str, rng: Random) -> None:
        """What falls in is gone, unless the board had pieces enough and now has not."""
        size = self.rules.size
        too_few = pieces_on(self.board) < fill.fewest_pieces(size) <= pieces_on(before)
        if too_few or (can_make(MAKEABLE, before, size) and not can_make(MAKEABLE, self.board, size)):
            self.drop(
                piece, [c for c in self.empty() if fill.completes_nothing(self.board, c, piece, size)], rng
            )

    def open_hole(self, rng: Random) -> None:
        if (
            self.rules.holes
            and self.moves % self.rules.hole_every == 0
            and self.board.count(HOLE) < MOST_HOLES
        ):
            self.drop(HOLE, self.empty(), rng)

    def empty(self) -> list[int]:
        return [cell for cell, piece in enumerate(self.board) if piece == EMPTY]

    def drop(self, piece: str, cells: list[int], rng: Random) -> None:
        if cells:
            self.board = put(self.board, choice(cells, rng), piece)

    # The end

    @property
    def outcome(self) -> str | None:
        if self.lines >= self.rules.lines_to_finish:
            return "won"
        return "lost" if self.moves >= self.rules.move_limit else None

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def score(self) -> float:
        return self.tenths / 10
