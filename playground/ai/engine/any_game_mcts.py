"""What Monte Carlo tree search needs for a game that it knows nothing about.

That is a node for each way that the dice fall, exploration scaled to the returns, a position to draw at
each node, and a message for a fault in the engine.
"""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Any, cast

from playground.ai.engine.lookahead import Lookahead, culprit
from playground.ai.engine.tree import CHANCE, MAX, MIN
from playground.ai.mcts import Mcts, MctsNode
from playground.core.chance import Noticing
from playground.core.faults import FAULTS, Fault, raised
from playground.core.position import Move, Position, following

MOST_LEVELS = 150
"""A deeper tree could not be sent back from a worker."""


class DrawnMctsNode(MctsNode):
    """A move, the root, or an outcome of chance."""

    level = 1
    options: list[MctsNode] | None = None
    """Its children, once all are there. Never with hidden cards, where another deal may allow more."""

    @cached_property
    def position(self) -> Any:
        """The position after it. Unless chance had a part, the move is made again to find it."""
        if self.kind == CHANCE or not self.parent:
            return None
        return following(self.parent.position, self.move, Random(0))


class MctsForAnyGame(Mcts):
    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__(DrawnMctsNode(lookahead.seat))
        self.lookahead, self.root.position = lookahead, lookahead.root
        self._lowest, self._highest = inf, -inf

    def iterate(self, world: Position, rng: Random) -> None:
        try:
            super().iterate(world, rng)
        except Fault:
            raise
        except FAULTS as error:
            raise Fault(raised(error, culprit(world, error)), world) from error

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        return super().descend(world, Noticing(rng))

    def next_node(self, parent: Any, world: Position, rng: Random) -> MctsNode | None:
        if parent.options:  # no need to ask for the legal moves again
            for node in parent.options:
                node.offered += 1
            return self.select(parent.options)
        if parent.level >= MOST_LEVELS:
            return None
        chosen = super().next_node(parent, world, rng)
        if chosen and chosen.visits and not self.lookahead.hidden:
            parent.options = parent.children
        return chosen

    def expand(self, parent: Any, seat: int, move: Move) -> MctsNode:
        new: Any = super().expand(parent, seat, move)
        new.level, parent.kind = parent.level + 1, MAX if seat == self.root.seat else MIN
        if not self.lookahead.hidden:  # so that a selection has the textbook's N, the parent's visits
            new.offered = parent.visits
        return cast(MctsNode, new)

    def make_move(self, node: Any, world: Position, rng: Any) -> list[MctsNode]:
        """Return the node, and after it one for its outcome if dice fell for all to see."""
        rng.rolled = False
        world.apply(node.move, rng)
        nodes = [node]
        if not rng.rolled and not self.lookahead.hidden:
            return nodes
        if not self.lookahead.hidden:
            node.kind = CHANCE
            nodes.append(node.tried.setdefault(repr(world.state()), DrawnMctsNode(node.seat)))
            nodes[-1].level = node.level + 1
        if not nodes[-1].visits:
            nodes[-1].position = world.copy()
        return nodes

    def worth(self, world: Position) -> Sequence[float]:
        return self.lookahead.worth(world, world.over)

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        if min(returns) < self._lowest or max(returns) > self._highest:
            self._lowest, self._highest = min(self._lowest, *returns), max(self._highest, *returns)
            self.exploration = Mcts.exploration * (self._highest - self._lowest or 1)
        super().back_up(path, returns)
