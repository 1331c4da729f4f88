"""A battle in words: names, what a card does, the ending and the table."""

from playground.games.shamano import cards
from playground.games.shamano.cards import Card
from playground.games.shamano.layout import Layout
from playground.games.shamano.moves import DRAW, PASS, Move
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT, ShamanoRules, skills_of

WINS = {
    LAST_CARD: "by playing the last card",
    LAST_STANDING: "as the last one standing",
    TURN_LIMIT: "at the turn limit, on cards and then health",
}


def name(battle: Layout, seat: int) -> str:
    return name_among([player.shaman for player in battle.players], seat)


def name_among(shamans: list[str], seat: int) -> str:
    """The shaman's name, with the seat if there are two of a kind."""
    shaman = shamans[seat]
    return f"{shaman.title()} {seat}" if shamans.count(shaman) > 1 else shaman.title()


def card_name(card: Card) -> str:
    return f"{card.color} {card.rank}" if card.color else card.rank


def deed(battle: Layout, move: Move) -> str:
    """What the player does, before its effects. A card that is drawn is never named."""
    who, aim = name(battle, battle.turn), "" if move.target is None else f" at {name(battle, move.target)}"
    if move.card:
        return f"{who} plays {card_name(move.card)}{aim}{f', naming {move.color}' if move.color else ''}"
    if move == DRAW:
        return f"{who} draws"
    return f"{who} passes" if move == PASS else f"{who} rages{aim}"


def card_text(card: Card, shaman: str, rules: ShamanoRules) -> str:
    if card.number is not None:
        return {
            cards.RED: f"{card.number * rules.damage_multiplier} damage to a target.",
            cards.BLUE: f"Heal {card.number * rules.heal_multiplier}.",
            cards.GREEN: f"Shield {card.number * rules.shield_multiplier}.",
            cards.YELLOW: f"A target draws {rules.forced_draw}, unless their shield is above {card.number}.",
        }[card.color or ""]
    skill = skills_of(shaman, rules).by_color[card.color]
    casts = f"{skill.title}: {skill.describe(rules)}" if rules.skills else ""
    return {
        cards.SKIP: "The next player loses their turn.",
        cards.REVERSE: "Play changes direction. With two left, it also skips the other.",
        cards.DRAW2: "Adds 2 to the next player’s penalty.",
        cards.WILD4: "Name a colour. Adds 4 to the next player’s penalty.",
        cards.WILD: f"Name a colour. {casts}".strip(),
        cards.SKILL: casts,
    }[card.rank]


def ending(battle: Layout) -> str:
    assert battle.winner is not None
    return f"{name(battle, battle.winner)} wins {WINS[battle.won_by or '']}."


def table(battle: Layout) -> str:
    over = battle.winner is not None
    lines = [
        f"{'>' if p.seat == battle.turn and not over else ' '} {p.seat} {p.shaman:7} "
        + (f"health {p.health:3}  shield {p.shield:2}  {' '.join(p.hand)}" if p.health else "out")
        for p in battle.players
    ]
    way = "upward" if battle.direction > 0 else "downward"
    penalty = f", penalty {battle.pending}" if battle.pending else ""
    lines.append(
        f"top {battle.top} ({battle.color}), play goes {way}{penalty}, {len(battle.draw_pile)} to draw"
    )
    return "\n".join([*lines, ending(battle)] if over else lines)
