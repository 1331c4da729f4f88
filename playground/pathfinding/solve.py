"""`pg.solve`: a path search over the positions of a game for one, as a function and as bots."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from playground.ai.engine.lookahead import check_a_line
from playground.ai.plans.plan import position_in
from playground.core.bots import Bot, Decision, Seen, in_worker, looks_back, name_of, only_for
from playground.core.ending import ending_of
from playground.core.errors import Unsuited, quoted
from playground.core.game import Game
from playground.core.overrides import takes
from playground.core.position import Move, Position, state_size
from playground.pathfinding.explain.search_tree import SearchTree
from playground.pathfinding.find_path import FoundInATree
from playground.pathfinding.settings import Search, SearchSettings
from playground.pathfinding.state_space import MOST_STATES, Goal, Moves, State, Successors
from playground.pathfinding.trace import PathTrace
from playground.pathfinding.tree_search import search_as_tree

Guess = Callable[[Any], float]
Cost = Callable[[Any, Move], float]

ALGORITHMS = ["astar", "idastar", "greedy", "ucs", "dijkstra", "bfs", "dfs", "ids"]


class Solution(FoundInATree):
    """A way to win, if there is one. `path` has its positions."""

    def __init__(self, trace: PathTrace) -> None:
        super().__init__(trace, trace.path and [state.position for state in trace.path], len(trace.expanded))
        self.cost = self.tree.value
        self.moves: list[Move] | None = trace.path and _moves_along(trace)

    def __repr__(self) -> str:
        moves = self.moves and [*map(str, self.moves)]
        return f"Solution(moves={quoted(moves)}, cost={self.cost:g}, expanded={self.expanded})"


def _moves_along(trace: PathTrace) -> list[Move]:
    """The cheapest move for each step. A user's search may have kept a node that another move made."""
    return [
        min((step for step in trace.space.neighbors(here) if step[0] == there), key=lambda step: step[1])[
            0
        ].move
        for here, there in pairwise(trace.path or [])
    ]


def _is_won(state: object) -> bool:
    return isinstance(state, State) and state.position.over and ending_of(state.position).kind != "all lost"


def _guess_at(heuristic: Guess, state: State) -> float:
    return heuristic(state.position)


def _searched(
    root: Position,
    algorithm: str | Search,
    heuristic: Guess | None,
    cost: Cost | None,
    avoided: Iterable[Position] = (),
) -> PathTrace:
    guess: Any = None
    if heuristic is not None:
        if not takes(heuristic, ["position"]):
            raise ValueError(f"The heuristic must be a function of a position, not {quoted(heuristic)}.")
        guess = partial(_guess_at, heuristic)
        guess.__name__ = name_of(heuristic)
    space = Successors(Moves(root, cost, avoided), MOST_STATES // (1 + state_size(root) // 50))
    check_a_line(root, 4)
    trace = PathTrace(space, State(root.copy()), Goal(_is_won), SearchSettings(algorithm, guess))
    trace.as_tree = True
    search_as_tree(trace)
    return trace


def solve(
    game: Any, algorithm: str | Search = "astar", heuristic: Guess | None = None, cost: Cost | None = None
) -> Solution:
    """Search for a way to win a game of one seat and no chance, from where it stands.

    `heuristic(position)` guesses the cost that is left, and `cost(position, move)` is by default 1.
    `algorithm` may be your own generator, as for `find_path`.
    """
    if isinstance(game, Game):
        game.check_hints()
    return Solution(_searched(position_in(game), algorithm, heuristic, cost))


class PathDecision(SearchTree, Decision[Any]):
    """The first move of a path, with the search that found it."""

    tree: Any
    value: float
    nodes: int

    def __init__(self, trace: PathTrace) -> None:
        Decision.__init__(self, _moves_along(trace)[0])
        SearchTree.__init__(self, trace)


def _is_for_one(game: Any) -> bool:
    return game.Engine.seats in (Position.seats, 1) and not game.Engine.has_secrets


def _bot(algorithm: str) -> Bot:
    # These find some path, not the shortest. Asked afresh at each move, they could go round in a circle.
    wanders = algorithm in ("dfs", "greedy")

    def bot(
        seen: Seen,
        moves: list[Move],
        rng: Random,
        *,
        heuristic: Guess | None = None,
        cost: Cost | None = None,
    ) -> Any:
        position = seen.sample(rng)
        search = partial(_searched, position, algorithm, heuristic, cost)
        trace = search(before for before, _, _ in seen.past if before.rules == position.rules)
        if not trace.path and seen.past:
            trace = search()
        if not trace.path:
            raise Unsuited(f"No way wins from here: {trace.settings.title} has tried every one.")
        if wanders and not seen.explains:  # in the lab, where one `seen` lasts the whole game
            seen.past = [*seen.past, (position, None, None)]
        return PathDecision(trace)

    return in_worker(only_for(_is_for_one)(looks_back(bot) if wanders else bot))


SOLVERS = {algorithm: _bot(algorithm) for algorithm in ALGORITHMS}
