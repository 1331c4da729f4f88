"""`mcts`: information-set Monte Carlo tree search. Every playout deals the unseen cards afresh."""

import math
from collections.abc import Iterator
from random import Random

from playground.ai.mcts import Mcts, MctsNode, random_move
from playground.core.bots import Decision, Seen, Step, in_worker
from playground.core.checks import whole_number
from playground.core.history.lines import MAX_ENTRIES
from playground.core.words import counted
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules

PLAYOUTS = 1000
EXPLORATION = 0.7
CHECKPOINTS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)

VisitsAndWins = list[tuple[int, int]]
"""Visits and wins for each legal move."""


@in_worker
def mcts(
    seen: Seen[ShamanoRules, Battle], moves: list[Move], rng: Random, *, playouts: int = PLAYOUTS
) -> Decision[Move]:
    """Plays the move that its playouts visited most."""
    playouts = whole_number(playouts, "The number of playouts", low=1)
    if len(moves) == 1:
        only = "It has only one legal move, so it needs no playouts."
        return Decision(moves[0], [Step(only, public=Step(only))])
    root = MctsNode(seen.seat)
    search = Mcts(root, EXPLORATION, random_move, rule_of_thumb, longest_playout=MAX_ENTRIES)
    checkpoints = {math.ceil(share * playouts) for share in CHECKPOINTS}
    tallies: dict[int, VisitsAndWins] = {}
    for played in range(1, playouts + 1):
        search.iterate(seen.sample(rng), rng)
        if played in checkpoints:
            nodes = (root.tried.get((seen.seat, move)) or MctsNode(seen.seat) for move in moves)
            tallies[played] = [(node.visits, round(node.total)) for node in nodes]
    best = max(range(len(moves)), key=tallies[playouts].__getitem__)
    return Decision(moves[best], _tell(moves, tallies, best))


def rule_of_thumb(world: Battle, moves: list[Move], rng: Random) -> Move:
    """How a playout goes on: keep to the colour held most, save the Wilds, and draw only if it must.

    Random play squanders its Wilds, so its playouts would see no use in keeping one.
    """
    if len(moves) <= 2:
        return moves[0]
    held = [card.color for card in world.players[world.turn].hand]
    best, top = moves[0], -math.inf
    for move in moves[:-1]:
        if move.color:  # named on a Wild
            worth = held.count(move.color) - len(held)
        else:
            worth = held.count(move.card.color) if move.card else len(held) + 1  # rage costs no turn
        if (tossed := worth + rng.random()) > top:  # chance breaks the ties
            best, top = move, tossed
    return best


def _tell(moves: list[Move], tallies: dict[int, VisitsAndWins], best: int) -> Iterator[Step]:
    total = max(tallies)
    # By their final visits, since the order of the moves would give away the order of the hand.
    order = sorted(range(len(moves)), key=tallies[total].__getitem__, reverse=True)
    masked = {n: f"move {place + 1}" for place, n in enumerate(order)}

    def step(text: str, tally: VisitsAndWins, lit: int | None) -> Step:
        def worded(names: dict[int, str]) -> Step:
            rows = [
                {"name": names[n], "visits": tally[n][0], "wins": tally[n][1], "lit": n == lit} for n in order
            ]
            drawn = {"kind": "visits", "rows": rows, "top": tallies[total][best][0]}
            return Step(text.format(move=names.get(-1 if lit is None else lit)), picture=drawn)

        private = worded({n: str(move) for n, move in enumerate(moves)})
        return Step(private.text, picture=private.picture, public=worded(masked))

    yield step(
        "It cannot see the other hands. So each playout deals the unseen cards afresh, plays to the end, and "
        "counts who won. Moves that win more are tried more.",
        [(0, 0)] * len(moves),
        None,
    )
    for played, tally in tallies.items():
        leader = max(range(len(moves)), key=tally.__getitem__)
        visits, wins = tally[leader]
        text = f"After {counted(played, 'playout')}, {{move}} leads, "
        text += f"with {counted(visits, 'visit')} and {wins / visits:.0%} wins."
        yield step(text, tally, leader)
    yield step("It chooses {move}, the most visited.", tallies[total], best)
