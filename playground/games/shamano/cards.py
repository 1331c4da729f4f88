"""Shamano's cards and deck, and the players who hold them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from playground.core.errors import quoted

COLORS = RED, YELLOW, GREEN, BLUE = "red", "yellow", "green", "blue"
SKIP, REVERSE, DRAW2, SKILL, WILD, WILD4 = "Skip", "Reverse", "Draw2", "Skill", "Wild", "Wild4"
PENALTIES = {DRAW2: 2, WILD4: 4}

CLASSES = CONTROL, ATTACK, SHIELD, HEALING = "control", "attack", "shield", "healing"
ROLES = {RED: ATTACK, YELLOW: CONTROL, GREEN: SHIELD, BLUE: HEALING}


class Card(str):
    """A card is its name, such as "R7", and knows its parts. There is one object for each name."""

    __slots__ = ("color", "number", "rank")
    color: str | None
    rank: str
    number: int | None

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (str(self),)


def _make(color: str | None, rank: str) -> Card:
    made = Card(color[0].upper() + rank if color else rank)
    made.color, made.rank, made.number = color, rank, int(rank) if rank.isdigit() else None
    return made


RANKS = (*"0123456789", SKIP, REVERSE, DRAW2, SKILL)
CARDS = (*(_make(color, rank) for color in COLORS for rank in RANKS), _make(None, WILD), _make(None, WILD4))
_BY_NAME = {each.lower(): each for each in CARDS}


def card(name: object) -> Card:
    if not isinstance(name, str) or name.lower() not in _BY_NAME:
        raise ValueError(
            f"{quoted(name)} is not a card. Cards are written R7, GSkip, BDraw2, YSkill or Wild4."
        )
    return _BY_NAME[name.lower()]


@cache
def deck(skills: bool, reverse_colors: tuple[str, ...]) -> tuple[Card, ...]:
    def copies(each: Card) -> int:
        if (each.rank == SKILL and not skills) or (each.rank == REVERSE and each.color not in reverse_colors):
            return 0
        return 4 if each.color is None else 1 if each.number == 0 else 2

    return tuple(each for each in CARDS for _ in range(copies(each)))


FITTING = {
    color: {
        top: frozenset(c for c in CARDS if c.color in (color, None) or c.rank == top.rank) for top in CARDS
    }
    for color in COLORS
}
"""By current colour and top card: those with that colour, those with its number or symbol, and the Wilds."""

STACKING = {
    DRAW2: frozenset(each for each in CARDS if each.rank in PENALTIES),
    WILD4: frozenset([card(WILD4)]),
}
"""What passes a penalty on, by the rank of the card that added to it last."""


# A player: a shaman, a hand, and how the battle has left them.


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    shaman: str
    hand: list[Card]
    health: int
    shield: int = 0
    shield_age: int = 0
    """How many of its owner's turns have begun since it was raised."""
    burning: bool = False
    anger: int = 0
    lost_turns: int = 0

    def copy(self) -> "Player":
        return Player(
            self.seat,
            self.shaman,
            self.hand[:],
            self.health,
            self.shield,
            self.shield_age,
            self.burning,
            self.anger,
            self.lost_turns,
        )

    def drop_shield(self) -> None:
        self.shield, self.shield_age, self.burning = 0, 0, False


# What a seat sees of a battle at a glance. It holds no hidden card.

Opponent = tuple[int, int, int, int]
"""Seat, health, shield and number of cards."""


@dataclass(slots=True)
class Glance:
    shaman: str
    hand: list[Card]
    health: int
    opponents: list[Opponent]
    unseen: int
    """How many cards are in the other hands and the draw pile."""
    pending: int
    turns: int
