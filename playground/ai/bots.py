"""The searches as bots, which every game has unless it names one of its own alike."""

import copy
from functools import partial
from random import Random

from playground.ai.alphabeta import alphabeta
from playground.ai.engine import depth_first
from playground.ai.engine.any_game_mcts import MctsForAnyGame
from playground.ai.engine.depth_first import BUDGET, DEEPEST, MOST_NODES, DepthFirstAlgorithm
from playground.ai.engine.lookahead import Evaluate, Lookahead, unchanged
from playground.ai.engine.tree import CHANCE, MIN, Node, NodeKind
from playground.ai.expectimax import expectimax
from playground.ai.explain import beam_tree
from playground.ai.explain.steps import steps_below, steps_of
from playground.ai.explain.trace import SearchDecision
from playground.ai.minimax import minimax
from playground.core.bots import Bot, Seen, in_worker, with_dial
from playground.core.checks import whole_number
from playground.core.position import Move
from playground.core.words import counted

MOST_PLAYOUTS = 200_000
BEAM_BUDGET, MOST_BEAM_NODES = 20_000, 300_000
"""Less than the others', since a beam keeps its whole tree."""


def _depth_first_bot(algorithm: DepthFirstAlgorithm, others: NodeKind) -> Bot:
    """A bot that searches depth first with `algorithm`.

    `others` is the kind of node at which another seat moves.
    """

    def bot(
        seen: Seen,
        moves: list[Move],
        rng: Random,
        *,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        budget: int = BUDGET,
    ) -> SearchDecision:
        lookahead = Lookahead(seen, rng, evaluate)
        lookahead.determinize(seen, rng)
        if depth is None:
            root = depth_first.deepening(algorithm, lookahead, others, _count(budget, "budget", MOST_NODES))
        else:
            depth = _count(depth, "depth", DEEPEST)
            root = depth_first.to_depth(algorithm, lookahead, others, depth, prunes=algorithm is alphabeta)
        best = next(child for child in root.children if child.value == root.value)
        reach = f"{counted(root.depth, 'move')} ahead" if root.search.cut_short else "to the end of the game"
        why = f"Looking {reach}, it is worth"
        return SearchDecision(root, best, 1 + root.below, partial(steps_below, root), why)

    bot.__name__ = algorithm.__name__
    return in_worker(with_dial("depth", 1, 9)(bot))


@in_worker
@with_dial("playouts", 1, 5000)
def mcts(seen: Seen, moves: list[Move], rng: Random, *, playouts: int = 1000) -> SearchDecision:
    """Plays the move that its playouts visited most."""
    lookahead = Lookahead(seen, rng)
    search = MctsForAnyGame(lookahead)
    sample = partial(lookahead.root.sample, seen.seat)
    steps = partial(steps_of, search, sample, copy.copy(rng) if seen.explains else rng)
    with unchanged(lookahead.root):
        for played in range(_count(playouts, "number of playouts", MOST_PLAYOUTS)):
            search.iterate(sample(rng), rng)
            if played == 0:
                lookahead.check_it_ends()
    best = max(search.root.children, key=lambda child: child.visits)
    why = f"It has the most visits, {best.visits:,} of {playouts:,}, and a mean of"
    return SearchDecision(search.root, best, _positions_in(search.root), steps, why)


@in_worker
@with_dial("width", 1, 100)
def beam(
    seen: Seen,
    moves: list[Move],
    rng: Random,
    *,
    width: int = 20,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
) -> SearchDecision:
    """Plays the first move of the best line that it has kept."""
    lookahead = Lookahead(seen, rng, evaluate)
    lookahead.determinize(seen, rng)
    search, width = beam_tree.GameBeam(lookahead), _count(width, "width", 10_000)
    with unchanged(lookahead.root):
        if depth is None:
            search.run(width, DEEPEST, BEAM_BUDGET)
            lookahead.check_it_ends()
        elif not search.run(width, _count(depth, "depth", DEEPEST), MOST_BEAM_NODES):
            raise ValueError(f"That takes more than {MOST_BEAM_NODES:,} positions. Lower the width or depth.")
    beam_tree.back_up(search.root)
    best = search.root.best_child()
    steps = partial(beam_tree.steps_of, search, width)
    return SearchDecision(search.root, best, search.nodes, steps, "It starts the best line, which is worth")


SEARCHES: dict[str, Bot] = {
    "minimax": _depth_first_bot(minimax, others=MIN),
    "alphabeta": _depth_first_bot(alphabeta, others=MIN),
    "expectimax": _depth_first_bot(expectimax, others=CHANCE),
    "mcts": mcts,
    "beam": beam,
}


def _count(value: object, name: str, most: int) -> int:
    return whole_number(value, f"The {name}", low=1, high=most)


def _positions_in(root: Node) -> int:
    count, waiting = 0, [root]
    while waiting:
        node = waiting.pop()
        if node.kind != CHANCE:
            count += 1
        waiting += node.children
    return count
