"""What a seat sees of a battle at a glance. It holds no hidden card."""

from dataclasses import dataclass

from playground.games.shamano.cards import Card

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
