"""What minimax, alpha-beta and expectimax walk on, and how deep they go.

A search keeps only the top of its tree. The rest is searched again on demand.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from math import inf
from random import Random
from statistics import median
from typing import Any, TypeVar, cast

from playground.ai.engine.ends import DRAW, LOSS, WIN, finite
from playground.ai.engine.lookahead import Lookahead, Outcomes, legal_moves, unchanged
from playground.ai.engine.tree import CHANCE, LEAF, MAX, MIN, Node, NodeKind, NotTried
from playground.ai.transpositions import HistoryOrder, TranspositionTable
from playground.core.chance import choice
from playground.core.faults import Fault
from playground.core.outcomes import Sampled, what_fell
from playground.core.position import Move, Position, state_key

DepthFirstAlgorithm = Callable[..., float]
A = TypeVar("A", bound=DepthFirstAlgorithm)

BUDGET = 100_000
"""Positions, over all depths, for a search that is given no depth."""
MOST_NODES = 3_000_000
DEEPEST = 100
"""Python's stack holds no more."""
KEPT_NODES = 1_000
PROBES = 31


class OverBudget(Exception):
    pass


@dataclass(frozen=True)
class Method:
    """A way to search. `others` is the kind of node at which another seat moves."""

    algorithm: DepthFirstAlgorithm
    others: NodeKind
    prunes: bool = False
    table: bool = False
    ordering: bool = False


class DepthFirstSearch:
    """One search, to one depth."""

    def __init__(self, method: Method, lookahead: Lookahead, budget: float) -> None:
        self.method, self.lookahead, self.budget = method, lookahead, budget
        self.others = method.others
        self.remembers = method.table or method.ordering
        self.bonus = lookahead.ends.bonus()
        self.nodes = 0
        self.cut_short = False
        """Whether some line reached the depth before its end."""
        self.forget()

    def forget(self) -> None:
        self.table, self.history = TranspositionTable(), HistoryOrder()

    def score(self, leaf: "PositionNode") -> float:
        return self.lookahead.with_bonus(leaf.position, leaf.over, self.bonus)

    def run(self, depth: int) -> "SearchNode":
        root = PositionNode(self, self.lookahead.root, depth, KEPT_NODES)
        with unchanged(root.position):
            self.search_from(root)
        self.budget = inf
        return root

    def search_from(self, root: "SearchNode", *window: float) -> None:
        """Search below a root. With a memory, a small tree is kept whole: no part would repeat alone."""
        fresh, before = copy.copy(root), self.nodes
        self.method.algorithm(root, *window)
        self.forget()
        if self.remembers and root.below < KEPT_NODES:
            vars(root).clear()
            vars(root).update(vars(fresh), room=inf)
            self.nodes = before
            self.method.algorithm(root, *window)
            self.forget()


class SearchNode(Node):
    search: DepthFirstSearch
    depth: int
    branches: Sequence[Any]
    """The legal moves, or the outcomes of chance."""
    room: float
    """How many nodes may be kept from here down."""
    window: tuple[float, ...] = ()
    """Alpha and beta, as the search came with them."""
    kept: list[Node] | None = None
    """The children that were tried, if there was room for them."""
    recalled: tuple[float, float] | None = None
    """Its lowest and highest value, if the table gave them."""
    reordered = False
    """Whether the history has put another move first."""
    last_tried: Any = None

    def score(self) -> float:
        raise NotImplementedError

    def child(self, branch: Any, room: float) -> "SearchNode":
        raise NotImplementedError

    def expand(self) -> Iterator["SearchNode"]:
        room = inf if self.room == inf else (self.room - 1) // len(self.branches)
        if room <= 0 and self.room < KEPT_NODES:
            for branch in self.branches:
                self.last_tried = branch
                yield self.child(branch, 0)
            return
        kept = self.kept = []
        for branch in self.branches:
            self.last_tried = branch
            kept.append(child := self.child(branch, room))
            yield child

    @property
    def folded(self) -> bool:
        """Whether its children must be searched again to be seen."""
        return self.kind != LEAF and self.kept is None

    @property
    def children(self) -> Sequence[Node]:
        if self.folded:
            twin = self.searched_again()
            self.kept, self.branches = twin.kept, twin.branches
        tried = self.kept or []
        return [*tried, *map(NotTried, self.branches[len(tried) :])]

    def searched_again(self) -> "SearchNode":
        """This node as the root of a tree of its own, with as much of that kept as of any."""
        twin = copy.copy(self)
        twin.room = KEPT_NODES
        self.search.search_from(twin, *self.window)
        # With a memory, it went another way while it knew the rest of the tree.
        if (twin.value, twin.below) != (self.value, self.below) and not self.search.remembers:
            raise Fault(
                "Searching again gives another result, so the game or its evaluate changes between calls",
                self.position,
            )
        return twin


class PositionNode(SearchNode):
    def __init__(self, search: DepthFirstSearch, position: Position, depth: int, room: float) -> None:
        search.nodes += 1
        if search.nodes > search.budget:
            raise OverBudget
        self.search, self.position, self.depth, self.room = search, position, depth, room
        self.branches = legal_moves(position)
        self.over = not self.branches
        if self.over or depth == 0:
            search.cut_short |= not self.over
            self.branches = ()
        else:
            self.kind = MAX if position.turn == search.lookahead.seat else search.others

    def score(self) -> float:
        return self.search.score(self)

    def child(self, branch: Move, room: float) -> SearchNode:
        outcomes = self.search.lookahead.outcomes(self.position, branch)
        child: SearchNode
        if len(outcomes) == 1:
            child = PositionNode(self.search, outcomes[0][1], self.depth - 1, room)
        else:
            child = ChanceNode(self.search, outcomes, self.depth - 1, room)
        child.move = branch
        if self.kind == CHANCE:
            child.probability = 1 / len(self.branches)
        return child


class ChanceNode(SearchNode):
    kind = CHANCE

    def __init__(self, search: DepthFirstSearch, outcomes: Outcomes, depth: int, room: float) -> None:
        self.search, self.branches, self.depth, self.room = search, outcomes, depth, room
        self.sampled = isinstance(outcomes, Sampled)

    def child(self, branch: tuple[float, Position], room: float) -> SearchNode:
        child = PositionNode(self.search, branch[1], self.depth, room)
        child.probability, child.fell = branch[0], what_fell(branch)
        return child


def recorded(algorithm: A) -> A:
    """Wrap a search so that each node notes what was found there. The search itself then need not."""

    @wraps(algorithm)
    def recording(node: SearchNode, *window: float) -> float:
        before = node.search.nodes
        if node.search.remembers and node.kind in (MAX, MIN):
            node.value = value = _with_memory(algorithm, node, *window)
        else:
            node.value = value = algorithm(node, *window)
        node.window, node.below = window, node.search.nodes - before
        return value

    return cast(A, recording)


def _with_memory(
    algorithm: DepthFirstAlgorithm, node: SearchNode, alpha: float = -inf, beta: float = inf
) -> float:
    """Alpha-beta at one node, with the search's table, its history order, or both."""
    search, seat = node.search, node.position.turn
    # With the depth, since a deeper search of the same position would not give minimax's value at this one.
    key = (state_key(node.position), node.depth) if search.method.table else None
    if key and (bounds := search.table.recall(key, alpha, beta)):
        node.kind, node.branches, node.recalled = LEAF, (), bounds
        return bounds[0] if bounds[0] >= beta else bounds[1]
    if search.method.ordering:
        first, node.branches = node.branches[0], search.history.ordered(seat, node.branches)
        node.reordered = node.branches[0] is not first
    value = algorithm(node, alpha, beta)
    if value >= beta if node.kind == MAX else value <= alpha:
        search.history.credit(seat, node.last_tried, node.depth)
    if key:
        search.table.remember(key, value, alpha, beta)
    return value


def _is_far_too_large(lookahead: Lookahead, depth: int) -> bool:
    """Whether the whole tree has far more than `MOST_NODES`, which searching would take minutes to find."""
    rng = Random(0)

    def estimate() -> float:
        """Knuth's estimate of the size: follow one random line, and suppose that all branch as it does."""
        position, level, total = lookahead.root, 1.0, 1.0
        for _ in range(depth):
            if not (moves := legal_moves(position)):
                break
            outcomes = lookahead.outcomes(position, choice(moves, rng))
            position, level = choice(outcomes, rng)[1], level * len(moves) * len(outcomes)
            total += level
        return total

    # The median, since one rare line can make the mean of a small tree large.
    return depth > 2 and estimate() > BUDGET and median(estimate() for _ in range(PROBES)) > 2 * MOST_NODES


def _searched(method: Method, lookahead: Lookahead, depth: int, budget: float) -> SearchNode:
    """One search, which is made again if its guesses turn out to outrank a win."""
    while (
        root := DepthFirstSearch(method, lookahead, budget).run(depth)
    ).search.bonus != lookahead.ends.bonus():
        pass
    return root


def to_depth(method: Method, lookahead: Lookahead, depth: int) -> SearchNode:
    """One search. Unless it prunes, its size can be told beforehand."""
    try:
        if not method.prunes and _is_far_too_large(lookahead, depth):
            raise OverBudget
        return _searched(method, lookahead, depth, MOST_NODES)
    except OverBudget:
        raise ValueError(
            f"Depth {depth} takes more than {MOST_NODES:,} positions here. Give a smaller depth, or none."
        ) from None


def deepening(method: Method, lookahead: Lookahead, budget: int) -> SearchNode:
    """The deepest search that fits the budget. One move ahead is always searched."""
    root = to_depth(method, lookahead, 1)
    sizes = [1, 1, 1 + root.below]
    while root.search.cut_short and root.depth < DEEPEST:
        left = budget - sum(sizes[2:])
        growth = (sizes[-1] / sizes[-3]) ** 0.5  # over two depths, since alpha-beta grows unevenly
        if sizes[-1] * growth > left:
            break
        try:
            root = _searched(method, lookahead, root.depth + 1, left)
        except OverBudget:
            break
        sizes.append(1 + root.below)
    lookahead.check_it_ends()
    return root


# Choosing among equal wins or losses. It is a search of its own, so that the tree stays the textbook's.


class TieBreak(DepthFirstSearch):
    """A search in which a win is worth a little more, and a loss a little less, the sooner it comes."""

    def __init__(self, method: Method, of: SearchNode, winning: bool) -> None:
        super().__init__(method, of.search.lookahead, MOST_NODES)
        self.bonus, self._winning = of.search.bonus, winning
        self._haste = 1e-9 * max(1, abs(finite(of.value or 0)))

    def score(self, leaf: PositionNode) -> float:
        if not leaf.over:
            return -inf if self._winning else finite(super().score(leaf))  # a win must be seen to its end
        return finite(super().score(leaf)) + self._haste * (leaf.depth + 1) * self.lookahead.result(
            leaf.position
        )


def best_move(root: SearchNode, method: Method) -> int:
    """The number of the root's best child: the quickest win, the slowest loss, or else the first of equals.

    `method` is the quickest that gives the same values as the root's own.
    """
    assert root.value is not None
    result, _ = root.search.lookahead.ends.result_worth(root.value, root.search.bonus)
    depths = (
        {WIN: range(1, root.depth + 1), LOSS: [root.depth], DRAW: []}[result]
        if len(root.branches) > 1
        else []
    )
    with suppress(OverBudget):
        for depth in depths:
            again = TieBreak(method, root, result == WIN).run(depth)
            if result == LOSS or (again.value or 0) > finite(root.value):
                return list(root.branches).index(again.children[_first_best(again)].move)
    return _first_best(root)


def _first_best(root: SearchNode) -> int:
    for number, child in enumerate(root.children):
        if child.value == root.value:
            return number
    raise ValueError("A move's outcomes are worth both ∞ and −∞, which have no average. Use finite numbers.")
