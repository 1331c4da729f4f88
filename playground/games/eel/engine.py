"""The rules of Eel, in the order of docs/eel.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from playground.core.chance import choice
from playground.core.errors import IllegalMove
from playground.core.position import Position
from playground.drawing.pictures import Picture
from playground.games.eel import dealer, moves, scoring, start
from playground.games.eel.lines import (
    BUCKET,
    EMPTY,
    HOLE,
    KINDS,
    LONGEST_TRAIL,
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
from playground.games.eel.picture import picture_of
from playground.games.eel.rules import EelRules
from playground.games.eel.scoring import nearness

AXES = ("row", "col")
MOVES_A_LINE = 5
"""About what a good player needs."""


@dataclass(eq=False, repr=False, slots=True)
class Puzzle(Position[Move, EelRules]):
    rules: EelRules
    board: str
    lines: int = 0
    tenths: int = 0  # of a point
    chain: int = 0
    moves: int = 0
    turn: int = 0
    idle: int = 0  # moves since the last line or shuffle
    trail: tuple[str, ...] = ()  # the boards since then, so that a bot need not come round to one

    @classmethod
    def deal(cls, rules: EelRules, rng: Random) -> Self:
        return cls(rules, dealer.deal(rules, rng))

    def copy(self) -> Self:
        counts = (self.lines, self.tenths, self.chain, self.moves, self.turn, self.idle)
        return type(self)(self.rules, self.board, *counts, self.trail)

    # Whose move, and which

    @property
    def seats(self) -> int:
        return self.rules.players

    def axes(self, turn: int) -> tuple[str, ...]:
        """The axes that a seat may shift. In Construction, seat 0 has the rows and seat 1 the columns."""
        return AXES if self.seats == 1 else AXES[turn : turn + 1]

    def shifts(self, board: str, turn: int) -> Iterator[tuple[Shift, str, Slid]]:
        return moves.shifts(board, self.rules.size, self.rules.immovable_shields, self.axes(turn))

    def slides(self) -> Mapping[Shift, tuple[str, Slid]]:
        """For each legal shift, the board that its slide leaves, and how the pieces get there."""
        return moves.slides(self.board, self.rules.size, self.rules.immovable_shields, self.axes(self.turn))

    def next_turn(self, board: str, turn: int) -> int:
        """A player with no legal shift is passed over."""
        return 1 - turn if self.seats == 2 and any(self.shifts(board, 1 - turn)) else turn

    def settle_turn(self) -> None:
        if not any(self.shifts(self.board, self.turn)):
            self.turn = self.next_turn(self.board, self.turn)

    def legal_moves(self) -> list[Move]:
        if self.over:
            return []
        found: list[Move] = list(self.slides())
        return [*found, SHUFFLE] if not found or self.idle >= self.rules.patience else found

    def parse(self, text: str) -> Move:
        return moves.parse(text)

    def move_in_words(self, move: Move) -> str:
        if not isinstance(move, Shift):
            return "The pieces are shuffled"
        return f"{'Row' if move.axis == 'row' else 'Column'} {move.index} slides {move.way}"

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

    def adopt(self, rules: EelRules) -> None:
        self.rules = rules
        self.settle_turn()

    # A move

    def apply(self, move: Move, rng: Random) -> None:
        if isinstance(move, Shift):
            self.shift(move, rng)
        else:
            self.board = dealer.scatter(self.board, self.rules.size, rng)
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
            self.clear_and_refill(sorted({cell for span in made + spilled for cell in cells_of(span)}), rng)
        else:
            self.chain, self.idle, self.trail = 0, self.idle + 1, (*self.trail, before)[-LONGEST_TRAIL:]
        for piece in fallen:
            self.make_up_for(piece, before, rng)
        outcome = scoring.MoveScore(shift.seconds, fallen, lines, len(spilled), self.chain)
        for reason, tenths in scoring.scored(outcome, self.rules):
            self.earn(tenths, reason)

    def earn(self, tenths: int, reason: str) -> None:
        self.tenths += tenths

    def slide(self, shift: Shift) -> str:
        """Slide a row or column, and return the pieces that fell into Holes."""
        lane, before = moves.lanes(self.rules.size)[shift], self.board
        self.board, slid = self.slides()[shift]
        return "".join(before[lane[origin]] for origin, _, falls in slid.paths if falls)

    def spill(self, made: list[slice]) -> list[slice]:
        """Spill the Buckets wave after wave, until a spill completes nothing.

        Returns the lines that spills completed.
        """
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
            self.repaint(splashes)
            wave = [span for span in complete_lines(self.board, size) if span not in complete]
            complete += wave
        return complete[len(made) :]

    def repaint(self, kinds: dict[int, str]) -> None:
        for cell, kind in kinds.items():
            self.board = put(self.board, cell, kind)

    def beside(self, cell: int) -> list[int]:
        size = self.rules.size
        row, col = divmod(cell, size)
        around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        return [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]

    def clear_and_refill(self, cells: list[int], rng: Random) -> None:
        cleared = "".join(EMPTY if cell in cells else piece for cell, piece in enumerate(self.board))
        self.board = dealer.refill(cleared, cells, self.lines, self.rules, rng)

    # Holes

    def make_up_for(self, piece: str, before: str, rng: Random) -> None:
        """What falls in is gone, unless the board had pieces enough and now has not."""
        size = self.rules.size
        too_few = pieces_on(self.board) < dealer.fewest_pieces(size) <= pieces_on(before)
        if too_few or (can_make(MAKEABLE, before, size) and not can_make(MAKEABLE, self.board, size)):
            self.drop(
                piece, [c for c in self.empty() if dealer.completes_nothing(self.board, c, piece, size)], rng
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

    def result(self) -> dict[str, Any]:
        return {"won": self.outcome == "won", "lines": self.lines, "score": self.score}

    def returns(self) -> list[float]:
        """Two players win or lose together."""
        return [1.0 if self.outcome == "won" else 0.0] * self.seats

    def estimate(self) -> list[float]:
        """The moves that are left, against those that the missing lines will take."""
        if self.over:
            return self.returns()
        left = self.rules.move_limit - self.moves
        missing = self.rules.lines_to_finish - self.lines - nearness(self.board, self.rules.size)
        return [left / (left + MOVES_A_LINE * missing)] * self.seats

    # Reading and writing

    def state(self) -> dict[str, Any]:
        plain = {key: getattr(self, key) for key in (*start.COUNTS, "score", "turn", "outcome")}
        return {"board": start.rows_of(self.board, self.rules.size), **plain, "trail": list(self.trail)}

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: EelRules) -> Self:
        puzzle = cls(**start.read(state, rules))
        puzzle.settle_turn()
        return puzzle

    def picture(self) -> Picture:
        return picture_of(self)

    def __str__(self) -> str:
        return start.text(self.state(), self.rules)
