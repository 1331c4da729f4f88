"""A battle in words: names, what a card does, the log, and what a move would do."""

from random import Random
from typing import Any

from playground.core.words import counted
from playground.games.shamano import cards
from playground.games.shamano.cards import Card
from playground.games.shamano.engine import LAST_CARD, LAST_STANDING, TURN_LIMIT, Battle
from playground.games.shamano.moves import PASS, Move
from playground.games.shamano.skills import SKILLS

WINS = {
    LAST_CARD: "by playing the last card",
    LAST_STANDING: "as the last one standing",
    TURN_LIMIT: "at the turn limit, on cards and then health",
}

SENTENCES = {
    "casts": "{seat} casts {skill}.",
    "reflects": "The penalty goes back to {target}.",
    "threatens": "{seat} faces a penalty of {count}.",
    "reverses": "Play changes direction.",
    "reshuffles": "The discards are reshuffled.",
    "resists": "{seat}’s shield is higher, and blocks it.",
    "heals": "{seat} heals {gained}.",
    "shields": "{seat}’s shield stands at {shield}.",
    "loses shield": "{seat}’s shield drops.",
    "burns": "{seat}’s shield burns {target}.",
    "swaps": "{seat} now has {health[0]} health, and {target} {health[1]}.",
    "is stunned": "{seat} will lose a turn.",
    "is skipped": "{seat} is skipped.",
    "plays again": "{seat} plays again.",
    "is out": "{seat} is out!",
}

BETWEEN_TURNS = ("is skipped", "loses shield", "reshuffles")


def name(battle: Battle, seat: int) -> str:
    """The shaman's name, with the seat if there are two of a kind."""
    shaman = battle.players[seat].shaman
    twins = sum(player.shaman == shaman for player in battle.players) > 1
    return f"{shaman.title()} {seat}" if twins else shaman.title()


def card_name(card: Card) -> str:
    return f"{card.color} {card.rank}" if card.color else card.rank


def card_text(card: Card, shaman: str, rules: Any) -> str:
    if card.number is not None:
        return {
            cards.RED: f"{card.number * rules.damage_multiplier} damage to a target.",
            cards.BLUE: f"Heal {card.number * rules.heal_multiplier}.",
            cards.GREEN: f"Shield {card.number * rules.shield_multiplier}.",
            cards.YELLOW: f"A target draws {rules.forced_draw}, unless their shield is above {card.number}.",
        }[card.color or ""]
    skill = SKILLS[shaman][card.color]
    casts = f"{skill.title}: {skill.describe(rules)}" if rules.skills else ""
    return {
        cards.SKIP: "The next player loses their turn.",
        cards.REVERSE: "Play changes direction. With two left, it also skips the other.",
        cards.DRAW2: "Adds 2 to the next player’s penalty.",
        cards.WILD4: "Name a colour. Adds 4 to the next player’s penalty.",
        cards.WILD: f"Name a colour. {casts}".strip(),
        cards.SKILL: casts,
    }[card.rank]


def event_text(battle: Battle, event: dict[str, Any]) -> str:
    named = event | {key: name(battle, event[key]) for key in ("seat", "target") if key in event}
    if event["kind"] == "is hurt":
        split = f"{event['absorbed']} to the shield, {event['lost']} to health"
        return f"{named['seat']} takes {event['damage']} damage{f': {split}' if event['absorbed'] else ''}."
    if event["kind"] == "draws":
        return f"{named['seat']} draws {counted(event['count'], 'card')}."
    return SENTENCES[event["kind"]].format(**named)


def log_line(before: Battle, move: Move, after: Battle) -> str:
    who, aim = name(before, before.turn), "" if move.target is None else f" at {name(before, move.target)}"
    deed = []
    if move.card:
        deed = [f"{who} plays {card_name(move.card)}{aim}{f', naming {move.color}' if move.color else ''}."]
    elif move.verb != "draw":
        deed = [f"{who} passes." if move == PASS else f"{who} rages{aim}."]
    effects = [event_text(after, event) for event in after.events or []]
    return " ".join([*deed, *effects, *([ending(after)] if after.over else [])])


def ending(battle: Battle) -> str:
    assert battle.winner is not None
    return f"{name(battle, battle.winner)} wins {WINS[battle.won_by or '']}."


def preview(battle: Battle, move: Move) -> str:
    """What a move would do, found by making it on a copy. Events never name a card that is drawn."""
    after = battle.copy()
    after.events = []
    after.apply(move, Random(0))
    effects = [
        event_text(after, event) for event in after.events if event["kind"] not in (*BETWEEN_TURNS, "casts")
    ]
    return " ".join([*effects, *([ending(after)] if after.over else [])])


def table(battle: Battle) -> str:
    lines = [
        f"{'>' if p.seat == battle.turn and not battle.over else ' '} {p.seat} {p.shaman:8}"
        + (f"health {p.health:3}  shield {p.shield:2}  {' '.join(p.hand)}" if p.health else "out")
        for p in battle.players
    ]
    way = "upward" if battle.direction > 0 else "downward"
    penalty = f", penalty {battle.pending}" if battle.pending else ""
    lines.append(
        f"top {battle.top} ({battle.color}), play goes {way}{penalty}, {len(battle.draw_pile)} to draw"
    )
    return "\n".join([*lines, ending(battle)] if battle.over else lines)
