"""Reviewing Shamano: by playouts that go on as those of `mcts` do."""

from random import Random

from playground.ai.review.reviewer import Reviewer
from playground.games.shamano.engine import Battle
from playground.games.shamano.mcts import rule_of_thumb
from playground.games.shamano.moves import Move


class BattleReviewer(Reviewer[Battle]):
    effort = 2_500
    noticeable = 0.05

    def playout_move(self, position: Battle, moves: list[Move], rng: Random) -> Move:
        return rule_of_thumb(position, moves, rng)
