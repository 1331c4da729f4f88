"""A player, and what happens to one whoever causes it."""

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

    def hit(self, damage: int, piercing: bool = False) -> tuple[int, int]:
        """The shield absorbs first, and is worn down by it. Returns what shield and health each lost."""
        absorbed = 0 if piercing else min(self.shield, damage)
        lost = min(self.health, damage - absorbed)
        self.shield -= absorbed
        self.health -= lost
        if not self.shield:
            self.drop_shield()
        return absorbed, lost

    def drop_shield(self) -> None:
        self.shield, self.shield_age, self.burning = 0, 0, False
