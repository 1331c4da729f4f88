"""What a search has learnt of a game's ends: which are wins, and whether a guess could outrank one."""

import math
from collections.abc import Sequence
from math import inf

from playground.ai.engine.typed_tree import TypedPosition
from playground.core.ending import ending_of
from playground.core.position import Position

WIN, DRAW, LOSS = 1, 0, -1
HUGE = 1e9
"""What an infinite worth counts as, where it must be averaged or told from another."""


def finite(value: float) -> float:
    return math.copysign(HUGE, value) if math.isinf(value) else value


class Ends:
    """The ends and the guesses that a search has met, as one seat sees them."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self.results: dict[tuple[float, ...], int] = {}
        """`WIN`, `DRAW` or `LOSS`, by an end's returns."""
        self.graded = False
        """Whether ends are worth points, so that one win may be better than another, or than none."""
        self.lowest_guess, self.highest_guess = inf, -inf

    def result(self, position: Position, returns: Sequence[float]) -> int:
        """Whether the seat has won here. A lone player's score counts as a win: the sooner the better."""
        if (known := tuple(returns)) not in self.results:
            ending, seats = ending_of(position), len(known)
            scored = seats == 1 and ending.kind == "draw"
            result = (
                WIN if scored or self._seat in ending.winners else DRAW if ending.kind == "draw" else LOSS
            )
            if isinstance(position, TypedPosition):  # whose numbers are only numbers
                result, scored = DRAW, True
            self.results[known] = result
            plain = {-inf, -1, 0, 1 / seats, 0.5, 1, inf}.issuperset(known)
            self.graded |= scored or not plain or len(self.worths(result)) > 1
        return self.results[known]

    def worths(self, result: int) -> set[float]:
        """What the ends with this result return to the seat."""
        return {returns[self._seat] for returns, each in self.results.items() if each == result}

    def result_worth(self, value: float, bonus: float = 0) -> tuple[int, float]:
        """`WIN` or `LOSS` and its worth, if a search's value is that of one. Else `DRAW` and the value."""
        for result in (WIN, LOSS):
            for worth in self.worths(result):
                if math.isclose(value, worth + result * bonus, rel_tol=1e-12, abs_tol=1e-12):
                    return result, worth if bonus else value
        return DRAW, value

    @property
    def constant_sum(self) -> bool:
        """Whether what one seat gains, the others lose."""
        sums = [sum(map(finite, returns)) for returns in self.results]
        return all(math.isclose(each, sums[0], abs_tol=1e-9) for each in sums)

    def bonus(self) -> float:
        """What to add to a win and take from a loss, so that no guess outranks it. Mostly 0."""
        outranked = self.highest_guess > min(self.worths(WIN), default=inf) or self.lowest_guess < max(
            self.worths(LOSS), default=-inf
        )
        if self.graded or not outranked:
            return 0
        largest = max(abs(finite(self.lowest_guess)), abs(finite(self.highest_guess)), 1)
        return float(10 ** math.ceil(math.log10(largest) + 1))
