"""Shamano at a shared table."""

from playground.core.at_table import AtTable
from playground.games.shamano import words
from playground.games.shamano.engine import Battle


class BattleAtTable(AtTable):
    blurb = "A card battle for two to six. Play your last card, or be the last one standing."

    def role(self, position: Battle, seat: int) -> str:
        return words.name(position, seat)

    def outcome(self, position: Battle, names: list[str]) -> str:
        return words.ending(position)

    def score(self, position: Battle, seat: int) -> int:
        return position.players[seat].health
