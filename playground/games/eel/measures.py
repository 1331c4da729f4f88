"""What the lab measures of Eel."""

from random import Random
from typing import Any

from playground.core.measures import Measure
from playground.core.watcher import Watcher
from playground.games.eel.engine import Puzzle

MEASURES: dict[str, Measure] = {
    "moves per line": lambda games: (games.moves / games.lines)[games.lines > 0],
    "score": lambda games: games.score,
    "hit the move limit": lambda games: ~games.won,
    "chains": lambda games: games.chains,
    "longest chain": lambda games: games.longest_chain,
    "win rate": lambda games: games.won,
}


class Tally(Watcher):
    """A chain counts once, when it becomes a Double."""

    chains = longest_chain = 0

    def before_clear_and_refill(self, puzzle: Puzzle, cells: list[int], rng: Random) -> None:
        if puzzle.chain == 2:
            self.chains += 1
        self.longest_chain = max(self.longest_chain, puzzle.chain)

    def result(self, puzzle: Puzzle) -> dict[str, Any]:
        return {"chains": self.chains, "longest_chain": self.longest_chain}
