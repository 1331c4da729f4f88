"""A space whose nodes are found as the search goes: from a successor function, or from a game's positions."""

import math
import numbers
from collections.abc import Callable, Iterable
from itertools import count
from random import Random
from typing import Any

from playground.core.chance import Noticing
from playground.core.errors import Unsuited, quoted
from playground.core.position import Move, Position, counters_of, following, state_key
from playground.pathfinding.grid_moves import zero
from playground.pathfinding.space import Heuristic, Neighbors, Node

MOST_STATES = 250_000

PAIR = (tuple, list)
NUMBER = (int, float, numbers.Real)  # the first two are quicker to test for


class Goal:
    """A goal that is a test. It equals every node that passes, so any search can ask `node == goal`."""

    def __init__(self, test: Callable[[Node], object]) -> None:
        self._test = test

    def __call__(self, node: Node) -> bool:
        return bool(self._test(node))

    def __eq__(self, node: object) -> bool:
        return node is self or self(node)

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return "a goal"


class Successors:
    """The space that a function makes, which gives (node, cost) for each step from a node."""

    noun = "state"
    resolution = 2**-30

    def __init__(self, successors: Neighbors, most: int = MOST_STATES) -> None:
        self._successors, self.size = successors, most

    def node(self, value: Any, name: str) -> Node:
        try:
            hash(value)
        except TypeError:
            raise Unsuited(
                f"The {name} {quoted(value)} can change, so no search could remember it. "
                "Use a tuple or a frozenset."
            ) from None
        return value

    def is_open(self, node: Node) -> bool:
        return True

    def neighbors(self, node: Node) -> list[tuple[Node, float]]:
        steps: list[tuple[Node, float]] = []
        for step in self._successors(node):
            if not (isinstance(step, PAIR) and len(step) == 2 and isinstance(step[1], NUMBER)):
                raise Unsuited(f"A successor is a pair of a node and a cost, but {node} has {quoted(step)}.")
            if not step[1] >= 0:
                raise Unsuited(
                    f"The step from {node} to {step[0]} costs {step[1]}. A cost cannot be negative."
                )
            if len(steps) > self.size:
                raise Unsuited(f"{node} has more than {self.size:,} successors, which is the limit.")
            if step[1] < math.inf:
                steps.append((self.node(step[0], "successor"), step[1]))
        return steps

    def predecessors(self, node: Node) -> Iterable[tuple[Node, float]]:
        raise NotImplementedError

    def cost(self, node: Node, neighbor: Node) -> float:
        return min(cost for each, cost in self.neighbors(node) if each == neighbor)

    def heuristic(self, name: str | None) -> Heuristic:
        if name not in (None, "zero"):
            raise ValueError(f"The heuristic {name!r} is for grids. Give a function of a node.")
        return zero


class State:
    """A position as a node, with the move that led there. It has the position's attributes too.

    Unlike a position it is hashed only once, ignores `counters`, and can be sorted, as a heap of nodes needs.
    """

    __slots__ = ("_hash", "_key", "_order", "move", "position")
    _made = count()

    def __init__(self, position: Position, move: Move = None) -> None:
        self.position, self.move = position, move
        self._key, self._order = state_key(position, tuple(position.counters)), next(self._made)
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, State) else NotImplemented

    def __lt__(self, other: "State") -> bool:
        return self._order < other._order

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "position"), name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process hashes texts differently."""
        return State, (self.position, self.move)

    def __repr__(self) -> str:
        return "this position" if self.move is None else f"“{self.move}”"


class Moves:
    """The successors of a game for one that leaves nothing to chance."""

    def __init__(
        self, root: Position, cost: Callable[[Any, Move], float] | None, avoided: Iterable[Position] = ()
    ) -> None:
        name, self._cost = type(root).__name__, cost
        if root.seats != 1 or root.has_secrets:
            why = "has secrets" if root.seats == 1 else f"has {root.seats} seats"
            raise Unsuited(
                f"A path is for one seat that sees everything, and {name} {why}. Try strong or mcts."
            )
        if not (cost is None or callable(cost)):
            raise ValueError(f"cost must be a function of (position, move), not {quoted(cost)}.")
        counters_of(root)
        self._avoided = set(map(State, avoided))

    def __call__(self, state: State) -> Iterable[tuple[State, float]]:
        position, rng = state.position, Noticing(_UNUSED)
        for move in position.legal_moves():
            after = State(following(position, move, rng), move)
            if rng.rolled:
                raise Unsuited(
                    f"A path cannot be planned through chance, and {type(position).__name__}'s move "
                    f"{quoted(str(move))} uses it. Try value_iteration or expectimax."
                )
            if not (self._avoided and after in self._avoided):
                yield after, self._cost(position, move) if self._cost else 1


_UNUSED = Random(0)
