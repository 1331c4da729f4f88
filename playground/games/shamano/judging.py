"""What `priority` makes of a card or a move, whether it explains itself or not."""

from collections.abc import Container

from playground.core.chance import LazyRandom
from playground.core.position import following
from playground.games.shamano.cards import CONTROL, HEALING, ROLES, SKILL, WILD, Card
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.skills import SKILLS


def casts(card: Card, rules: ShamanoRules) -> bool:
    return card.rank == SKILL or (card.rank == WILD and rules.skills)


def class_of(card: Card, shaman: str, rules: ShamanoRules) -> str:
    if casts(card, rules):
        return SKILLS[shaman][card.color].role
    return ROLES[card.color] if card.color and card.number is not None else CONTROL


def rank_in_class(card: Card) -> tuple[bool, bool, int, str]:
    """High numbers are best, then the other coloured cards, and Wilds last."""
    return card.color is not None, card.number is not None, card.number or 0, card


def color_to_name(held: Container[str | None], rules: ShamanoRules) -> str:
    """That of the highest priority which it still holds."""
    return min(ROLES, key=lambda color: (color not in held, rules.priorities.index(ROLES[color])))


def wins(world: Battle, move: Move) -> bool:
    return following(world, move, LazyRandom()).winner == world.turn


def may_backfire(card: Card, shaman: str, rules: ShamanoRules) -> bool:
    """Healing that depends on a target, as a swap of health does."""
    return (
        card.rank == SKILL
        and SKILLS[shaman][card.color].targeted
        and class_of(card, shaman, rules) == HEALING
    )


def backfires(world: Battle, move: Move) -> bool:
    me = world.players[world.turn]
    if not (move.card and may_backfire(move.card, me.shaman, world.rules)):
        return False
    return following(world, move, LazyRandom()).players[me.seat].health < me.health
