"""Shamano in words, and why a move is refused."""

from typing import Protocol, TypeVar

from playground.games.shamano import cards
from playground.games.shamano.cards import DRAW2, Card, Player
from playground.games.shamano.moves import DRAW, PASS, Move, needs_target
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT, ShamanoRules, skills_of

# What the engine's helpers know of the engine. They cannot import it, since it imports them.


class BattleState(Protocol):
    """What lies on the table, and whose turn it is."""

    rules: ShamanoRules
    players: list[Player]
    top: Card
    color: str
    draw_pile: list[Card]
    discards: list[Card]
    turn: int
    turns: int
    direction: int
    pending: int
    pending_from: int | None
    drawn: Card | None
    winner: int | None
    won_by: str | None

    def update_seating(self) -> None: ...
    def next_after(self, player: Player, way: int) -> Player: ...
    def fitting(self, me: Player) -> frozenset[Card]: ...
    def legal_moves(self) -> list[Move]: ...


B = TypeVar("B", bound=BattleState)


# A battle in words: names, what a card does, the ending and the table.

WINS = {
    LAST_CARD: "by playing the last card",
    LAST_STANDING: "as the last one standing",
    TURN_LIMIT: "at the turn limit, on cards and then health",
}


def name(battle: BattleState, seat: int) -> str:
    return name_among([player.shaman for player in battle.players], seat)


def name_among(shamans: list[str], seat: int) -> str:
    """The shaman's name, with the seat if there are two of a kind."""
    shaman = shamans[seat]
    return f"{shaman.title()} {seat}" if shamans.count(shaman) > 1 else shaman.title()


def card_name(card: Card) -> str:
    return f"{card.color} {card.rank}" if card.color else card.rank


def deed(battle: BattleState, move: Move) -> str:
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


def ending(battle: BattleState) -> str:
    assert battle.winner is not None
    return f"{name(battle, battle.winner)} wins {WINS[battle.won_by or '']}."


def table(battle: BattleState) -> str:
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


# Why a move or a card is not among the legal ones, in words that teach the rule.


def why_not(battle: BattleState, move: Move) -> str:
    me = battle.players[battle.turn]
    if battle.winner is not None:
        return f"The game is over: seat {battle.winner} has won. Deal again, or undo."
    if move == PASS:
        return "You may pass only after drawing a card that fits."
    if move.card and move.card not in me.hand:
        return f"Seat {me.seat} is to move, and holds no {move.card}."
    if move.card and (reason := why_unplayable(battle, move.card)):
        return reason
    if not move.card:
        if battle.drawn or move == DRAW:
            return "You have drawn: play that card, or pass."
        if not battle.rules.anger:
            return "There is no rage while the rule 'anger' is off."
        if me.anger < battle.rules.anger_limit:
            return f"Rage needs a full gauge, and yours is at {me.anger} of {battle.rules.anger_limit}."
    alike = (way for way in battle.legal_moves() if (way.verb, way.card) == (move.verb, move.card))
    ways = ", ".join(repr(str(way)) for way in alike)
    if move.card and not needs_target(move.card, skills_of(me.shaman, battle.rules).targeted):
        takes = "takes no target or colour" if move.card.color else "names a colour"
        return f"{move.card} {takes}: write {ways}."
    return f"Aim at an opponent who is still in the game: write {ways}."


def why_unplayable(battle: BattleState, card: Card) -> str | None:
    """Why the player to move cannot play this card, or None if they can."""
    if battle.drawn:
        return None if card == battle.drawn else "After drawing, only the drawn card may be played."
    if card in battle.fitting(battle.players[battle.turn]):
        return None
    if battle.pending:
        stack = "a Draw2, a Wild4 or " if battle.top.rank == DRAW2 else "a Wild4 or "
        return f"Only {stack if battle.rules.stacking else ''}a reflect answers this penalty."
    return f"It does not fit: it needs to be {battle.color}" + (
        f", or a {battle.top.rank}." if battle.top.color else "."
    )
