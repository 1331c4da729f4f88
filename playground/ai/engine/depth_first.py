"""What minimax, alpha-beta and expectimax walk on, and how deep they go.

A search keeps only the top of its tree. It has no cache, so the rest can be searched again on demand.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from math import inf
from random import Random
from statistics import median
from typing import Any, TypeVar, cast

from playground.ai.engine.lookahead import Lookahead, Outcomes, legal_moves, unchanged
from playground.ai.engine.tree import CHANCE, LEAF, MAX, Node, NodeKind, NotTried
from playground.core.chance import Sampled, choice, what_fell
from playground.core.faults import Fault
from playground.core.position import Move, Position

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


class DepthFirstSearch:
    """One search, to one depth. `others` is the kind of node at which another seat moves."""

    def __init__(
        self, algorithm: DepthFirstAlgorithm, lookahead: Lookahead, others: NodeKind, budget: float
    ) -> None:
        self.algorithm = algorithm
        self.lookahead = lookahead
        self.others = others
        self.budget = budget
        self.nodes = 0
        self.cut_short = False
        """Whether some line reached the depth before its end."""

    def run(self, depth: int) -> "SearchNode":
        root = PositionNode(self, self.lookahead.root, depth, KEPT_NODES)
        with unchanged(root.position):
            self.algorithm(root)
        self.budget = inf
        return root


class SearchNode(Node):
    search: DepthFirstSearch
    depth: int
    branches: Sequence[Any]
    """The legal moves, or the outcomes of chance."""
    room: int
    """How many nodes may be kept from here down."""
    window: tuple[float, ...] = ()
    """Alpha and beta, as the search came with them."""
    kept: list[Node] | None = None
    """The children that were tried, if there was room for them."""

    def score(self) -> float:
        raise NotImplementedError

    def child(self, branch: Any, room: int) -> "SearchNode":
        raise NotImplementedError

    def expand(self) -> Iterator["SearchNode"]:
        room = (self.room - 1) // len(self.branches)
        if room <= 0 and self.room < KEPT_NODES:
            for branch in self.branches:
                yield self.child(branch, 0)
            return
        kept = self.kept = []
        for branch in self.branches:
            kept.append(child := self.child(branch, room))
            yield child

    @property
    def folded(self) -> bool:
        """Whether its children must be searched again to be seen."""
        return self.kind != LEAF and self.kept is None

    @property
    def children(self) -> Sequence[Node]:
        if self.folded:
            self.kept = self.searched_again().kept
        tried = self.kept or []
        return [*tried, *map(NotTried, self.branches[len(tried) :])]

    def searched_again(self) -> "SearchNode":
        """This node as the root of a tree of its own, with as much of that kept as of any."""
        twin = copy.copy(self)
        twin.room = KEPT_NODES
        self.search.algorithm(twin, *self.window)
        if (twin.value, twin.below) != (self.value, self.below):
            raise Fault(
                "Searching again gives another result, so the game or its evaluate changes between calls",
                self.position,
            )
        return twin


class PositionNode(SearchNode):
    def __init__(self, search: DepthFirstSearch, position: Position, depth: int, room: int) -> None:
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
        lookahead = self.search.lookahead
        return lookahead.score(self.position, self.over, lookahead.seat)

    def child(self, branch: Move, room: int) -> SearchNode:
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

    def __init__(self, search: DepthFirstSearch, outcomes: Outcomes, depth: int, room: int) -> None:
        self.search, self.branches, self.depth, self.room = search, outcomes, depth, room
        self.sampled = isinstance(outcomes, Sampled)

    def child(self, branch: tuple[float, Position], room: int) -> SearchNode:
        child = PositionNode(self.search, branch[1], self.depth, room)
        child.probability, child.fell = branch[0], what_fell(branch)
        return child


def recorded(algorithm: A) -> A:
    """Wrap a search so that each node notes what was found there. The search itself then need not."""

    @wraps(algorithm)
    def recording(node: SearchNode, *window: float) -> float:
        before = node.search.nodes
        node.value = value = algorithm(node, *window)
        node.window, node.below = window, node.search.nodes - before
        return value

    return cast(A, recording)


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


def to_depth(
    algorithm: DepthFirstAlgorithm, lookahead: Lookahead, others: NodeKind, depth: int, prunes: bool = True
) -> SearchNode:
    """One search. Unless it `prunes`, its size can be told beforehand."""
    try:
        if not prunes and _is_far_too_large(lookahead, depth):
            raise OverBudget
        return DepthFirstSearch(algorithm, lookahead, others, MOST_NODES).run(depth)
    except OverBudget:
        raise ValueError(
            f"Depth {depth} takes more than {MOST_NODES:,} positions here. Give a smaller depth, or none."
        ) from None


def deepening(
    algorithm: DepthFirstAlgorithm, lookahead: Lookahead, others: NodeKind, budget: int
) -> SearchNode:
    """The deepest search that fits the budget. One move ahead is always searched."""
    root = to_depth(algorithm, lookahead, others, 1)
    sizes = [1, 1, 1 + root.below]
    while root.search.cut_short and root.depth < DEEPEST:
        left = budget - sum(sizes[2:])
        growth = (sizes[-1] / sizes[-3]) ** 0.5  # over two depths, since alpha-beta grows unevenly
        if sizes[-1] * growth > left:
            break
        try:
            root = DepthFirstSearch(algorithm, lookahead, others, left).run(root.depth + 1)
        except OverBudget:
            break
        sizes.append(1 + root.below)
    lookahead.check_it_ends()
    return root
