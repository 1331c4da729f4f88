"""Monte Carlo tree search: select, expand, play out and back up. Each seat plays for itself."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import log, sqrt
from random import Random
from typing import Any

from playground.ai.engine.tree import Node
from playground.core.position import Move, Position

Policy = Callable[[Any, list[Move], Random], Move]
"""Picks one of these moves in this position."""


def first_move(position: Position, moves: list[Move], rng: Random) -> Move:
    return moves[0]


def random_move(position: Position, moves: list[Move], rng: Random) -> Move:
    return moves[int(rng.random() * len(moves))]


class MctsNode(Node):
    """A move, with what its playouts have returned to the seat that makes it."""

    visits: int
    value: float

    def __init__(self, seat: int, move: Move = None, parent: "MctsNode | None" = None) -> None:
        self.seat, self.move, self.parent = seat, move, parent
        self.visits = 0
        self.total = self.value = 0.0
        self.offered = 0
        """In how many playouts it was legal here. With hidden cards, that is not all of its parent's."""
        self.tried: dict[Hashable, MctsNode] = {}

    @property
    def children(self) -> list["MctsNode"]:
        return list(self.tried.values())


def ucb(mean: float, visits: int, offered: int, exploration: float) -> float:
    """The upper confidence bound: a move's mean, plus a bonus for having been tried seldom."""
    return mean + exploration * sqrt(log(offered) / visits)


@dataclass
class Mcts:
    root: MctsNode
    exploration: float = sqrt(2)
    untried_move: Policy = first_move
    playout_move: Policy = random_move
    longest_playout: int = 500
    """A longer one ends with the game's estimate."""

    def iterate(self, world: Position, rng: Random) -> None:
        """Make one playout in `world`, a copy of the root's position with the hidden cards dealt afresh."""
        path = self.descend(world, rng)
        self.play_out(world, rng)
        self.back_up(path, self.worth(world))

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        """Go down the tree, making the moves in `world`, until a node is added or the game ends."""
        path = [self.root]
        while node := self.next_node(path[-1], world, rng):
            path += self.make_move(node, world, rng)
            if not path[-1].visits:
                break
        return path

    def next_node(self, parent: MctsNode, world: Position, rng: Random) -> MctsNode | None:
        """A move that has not been tried here, or else the most promising. None at the end of the game."""
        seat, moves = world.turn, world.legal_moves()
        tried = [parent.tried[seat, move] for move in moves if (seat, move) in parent.tried]
        for node in tried:
            node.offered += 1
        if len(tried) < len(moves):
            untried = [move for move in moves if (seat, move) not in parent.tried]
            return self.expand(parent, seat, self.untried_move(world, untried, rng))
        return self.select(tried) if moves else None

    def select(self, options: list[MctsNode]) -> MctsNode:
        return max(options, key=lambda node: ucb(node.value, node.visits, node.offered, self.exploration))

    def expand(self, parent: MctsNode, seat: int, move: Move) -> MctsNode:
        new = parent.tried[seat, move] = type(parent)(seat, move, parent)
        new.offered = 1
        return new

    def make_move(self, node: MctsNode, world: Position, rng: Random) -> list[MctsNode]:
        """Make the node's move, and return the nodes that this adds to the path."""
        world.apply(node.move, rng)
        return [node]

    def play_out(self, world: Position, rng: Random) -> None:
        for _ in range(self.longest_playout):
            if not (moves := world.legal_moves()):
                return
            world.apply(self.playout_move(world, moves, rng), rng)

    def worth(self, world: Position) -> Sequence[float]:
        return world.returns() if world.over else world.estimate()

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        for node in path:
            node.visits += 1
            node.total += returns[node.seat]
            node.value = node.total / node.visits
