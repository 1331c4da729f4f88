"""What the table draws, from what one seat may know."""

from functools import cache, lru_cache
from random import Random
from typing import Any

from playground.core.bots import Step
from playground.core.position import following
from playground.core.words import counted
from playground.games.shamano import cards, events, words
from playground.games.shamano.cards import CARDS, Card, Player
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules, skills_of
from playground.games.shamano.skill import SkillSet
from playground.games.shamano.words import why_unplayable


def table(battle: Battle) -> dict[str, Any]:
    """What everybody sees."""
    return {
        "top": face(battle.top),
        "color": battle.color,
        "turn": battle.turn,
        "direction": battle.direction,
        "pending": battle.pending,
        "pile": len(battle.draw_pile),
        "max_health": battle.rules.max_health,
        "anger_limit": battle.rules.anger_limit if battle.rules.anger else None,
        "winner": battle.winner,
        "ending": words.ending(battle) if battle.over else None,
        "events": battle.events or [],
    }


@cache
def face(card: Card) -> dict[str, Any]:
    return {"card": card, "color": card.color, "rank": card.rank, "name": words.card_name(card)}


def player_at(battle: Battle, player: Player, shows_hand: bool) -> dict[str, Any]:
    return {
        "seat": player.seat,
        "name": words.name(battle, player.seat),
        "shaman": player.shaman,
        "health": player.health,
        "shield": player.shield,
        "shield_turns": max(1, battle.rules.shield_duration - player.shield_age),
        "burning": player.burning,
        "anger": player.anger,
        "lost_turns": player.lost_turns,
        "cards": len(player.hand),
        "hand": [face(card) for card in _in_order(player.hand)] if shows_hand else None,
        "skills": _skills(skills_of(player.shaman, battle.rules), battle.rules)
        if battle.rules.skills
        else [],
    }


@lru_cache(maxsize=256)
def _skills(skills: SkillSet, rules: ShamanoRules) -> list[list[str | None]]:
    return [[skill.color, skill.title, skill.describe(rules)] for skill in skills.by_color.values()]


def hand(battle: Battle, me: Player, moves: list[Move]) -> list[dict[str, Any]]:
    """Each card with what it does, and its moves or why it has none. `moves` is empty out of turn."""

    def held(card: Card) -> dict[str, Any]:
        skill = skills_of(me.shaman, battle.rules).by_color[card.color] if card.rank == cards.SKILL else None
        return face(card) | {
            "skill": skill and skill.title,
            "text": words.card_text(card, me.shaman, battle.rules),
            "ways": [way(battle, move) for move in moves if move.card == card],
            "why_not": why_unplayable(battle, card) if moves else None,
        }

    return [held(card) for card in _in_order(me.hand)]


def way(battle: Battle, move: Move) -> dict[str, Any]:
    preview = "" if move.verb in ("draw", "pass") else events.preview(battle, move)
    return {
        "move": str(move),
        "verb": move.verb,
        "target": move.target,
        "color": move.color,
        "preview": preview,
    }


def _in_order(held: list[Card]) -> list[Card]:
    return sorted(held, key=CARDS.index)


# The moves of a position with their values, for the stepper.

SHOWN = 8


def candidates(battle: Battle) -> Step:
    """The moves, ranked by the engine's `estimate` one move on.

    `battle` is a sample, so no hidden card has a say. The cards that do not fit come last, with the reason.
    """
    seat = battle.turn
    shares = {move: following(battle, move, Random(0)).estimate()[seat] for move in battle.legal_moves()}
    best = sorted(shares, key=shares.__getitem__, reverse=True)[:SHOWN]
    rows = [
        {
            "face": move.card and face(move.card),
            "name": _name(battle, move),
            "effect": way(battle, move)["preview"],
            "share": shares[move],
        }
        for move in best
    ]
    rows += [
        {"face": face(card), "name": _titled(words.card_name(card)), "effect": why, "share": None}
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
