"""A game's positions as numbered states, and what its moves earn."""

from collections.abc import Hashable
from numbers import Real

from playground.ai.engine.lookahead import legal_moves
from playground.core.errors import Unsuited, quoted
from playground.core.position import Move, Position, counters_of, hides_something, state_key

KEPT_POSITIONS = 2_000


class States:
    """Numbers each state as it is met. Positions that differ only in their `counters` are one state."""

    def __init__(self, root: Position) -> None:
        self.root, self.engine = root, type(root).__name__
        if hides_something(root):
            raise Unsuited(f"{self.engine} hides something, so no seat knows which state it is in.")
        self._counters = counters_of(root)
        self._numbers: dict[Hashable, int] = {}
        self._alike: dict[tuple[str, ...], tuple[Move, ...]] = {}
        self.moves: list[tuple[Move, ...]] = []
        self.positions: list[Position] = []
        """Of the first states, to draw them by."""
        self._scored = root.seats == 1 and hasattr(root, "score")
        if self._scored and not isinstance(score := root.score, Real):  # type: ignore[attr-defined]
            raise Unsuited(f"{self.engine}.score must be a number, not {quoted(score)}.")

    def __len__(self) -> int:
        return len(self.moves)

    def find(self, position: Position) -> int | None:
        return self._numbers.get(state_key(position, self._counters))

    def number(self, position: Position) -> int:
        """A position's state, which is added if it is new."""
        number = self._numbers.setdefault(state_key(position, self._counters), count := len(self.moves))
        if number == count:
            moves = tuple(legal_moves(position))
            self.moves.append(self._alike.setdefault(tuple(map(str, moves)), moves))
            if number < KEPT_POSITIONS:
                self.positions.append(position)
        return number

    def rewards(self, before: Position, after: Position, over: bool) -> list[float]:
        """What a move earns each seat: what it adds to the score, or else what the end returns."""
        if self._scored:
            return [after.score - before.score]  # type: ignore[attr-defined]
        return list(after.returns()) if over else [0.0] * before.seats
