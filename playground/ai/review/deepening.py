"""Proving a position's value with the search of `strong`, which reaches further than listing them all."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from playground.ai.engine.depth_first import OverBudget
from playground.ai.engine.lookahead import Lookahead
from playground.ai.engine.negamax import Allowance, Depth, Negamax
from playground.ai.engine.survey import surveyed
from playground.ai.review.judgements import Interval, Judgement, Proof, Work
from playground.core.bots import Seen
from playground.core.position import Move, Position, hides_something, state_size

PIECE = 500
"""Positions between two yields. The table keeps what a piece has found, so the next goes on from there."""
GLANCE = 3_000
"""Positions, to judge a move that cannot be proved."""
SHARE = 0.4
"""Of the budget that is left, for one position."""


def cost_of(position: Position) -> int:
    """How many positions of a budget this one counts as. A large state is slow to copy."""
    return 1 + state_size(position) // 200


class Search(NamedTuple):
    lookahead: Lookahead
    negamax: Negamax
    drags_on: bool


class Deepening:
    """Proves positions of a game for two in which nothing is hidden or left to chance.

    All its proofs share one budget of positions, and a table for each set of rules.
    """

    def __init__(self, budget: int) -> None:
        self._left = budget
        self._searches: dict[object, Search | None] = {}
        self.ends: set[tuple[float, ...]] = set()

    def _search(self, position: Position) -> Search | None:
        """The search for a position's rules, if they make such a game."""
        if position.rules not in self._searches:
            self._searches[position.rules] = None
            if position.seats == 2 and not hides_something(position):
                dealt = position.deal(position.rules, Random(0))
                lookahead = Lookahead(Seen(dealt, {}, 0, explains=False), Random(0))
                lookahead.warns = False
                survey = surveyed(lookahead, Allowance(PIECE))
                if survey.suits_alpha_beta and not survey.has_chance:
                    self._searches[position.rules] = Search(lookahead, Negamax(lookahead), survey.drags_on)
        search = self._searches[position.rules]
        return (
            search
            if search and not search.negamax.met_chance and search.lookahead.ends.constant_sum
            else None
        )

    def drags_on(self, position: Position) -> bool:
        """Whether the game is too long to play out at random, let alone to list."""
        return bool((search := self._search(position)) and search.drags_on and search.lookahead.can_guess)

    def judge(self, position: Position, move: Move) -> Work[Judgement]:
        """A move is a mistake if a short search shows that it loses, and finds one that does not."""
        search = self._search(position)
        assert search
        found: list[Depth] = []
        with suppress(OverBudget):
            allowance = Allowance(GLANCE)
            for depth in search.negamax.deepening(position, allowance):
                found.append(depth)
                yield
        with suppress(OverBudget):
            if found and search.negamax.loses(position, move, found[-1].depth, Allowance(GLANCE)):
                worths = [returns[position.turn] for returns in search.lookahead.ends.results]
                most = max(
                    *worths, *(sum(returns) - min(worths) for returns in search.lookahead.ends.results)
                )
                if not search.negamax.loses(position, found[-1].move, found[-1].depth, Allowance(GLANCE)):
                    # Nothing is known of the other move's worth, so it counts as an even game.
                    gap = most - min(worths)
                    kept = gap if found[-1].ends_in else gap / 2
                    return Judgement("estimated", Interval(kept, 0, gap), found[-1].move, min(worths) + kept)
        return Judgement("not proved")

    def prove(self, position: Position) -> Work[Proof | None]:
        if not (search := self._search(position)):
            return None
        lookahead, negamax, _ = search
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
        if not (found and found[-1].proved and self._search(position)):
            return None
        worth = found[-1].worth
        ends = (returns for returns in lookahead.ends.results if returns[0] == worth)
        return next(((returns, found[-1].move) for returns in ends), None)

    def forget(self) -> None:
        self._searches = {}
