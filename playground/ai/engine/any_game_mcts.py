"""What Monte Carlo tree search needs for a game that it knows nothing about.

That is a node for each way that the dice fall, exploration scaled to the returns, a position to draw at
each node, and a message for a fault in the engine.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Any, cast

from playground.ai.engine.depth_first import OverBudget
from playground.ai.engine.ends import finite
from playground.ai.engine.lookahead import Lookahead, culprit
from playground.ai.engine.tree import CHANCE, MAX, MIN
from playground.ai.mcts import Mcts, MctsNode
from playground.core.chance import Noticing
from playground.core.faults import FAULTS, Fault, raised
from playground.core.position import Move, Position, become, following, make_move, state_key

MOST_LEVELS = 150
"""A deeper tree could not be sent back from a worker."""


class DrawnMctsNode(MctsNode):
    """A move, the root, or an outcome of chance."""

    level = 1
    result: int | None = None
    """Whether the root's seat has won, if the game ends here."""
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
        self.spend: Callable[[], None] | None = None
        """Is called at each move of a playout, and may stop it by raising."""
        self._leaf: Any = self.root
        for move in lookahead.root.legal_moves():
            if not isinstance(move, Hashable):
                raise Fault(
                    f"A move must be fit to be a key, and a {type(move).__name__} is not. Make it a "
                    "@dataclass(frozen=True), or use a tuple or a text."
                )
        self.lookahead, self.root.position = lookahead, lookahead.root
        self._lowest, self._highest = inf, -inf

    def iterate(self, world: Position, rng: Random) -> None:
        try:
            super().iterate(world, rng)
        except (Fault, OverBudget):
            raise
        except FAULTS as error:
            raise Fault(raised(error, culprit(world, error)), world) from error

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        path = super().descend(world, Noticing(rng))
        self._leaf = path[-1]
        return path

    def play_out(self, world: Position, rng: Random) -> None:
        for made in range(self.longest_playout):
            if self.spend:
                self.spend()
            if not (moves := world.legal_moves()):
                if not made:
                    self._leaf.result = self.lookahead.result(world)
                return
            if (after := world.apply(moves[int(rng.random() * len(moves))], rng)) is not None:
                become(world, after)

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
        make_move(world, node.move, rng)
        nodes = [node]
        if not rng.rolled and not self.lookahead.hidden:
            return nodes
        if not self.lookahead.hidden:
            node.kind = CHANCE
            nodes.append(node.tried.setdefault(state_key(world), DrawnMctsNode(node.seat)))
            nodes[-1].level = node.level + 1
        if not nodes[-1].visits:
            nodes[-1].position = world.copy()
        return nodes

    def worth(self, world: Position) -> Sequence[float]:
        return [finite(worth) for worth in self.lookahead.worth(world, world.over)]

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        if min(returns) < self._lowest or max(returns) > self._highest:
            self._lowest, self._highest = min(self._lowest, *returns), max(self._highest, *returns)
            self.exploration = Mcts.exploration * (self._highest - self._lowest or 1)
        super().back_up(path, returns)

    def drop_unfinished(self) -> None:
        """Take out the nodes of a playout that was stopped, which have no visit."""
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            node.tried = {key: child for key, child in node.tried.items() if child.visits}
            waiting += node.children

    def ranked(self) -> list[MctsNode]:
        """The first moves, the best first: by their visits, unless the tree shows how the game must end.

        Playouts cannot tell a quick win from a slow one, nor see that a loss can be put off.
        """
        tried = self.root.children
        if self.lookahead.hidden or self.lookahead.ends.graded:
            return sorted(tried, key=lambda child: -child.visits)
        return sorted(tried, key=lambda child: (-self.forced(child), -child.visits))

    def forced(self, node: Any, depth: int = 1) -> float:
        """1/n if the tree shows a win in n moves from the root, −1/n for a loss, and otherwise 0."""
        if node.result is not None:
            return float(node.result / depth)
        if node.kind == CHANCE or not node.children:
            return 0
        known = [self.forced(child, depth + 1) for child in node.children] + ([] if node.options else [0])
        if node.kind == MAX:
            return max(known)
        # Of several other seats, none need choose the root's loss.
        return min(known) if self.root.position.seats == 2 else max(min(known), 0)
