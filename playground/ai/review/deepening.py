"""Proving a position's value with the search of `strong`, which reaches further than listing them all."""

from random import Random

from playground.ai.engine.depth_first import OverBudget
from playground.ai.engine.lookahead import Lookahead
from playground.ai.engine.negamax import Allowance, Depth, Negamax
from playground.ai.engine.survey import surveyed
from playground.ai.review.judgements import Proof, Work
from playground.core.bots import Seen
from playground.core.position import Position, state_size

PIECE = 500
"""Positions between two yields. The table keeps what a piece has found, so the next goes on from there."""
SHARE = 0.4
"""Of the budget that is left, for one position."""


def cost_of(position: Position) -> int:
    """How many positions of a budget this one counts as. A large state is slow to copy."""
    return 1 + state_size(position) // 200


class Deepening:
    """Proves positions of a game for two in which nothing is hidden or left to chance.

    All its proofs share one budget of positions, and a table for each set of rules.
    """

    def __init__(self, budget: int) -> None:
        self._left = budget
        self._searches: dict[object, tuple[Lookahead, Negamax] | None] = {}
        self.ends: set[tuple[float, ...]] = set()

    def suits(self, position: Position) -> bool:
        if position.rules not in self._searches:
            self._searches[position.rules] = None
            if position.seats == 2:
                lookahead = Lookahead(Seen(position, {}, 0, explains=False), Random(0))
                lookahead.warns = False
                survey = surveyed(lookahead, Allowance(PIECE))
                if survey.suits_alpha_beta and not survey.has_chance:
                    self._searches[position.rules] = lookahead, Negamax(lookahead)
        search = self._searches[position.rules]
        return search is not None and not search[1].met_chance and search[0].ends.constant_sum

    def prove(self, position: Position) -> Work[Proof | None]:
        if not (self.suits(position) and (search := self._searches[position.rules])):
            return None
        lookahead, negamax = search
        found: list[Depth] = []
        enough, cost, piece = (1 - SHARE) * self._left, cost_of(position), PIECE
        while self._left - PIECE > enough:
            allowance, depths = Allowance(piece), len(found)
            try:
                found += negamax.deepening(position, allowance, depths + 1)
                enough = self._left
            except OverBudget:
                piece = PIECE if len(found) > depths else piece + PIECE // 5  # so that it cannot stand still
            self._left -= cost * allowance.spent
            yield
        self.ends |= lookahead.ends.results.keys()
        if not (found and found[-1].proved and self.suits(position)):
            return None
        worth = found[-1].worth
        ends = (returns for returns in lookahead.ends.results if returns[0] == worth)
        return next(((returns, found[-1].move) for returns in ends), None)

    def forget(self) -> None:
        self._searches = {}
