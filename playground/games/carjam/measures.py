"""What the lab measures of Car Chaos Jam."""

from typing import Any

from playground.core.measures import Measure
from playground.games.carjam.engine import Jam

MEASURES: dict[str, Measure] = {
    "win rate": lambda games: games.won,
    "most spots in use": lambda games: games.most_spots,
    "moves": lambda games: games.moves,
}


class Tally(Jam):
    """Counts spots after boarding, as the end is judged."""

    most_spots = 0

    def boarding(self) -> None:
        super().boarding()
        self.most_spots = max(self.most_spots, len(self.waiting))

    def result(self) -> dict[str, Any]:
        return {"won": self.outcome == "won", "most_spots": self.most_spots}
