"""Monte Carlo tree search: select, expand, play out and back up. Each seat plays for itself."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, log, sqrt
from random import Random
from typing import Any

from playground.ai import faults
from playground.ai.lookahead import Lookahead
from playground.ai.tree import CHANCE, MAX, MIN, Node
from playground.core.chance import Noticing
from playground.core.errors import FAULTS
from playground.core.position import Move, Position, following

Policy = Callable[[Any, list[Move], Random], Move]

DEEPEST = 150
"""Levels of the tree. A deeper one could not be sent back from a worker."""


class MctsNode(Node):
    """A move, with what it has returned to the seat that makes it. Or the root, or an outcome of chance."""

    visits: int
    value: float

    def __init__(self, seat: int, move: Move = None, parent: "MctsNode | None" = None) -> None:
        self.seat, self.move, self.parent = seat, move, parent
        self.visits = 0
        self.total = self.value = 0.0
        self.offered = 0
        """In how many playouts it was legal here. With hidden cards, that is not all of its parent's."""
        self.tried: dict[Hashable, MctsNode] = {}
        self.fully_expanded = False
        """Never with hidden cards, where another deal may allow another move."""

    @cached_property
    def position(self) -> Any:
        """Only where chance had a part does the search keep it. Elsewhere the move is made again."""
        if self.kind == CHANCE or not self.parent:
            return None
        return following(self.parent.position, self.move, Random(0))

    @property
    def children(self) -> list["MctsNode"]:
        return list(self.tried.values())


def first_move(position: Position, moves: list[Move], rng: Random) -> Move:
    return moves[0]


def random_move(position: Position, moves: list[Move], rng: Random) -> Move:
    return moves[int(rng.random() * len(moves))]


@dataclass
class Mcts:
    lookahead: Lookahead
    exploration: float = sqrt(2)
    untried_move: Policy = first_move
    playout_move: Policy = random_move
    longest_playout: int = 500
    """A longer one ends with the game's estimate."""

    def __post_init__(self) -> None:
        self.root = MctsNode(self.lookahead.seat)
        self.root.position = self.lookahead.root
        self.lowest, self.highest = inf, -inf
        self.weight = self.exploration
        """Of exploration. It grows with the range of the returns, since those may be any numbers."""

    def iterate(self, world: Position, rng: Random) -> None:
        try:
            path = self.descend(world, rng)
            self.play_out(world, rng)
        except FAULTS as error:
            raise faults.raised_in(faults.culprit(world, error), world, error) from error
        self.back_up(path, self.lookahead.worth(world, world.over))

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        """Go down the tree until a node is added, making the moves in `world`."""
        path, dice = [self.root], Noticing(rng)
        while len(path) < DEEPEST and (node := self.next_node(path[-1], world, rng)):
            path += self.make_move(node, world, dice)
            if not path[-1].visits:
                break
        return path

    def next_node(self, parent: MctsNode, world: Position, rng: Random) -> MctsNode | None:
        """A move that has not been tried here, or else the best of those that have. None at an end."""
        if parent.fully_expanded:
            return self.select(parent.children)
        seat, moves = world.turn, world.legal_moves()
        tried = [parent.tried[seat, move] for move in moves if (seat, move) in parent.tried]
        if len(tried) < len(moves):
            untried = [move for move in moves if (seat, move) not in parent.tried]
            return self.expand(parent, seat, self.untried_move(world, untried, rng), tried)
        parent.fully_expanded = bool(moves) and not self.lookahead.hidden
        return self.select(tried) if moves else None

    def select(self, options: list[MctsNode]) -> MctsNode:
        """The first with the highest upper confidence bound."""
        best, highest, weight = options[0], -inf, self.weight
        for node in options:
            node.offered = offered = node.offered + 1
            ucb = node.value + weight * sqrt(log(offered) / node.visits)
            if ucb > highest:
                best, highest = node, ucb
        return best

    def expand(self, parent: MctsNode, seat: int, move: Move, tried: list[MctsNode]) -> MctsNode:
        parent.kind = MAX if seat == self.root.seat else MIN
        new = parent.tried[seat, move] = MctsNode(seat, move, parent)
        if not self.lookahead.hidden:  # so that a selection has the textbook's N, the parent's visits
            new.offered = parent.visits - 1
        for node in (*tried, new):
            node.offered += 1
        return new

    def make_move(self, node: MctsNode, world: Position, dice: Noticing) -> list[MctsNode]:
        """Returns the node, and then one for its outcome if dice fell for all to see."""
        dice.rolled = False
        world.apply(node.move, dice)
        nodes = [node]
        if not dice.rolled and not self.lookahead.hidden:
            return nodes
        if not self.lookahead.hidden:
            node.kind = CHANCE
            nodes.append(node.tried.setdefault(repr(world.state()), MctsNode(node.seat)))
        if not nodes[-1].visits:
            nodes[-1].position = world.copy()
        return nodes

    def play_out(self, world: Position, rng: Random) -> None:
        for _ in range(self.longest_playout):
            if not (moves := world.legal_moves()):
                return
            world.apply(self.playout_move(world, moves, rng), rng)

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        if min(returns) < self.lowest or max(returns) > self.highest:
            self.lowest, self.highest = min(self.lowest, *returns), max(self.highest, *returns)
            self.weight = self.exploration * (self.highest - self.lowest or 1)
        for node in path:
            node.visits += 1
            node.total += returns[node.seat]
            node.value = node.total / node.visits
