"""Two things that alpha-beta can remember: the positions that it has seen, and the moves that have cut."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import inf

from playground.core.position import Move


class TranspositionTable:
    """What is known of each position's value, for when another order of moves leads there again.

    A search that was cut off gives only a bound, so each entry is a lowest and a highest value.
    """

    def __init__(self) -> None:
        self._bounds: dict[Hashable, tuple[float, float]] = {}

    def recall(self, key: Hashable, alpha: float, beta: float) -> tuple[float, float] | None:
        """The position's bounds, if they settle it between `alpha` and `beta`."""
        if key not in self._bounds:
            return None
        low, high = self._bounds[key]
        return (low, high) if low == high or low >= beta or high <= alpha else None

    def remember(self, key: Hashable, value: float, alpha: float, beta: float) -> None:
        low, high = self._bounds.get(key, (-inf, inf))
        self._bounds[key] = (value if value > alpha else low, value if value < beta else high)


class HistoryOrder:
    """The history heuristic: a move that has cut the search off elsewhere is likely to do so here."""

    def __init__(self) -> None:
        self._credit: Counter[tuple[int, str]] = Counter()

    def ordered(self, seat: int, moves: Sequence[Move]) -> list[Move]:
        return sorted(moves, key=lambda move: -self._credit[seat, str(move)])

    def credit(self, seat: int, move: Move, depth: int) -> None:
        """A cut high in the tree saves more, and counts for more."""
        self._credit[seat, str(move)] += depth * depth
