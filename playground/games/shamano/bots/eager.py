"""`eager`, the yardstick for skill: it knows to get rid of cards, and nothing else."""

from random import Random

from playground.core.bots import Decision, Seen
from playground.core.chance import choice
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules


def eager(seen: Seen[ShamanoRules, Battle], moves: list[Move], rng: Random) -> Decision[Move] | Move:
    """Plays any card that it can, and draws only when it must."""
    if len(moves) == 1:
        return Decision(moves[0], "It has nothing to play.")
    move = choice(moves[:-1], rng)
    if not seen.explains:
        return move
    return Decision(move, "It never draws if it can play, and takes any play at random.")
