"""The moves of a position with their values, for the stepper."""

from random import Random

from playground.core.bots import Step
from playground.core.position import following
from playground.core.words import counted
from playground.games.shamano import scene, words
from playground.games.shamano.cards import CARDS
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.refusals import why_unplayable

SHOWN = 8


def candidates(battle: Battle) -> Step:
    """By the engine's `estimate` one move on. `battle` is a sample, so no hidden card has a say.

    The cards that do not fit come last, with the reason.
    """
    seat = battle.turn
    shares = {move: following(battle, move, Random(0)).estimate()[seat] for move in battle.legal_moves()}
    best = sorted(shares, key=shares.__getitem__, reverse=True)[:SHOWN]
    rows = [
        {
            "face": move.card and scene.face(move.card),
            "name": _name(battle, move),
            "effect": scene.way(battle, move)["preview"],
            "share": shares[move],
        }
        for move in best
    ]
    rows += [
        {"face": scene.face(card), "name": _titled(words.card_name(card)), "effect": why, "share": None}
        for card in sorted(set(battle.players[seat].hand), key=CARDS.index)
        if (why := why_unplayable(battle, card))
    ]
    which = (
        counted(len(shares), "move") if len(shares) <= SHOWN else f"The best {SHOWN} of {len(shares)} moves"
    )
    return Step(
        f"{which}, by your share of the table’s strength afterwards (now {battle.estimate()[seat]:.1%}). "
        "Strength is health over cards in hand. Shields and later turns are not counted.",
        picture={"kind": "candidates", "rows": rows[:SHOWN]},
    )


def _name(battle: Battle, move: Move) -> str:
    name = words.card_name(move.card) if move.card else str(move).partition(" at ")[0]
    target = "" if move.target is None else f" at {words.name(battle, move.target)}"
    naming = f", naming {move.color}" if move.color else ""
    return f"{_titled(name)}{target}{naming}"


def _titled(name: str) -> str:
    return name[0].upper() + name[1:]
