"""A player: a shaman, a hand, and how the battle has left them."""

from dataclasses import dataclass

from playground.games.shamano.cards import Card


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
