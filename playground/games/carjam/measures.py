"""What the lab measures of Car Chaos Jam."""

from typing import Any

from playground.core.measures import Measure
from playground.core.watcher import Watcher
from playground.games.carjam.engine import Jam

MEASURES: dict[str, Measure] = {
    "win rate": lambda games: games.won,
    "most spots in use": lambda games: games.most_spots,
    "moves": lambda games: games.moves,
}


class Tally(Watcher):
    """Notes the most spots in use, counted after boarding, as the end is judged."""

    most_spots = 0

    def after_boarding(self, jam: Jam, _: None) -> None:
        if len(jam.waiting) > self.most_spots:
            self.most_spots = len(jam.waiting)

    def result(self, jam: Jam) -> dict[str, Any]:
        return {"most_spots": self.most_spots}
