"""What the lab measures of Eel."""

from random import Random
from typing import Any

from playground.core.measures import Measure
from playground.games.eel.engine import Workshop
from playground.games.eel.moves import Move

MEASURES: dict[str, Measure] = {
    "moves per line": lambda games: (games.moves / games.lines)[games.lines > 0],
    "score": lambda games: games.score,
    "hit the move limit": lambda games: ~games.won,
    "chains": lambda games: games.chains,
    "longest chain": lambda games: games.longest_chain,
    "win rate": lambda games: games.won,
}


class Tally(Workshop):
    """A chain counts once, when it becomes a Double."""

    chains = longest_chain = 0

    def apply(self, move: Move, rng: Random) -> None:
        super().apply(move, rng)
        self.chains += self.chain == 2
        self.longest_chain = max(self.longest_chain, self.chain)

    def result(self) -> dict[str, Any]:
        return {
            "won": self.outcome == "won",
            "lines": self.lines,
            "score": self.score,
            "chains": self.chains,
            "longest_chain": self.longest_chain,
        }
