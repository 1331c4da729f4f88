"""`strong`: whichever search suits the game, within a budget of positions and of time."""

from contextlib import suppress
from math import inf
from random import Random

from playground.ai.bots import MOST_PLAYOUTS, beam_decision, count, mcts_decision, mcts_steps
from playground.ai.engine.any_game_mcts import MctsForAnyGame
from playground.ai.engine.depth_first import BUDGET, DEEPEST, MOST_NODES, OverBudget
from playground.ai.engine.lookahead import Evaluate, Lookahead, unchanged
from playground.ai.engine.negamax import Allowance, Depth, Negamax
from playground.ai.engine.survey import surveyed
from playground.ai.explain.beam_tree import GameBeam
from playground.ai.explain.depths import depths_decision
from playground.core.bots import Decision, Seen, in_worker
from playground.core.errors import quoted
from playground.core.position import Move

BEAM_WIDTH = 100
OVERTIME = 4
"""To find the reasons for a move that it once made, it may take this many times as long."""


@in_worker
def strong(
    seen: Seen,
    moves: list[Move],
    rng: Random,
    *,
    budget: int = BUDGET,
    seconds: float | None = None,
    evaluate: Evaluate | None = None,
) -> Decision:
    """The best that we have for this kind of game. With `seconds`, its move depends on the machine."""
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, or None, not {quoted(seconds)}.")
    seconds = seconds or seen.seconds or inf
    allowance = Allowance(count(budget, "budget", MOST_NODES), seconds)
    lookahead = Lookahead(seen, rng, evaluate)
    with unchanged(lookahead.root):
        decision = Thinking(lookahead, seen, rng, allowance).decision()
    return decision or Decision(moves[0], "There was no time to look at every move, so it takes the first.")


class Thinking:
    def __init__(self, lookahead: Lookahead, seen: Seen, rng: Random, allowance: Allowance) -> None:
        self._lookahead, self._seen, self._rng, self._allowance = lookahead, seen, rng, allowance
        self._negamax = Negamax(lookahead)
        self._depths: list[Depth] = []

    def decision(self) -> Decision | None:
        """Deepen where one side's gain is the other's loss. With no proof or guess, use a beam or MCTS."""
        lookahead = self._lookahead
        self._allowance.release(0.1)
        survey, alone = surveyed(lookahead, self._allowance), lookahead.root.seats == 1
        if survey.suits_alpha_beta:
            all_the_way = lookahead.can_guess and (survey.has_chance or not alone)
            self._deepen(1 if all_the_way else 0.4)
            if self._depths and (all_the_way or self._depths[-1].proved):
                return depths_decision(lookahead, self._depths)
        found = self._by_beam() if alone and lookahead.can_guess and not lookahead.hidden else self._by_mcts()
        return found or (depths_decision(lookahead, self._depths) if self._depths else None)

    def _is_wanted(self, move: Move) -> bool:
        return self._seen.played in (None, str(move))

    def _deepen(self, share: float) -> None:
        for times in (1, OVERTIME) if self._seen.played else (1,):
            self._allowance.release(times * share)
            with suppress(OverBudget):
                for found in self._negamax.deepening(
                    self._lookahead.root, self._allowance, len(self._depths) + 1
                ):
                    self._depths.append(found)
            if wanted := [found.depth for found in self._depths if self._is_wanted(found.move)]:
                del self._depths[wanted[-1] :]
                return
            if self._depths and self._depths[-1].proved:
                return

    def _by_beam(self) -> Decision | None:
        """Beams that grow wider, since a narrow one sees further in the same time."""
        found: list[Decision] = []
        self._allowance.release(1)
        width, spent = 1, False
        while width <= BEAM_WIDTH and not spent:
            search = GameBeam(self._lookahead, self._allowance.spend)
            try:
                search.run(width, DEEPEST, inf)
            except OverBudget:
                spent = True
            if search.bonus != self._lookahead.ends.bonus() and not spent:
                continue
            if search.root.reached and not (spent and found):
                found.append(beam_decision(search, width))
            width *= 3
        return max(reversed(found), key=lambda each: (self._is_wanted(each.move), each.value), default=None)

    def _by_mcts(self) -> Decision | None:
        lookahead, rng = self._lookahead, self._rng
        search = MctsForAnyGame(lookahead)
        steps = mcts_steps(search, rng, self._seen.explains)
        search.spend = self._allowance.spend
        self._allowance.release(0.95)
        with suppress(OverBudget):
            while search.root.visits < MOST_PLAYOUTS:
                search.iterate(lookahead.root.sample(lookahead.seat, rng), rng)
        search.spend = None
        search.drop_unfinished()
        if not (ranked := search.ranked()):
            return None
        self._allowance.release(1)
        best = next(
            (node for node in ranked if self._is_wanted(node.move) and not self._loses(node.move)), ranked[0]
        )
        played = self._seen.played and best is not ranked[0]
        return mcts_decision(search, best, steps, "it led when the bot’s time was up" if played else None)

    def _loses(self, move: Move) -> bool:
        """Whether deepening has seen far enough to prove a move lost, which playouts may overlook."""
        if self._depths and not self._seen.played:
            with suppress(OverBudget):
                return self._negamax.loses(
                    self._lookahead.root, move, self._depths[-1].depth, self._allowance
                )
        return False
