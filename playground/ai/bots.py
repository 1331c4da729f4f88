"""The searches as bots, which every game has unless it names one of its own alike."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random

from playground.ai.alphabeta import alphabeta
from playground.ai.engine import depth_first
from playground.ai.engine.any_game_mcts import MctsForAnyGame
from playground.ai.engine.depth_first import BUDGET, DEEPEST, MOST_NODES, Method
from playground.ai.engine.ends import WIN
from playground.ai.engine.lookahead import Evaluate, Lookahead, unchanged
from playground.ai.engine.tree import CHANCE, MIN, Node
from playground.ai.expectimax import expectimax
from playground.ai.explain import beam_tree
from playground.ai.explain.steps import figure, steps_below, steps_of
from playground.ai.explain.trace import SearchDecision
from playground.ai.mcts import MctsNode
from playground.ai.minimax import minimax
from playground.core.bots import Bot, Seen, Step, in_worker, with_dial
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.position import Move
from playground.core.words import counted

MOST_PLAYOUTS = 200_000
BEAM_BUDGET, MOST_BEAM_NODES = 20_000, 300_000
"""Less than the others', since a beam keeps its whole tree."""


MINIMAX, EXPECTIMAX = Method(minimax, others=MIN), Method(expectimax, others=CHANCE)
ALPHABETA = Method(alphabeta, others=MIN, prunes=True)


def _depth_first_bot(method: Method) -> Bot:
    def bot(
        seen: Seen,
        moves: list[Move],
        rng: Random,
        *,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        budget: int = BUDGET,
    ) -> SearchDecision:
        return _searched(method, seen, rng, depth, evaluate, budget)

    bot.__name__ = method.algorithm.__name__
    return in_worker(with_dial("depth", 1, 9)(bot))


@in_worker
@with_dial("depth", 1, 9)
def alphabeta_bot(
    seen: Seen,
    moves: list[Move],
    rng: Random,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    budget: int = BUDGET,
    table: bool = False,
    ordering: bool = False,
) -> SearchDecision:
    """Alpha-beta. Its table and its ordering are off by default, so that a count on paper matches."""
    for name, setting in {"table": table, "ordering": ordering}.items():
        if not isinstance(setting, bool):
            raise ValueError(f"{name} must be True or False, not {quoted(setting)}.")
    return _searched(replace(ALPHABETA, table=table, ordering=ordering), seen, rng, depth, evaluate, budget)


def _searched(
    method: Method, seen: Seen, rng: Random, depth: int | None, evaluate: Evaluate | None, budget: int
) -> SearchDecision:
    lookahead = Lookahead(seen, rng, evaluate)
    lookahead.determinize(seen, rng)
    if depth is None:
        root = depth_first.deepening(method, lookahead, count(budget, "budget", MOST_NODES))
    else:
        root = depth_first.to_depth(method, lookahead, count(depth, "depth", DEEPEST))
    quickest = replace(ALPHABETA, table=True, ordering=True) if method.others == MIN else method
    children = root.children
    best = children[depth_first.best_move(root, quickest)]
    assert root.value is not None
    result, value = lookahead.ends.result_worth(root.value, root.search.bonus)
    reach = f"{counted(root.depth, 'move')} ahead" if root.search.cut_short else "to the end of the game"
    why = f"Looking {reach}, it is worth {figure(value)}."
    if best is not next(child for child in children if child.value == root.value):
        why += " Of the moves that are worth that, it " + (
            "wins soonest." if result == WIN else "holds out longest."
        )
    why += _about_the_bonus(root.search.bonus)
    return SearchDecision(root, best, value, 1 + root.below, partial(steps_below, root), why)


def _about_the_bonus(bonus: float) -> str:
    said = f" In the tree a win counts {figure(bonus)} more and a loss less, so that no guess outranks it."
    return said if bonus else ""


@in_worker
@with_dial("playouts", 1, 5000)
def mcts(seen: Seen, moves: list[Move], rng: Random, *, playouts: int = 1000) -> SearchDecision:
    """Plays the move that its playouts visited most, unless its tree shows a quicker win or a slower loss."""
    lookahead = Lookahead(seen, rng)
    search = MctsForAnyGame(lookahead)
    steps = mcts_steps(search, rng, seen.explains)
    with unchanged(lookahead.root):
        for played in range(count(playouts, "number of playouts", MOST_PLAYOUTS)):
            search.iterate(lookahead.root.sample(seen.seat, rng), rng)
            if played == 0:
                lookahead.check_it_ends()
    return mcts_decision(search, search.ranked()[0], steps)


def mcts_steps(search: MctsForAnyGame, rng: Random, explains: bool) -> Callable[[], Iterable[Step]]:
    """What will tell the steps of a search that is about to begin."""
    sample = partial(search.lookahead.root.sample, search.lookahead.seat)
    return partial(steps_of, search, sample, copy.copy(rng) if explains else rng)


def mcts_decision(
    search: MctsForAnyGame, best: MctsNode, steps: Callable[[], Iterable[Step]], reason: str | None = None
) -> SearchDecision:
    """The decision for `best`. A `reason` says why it is preferred, if it has not the most visits."""
    share = f"{best.visits:,} of {search.root.visits:,}, and a mean of {figure(best.value)}."
    why = f"It has the most visits, {share}"
    if best.visits < max(child.visits for child in search.root.children):
        reason = reason or (
            "this one wins sooner" if search.forced(best) > 0 else "this one does not lose as soon"
        )
        why = f"Another move has more visits, but {reason}. It has {share}"
    return SearchDecision(search.root, best, best.value, _positions_in(search.root), steps, why)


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
    width = count(width, "width", 10_000)
    while True:
        search = beam_tree.GameBeam(lookahead)
        with unchanged(lookahead.root):
            if depth is None:
                search.run(width, DEEPEST, BEAM_BUDGET)
                lookahead.check_it_ends()
            elif not search.run(width, count(depth, "depth", DEEPEST), MOST_BEAM_NODES):
                raise ValueError(
                    f"That takes more than {MOST_BEAM_NODES:,} positions. Lower the width or depth."
                )
        if search.bonus == lookahead.ends.bonus():  # or else a guess has outranked a win
            return beam_decision(search, width)


def beam_decision(search: beam_tree.GameBeam, width: int) -> SearchDecision:
    beam_tree.back_up(search.root)
    best = search.root.best_child()
    _, value = search.lookahead.ends.result_worth(best.value, search.bonus)
    why = f"It starts the best line, which is worth {figure(value)}.{_about_the_bonus(search.bonus)}"
    return SearchDecision(
        search.root, best, value, search.nodes, partial(beam_tree.steps_of, search, width), why
    )


SEARCHES: dict[str, Bot] = {
    "minimax": _depth_first_bot(MINIMAX),
    "alphabeta": alphabeta_bot,
    "expectimax": _depth_first_bot(EXPECTIMAX),
    "mcts": mcts,
    "beam": beam,
}


def count(value: object, name: str, most: int) -> int:
    """A setting that counts something."""
    return whole_number(value, f"The {name}", low=1, high=most)


def _positions_in(root: Node) -> int:
    count, waiting = 0, [root]
    while waiting:
        node = waiting.pop()
        if node.kind != CHANCE:
            count += 1
        waiting += node.children
    return count
