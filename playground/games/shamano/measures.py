"""What the lab measures of Shamano."""

from typing import Any

from playground.core.measures import Measure
from playground.games.shamano.engine import LAST_CARD, LAST_STANDING, TURN_LIMIT, Battle
from playground.games.shamano.player import Player
from playground.games.shamano.skills import SKILLS


def _wins_of(shaman: str) -> Measure:
    return lambda games: (games.winner_shaman == shaman)[games.shamans.str.contains(shaman)]


MEASURES: dict[str, Measure] = {
    "first hit wins": lambda games: (games.winner == games.first_hit)[games.first_hit.notna()],
    "turns": lambda games: games.turns,
    "won by knock-out": lambda games: games.won_by == LAST_STANDING,
    "won by last card": lambda games: games.won_by == LAST_CARD,
    "won at the turn limit": lambda games: games.won_by == TURN_LIMIT,
    "comebacks": lambda games: games.comeback,
    **{f"{shaman.title()} wins": _wins_of(shaman) for shaman in SKILLS},
}


class Tally(Battle):
    """Notes who first lost health to an opponent, and who has been down to a quarter of their health."""

    first_hit: int | None = None
    """None if nobody was hit, or if several were hit in that one turn."""
    _first_blood: int | None = None  # the turn
    _down: frozenset[int] = frozenset()

    def hurt(self, player: Player, damage: int, by: Player, piercing: bool = False) -> int:
        lost = Battle.hurt(self, player, damage, by, piercing)
        if lost and by is not player:
            if self._first_blood is None:
                self._first_blood, self.first_hit = self.turns, player.seat
            elif self._first_blood == self.turns and self.first_hit != player.seat:
                self.first_hit = None
        self._note_health(player)
        return lost

    def swap_health(self, me: Player, target: Player) -> None:
        super().swap_health(me, target)
        self._note_health(me)
        self._note_health(target)

    def _note_health(self, player: Player) -> None:
        if player.health * 4 <= self.rules.max_health:
            self._down |= {player.seat}

    def result(self) -> dict[str, Any]:
        assert self.winner is not None
        return {
            "winner": self.winner,
            "winner_shaman": self.players[self.winner].shaman,
            "won_by": self.won_by,
            "turns": self.turns,
            "first_hit": self.first_hit,
            "comeback": self.winner in self._down,
            "shamans": ", ".join([player.shaman for player in self.players]),
        }
