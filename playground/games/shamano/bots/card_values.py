"""What `priority` makes of a card or a move, whether it explains itself or not."""

from collections.abc import Container

from playground.core.chance import LazyRandom
from playground.core.position import following
from playground.games.shamano.cards import CONTROL, HEALING, ROLES, SKILL, WILD, Card
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules, skills_of
from playground.games.shamano.skill import SkillSet


def casts(card: Card, signatures: bool) -> bool:
    return card.rank == SKILL or (card.rank == WILD and signatures)


def class_of(card: Card, skills: SkillSet, signatures: bool) -> str:
    if casts(card, signatures):
        return skills.by_color[card.color].role
    return ROLES[card.color] if card.color and card.number is not None else CONTROL


def rank_in_class(card: Card) -> tuple[bool, bool, int, str]:
    """What cards of one class are sorted by.

    High numbers are best, then the other coloured cards, and Wilds last.
    """
    return card.color is not None, card.number is not None, card.number or 0, card


def color_to_name(held: Container[str | None], rules: ShamanoRules) -> str:
    """The colour to name for a Wild: that of the highest priority which is still held."""
    return min(ROLES, key=lambda color: (color not in held, rules.priorities.index(ROLES[color])))


def wins(world: Battle, move: Move) -> bool:
    return following(world, move, LazyRandom()).winner == world.turn


def backfires(world: Battle, move: Move) -> bool:
    """Whether it is a healing skill that would cost health, as a swap with somebody weaker does."""
    me = world.players[world.turn]
    if not (move.card and move.card.rank == SKILL):
        return False
    if skills_of(me.shaman, world.rules).by_color[move.card.color].role != HEALING:
        return False
    return following(world, move, LazyRandom()).players[me.seat].health < me.health
