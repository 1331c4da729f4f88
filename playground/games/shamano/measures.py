"""What the lab measures of Shamano."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from playground.core.measures import Measure, Wins
from playground.core.watcher import Watcher
from playground.games.shamano.engine import Battle
from playground.games.shamano.player import Player
from playground.games.shamano.rules import LAST_CARD, LAST_STANDING, TURN_LIMIT, skills_of
from playground.games.shamano.skill import Skill
from playground.games.shamano.skills import ROSTER


def wins_of(shamans: Iterable[str]) -> dict[str, Measure]:
    """Each shaman's wins, for each seat that it had."""

    def measure(shaman: str) -> Measure:
        def wins(games: Any) -> Wins:
            seats = {lineup: lineup.split(", ").count(shaman) for lineup in games.shamans.unique()}
            return Wins(games.winner_shaman == shaman, games.shamans.map(seats))

        return wins

    return {f"{shaman.title()} wins": measure(shaman) for shaman in shamans}


MEASURES: dict[str, Measure] = {
    "first hit wins": lambda games: (games.winner == games.first_hit)[games.first_hit.notna()],
    "turns": lambda games: games.turns,
    "won by knock-out": lambda games: games.won_by == LAST_STANDING,
    "won by last card": lambda games: games.won_by == LAST_CARD,
    "won at the turn limit": lambda games: games.won_by == TURN_LIMIT,
    "comebacks": lambda games: games.comeback,
    **wins_of(ROSTER),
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


class CastTally(Tally):
    """Also counts how often each skill is cast, with a column for each that is at the table."""

    def __init__(self) -> None:
        super().__init__()
        self.casts: Counter[str] = Counter()

    def before_cast(self, battle: Battle, me: Player, skill: Skill, target: Player | None) -> None:
        self.casts[skill.name] += 1

    def result(self, battle: Battle) -> dict[str, Any]:
        seated = (skills_of(player.shaman, battle.rules).by_color.values() for player in battle.players)
        casts = {f"{skill.name}_casts": self.casts[skill.name] for skills in seated for skill in skills}
        return super().result(battle) | casts


def casts_of(skills: Iterable[Skill]) -> dict[str, Measure]:
    """From the columns of a `CastTally`."""
    return {f"{skill.title} casts": itemgetter(f"{skill.name}_casts") for skill in skills}
