"""What the lab measures of Shamano."""

from typing import Any

from playground.core.measures import Measure
from playground.core.watcher import Watcher
from playground.games.shamano.engine import Battle
from playground.games.shamano.player import Player
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT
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


class Tally(Watcher):
    """Notes who first lost health to an opponent, and who has been down to a quarter of their health."""

    def __init__(self) -> None:
        self.first_hit: int | None = None  # None if nobody was hit, or if several were hit in that one turn
        self.first_hit_turn: int | None = None
        self.down: set[int] = set()

    def after_hit(
        self, battle: Battle, split: tuple[int, int], player: Player, damage: int, by: Player, piercing: bool
    ) -> None:
        _, lost = split
        if lost and by is not player:
            if self.first_hit_turn is None:
                self.first_hit_turn, self.first_hit = battle.turns, player.seat
            elif self.first_hit_turn == battle.turns and self.first_hit != player.seat:
                self.first_hit = None
        if player.health * 4 <= battle.rules.max_health:
            self.down.add(player.seat)

    def after_swap_health(self, battle: Battle, _: None, me: Player, target: Player) -> None:
        self.down |= {player.seat for player in (me, target) if player.health * 4 <= battle.rules.max_health}

    def result(self, battle: Battle) -> dict[str, Any]:
        return {
            "first_hit": self.first_hit,
            "comeback": battle.winner in self.down,
            "shamans": ", ".join([player.shaman for player in battle.players]),
        }
