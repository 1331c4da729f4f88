"""Finding out what kind of game it is, from a few games played at random."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from playground.ai.engine.depth_first import OverBudget
from playground.ai.engine.lookahead import Lookahead, apply, legal_moves
from playground.ai.engine.negamax import Allowance
from playground.core.chance import Noticing, choice
from playground.core.outcomes import Sampled
from playground.core.position import outcomes_after

GAMES, LONGEST = 8, 200


@dataclass
class Survey:
    suits_alpha_beta: bool
    """Whether nothing is hidden, chance can be listed, and one plays alone or two against each other."""
    has_chance: bool = False
    drags_on: bool = False
    """Whether a game at random has failed to end, as one of chess does."""


def surveyed(lookahead: Lookahead, allowance: Allowance) -> Survey:
    """What a few random games show. The lookahead learns of their ends."""
    root = lookahead.root
    survey = Survey(suits_alpha_beta=not lookahead.hidden and root.seats <= 2)
    picks, dice = Random(0), Noticing(Random(1))
    with suppress(OverBudget):
        for _ in range(GAMES if survey.suits_alpha_beta else 0):
            world = root.copy()
            for _ in range(LONGEST):
                allowance.spend()
                if not (moves := legal_moves(world)):
                    lookahead.result(world)
                    break
                move = choice(moves, picks)
                before, dice.rolled = world.copy() if root.has_chance else None, False
                apply(world, move, dice)
                if before is not None and dice.rolled:
                    survey.has_chance = True
                    if isinstance(outcomes := outcomes_after(before, move), Sampled):
                        return Survey(suits_alpha_beta=False, has_chance=True)
                    for _ in outcomes:
                        allowance.spend()
            else:
                survey.drags_on = True
    survey.suits_alpha_beta &= root.seats == 1 or lookahead.ends.constant_sum
    return survey
