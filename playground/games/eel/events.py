"""What a move did, for the board to animate."""

from random import Random

from playground.core.watcher import Watcher
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import Shift, lanes
from playground.games.eel.scoring import chain_name


class Narrator(Watcher):
    def before_slide(self, puzzle: Puzzle, shift: Shift) -> None:
        lane = lanes(puzzle.rules.size)[shift]
        _, slid = puzzle.slides()[shift]
        puzzle.tell("slides", paths=[(lane[start], lane[end], falls) for start, end, falls in slid.paths])

    def before_repaint(self, puzzle: Puzzle, kinds: dict[int, str]) -> None:
        if kinds:
            puzzle.tell("spills", pieces=list(kinds.items()))

    def before_clear_and_refill(self, puzzle: Puzzle, cells: list[int], rng: Random) -> None:
        puzzle.tell("clears", cells=cells, chain=chain_name(puzzle.chain))

    def before_earn(self, puzzle: Puzzle, tenths: int, reason: str) -> None:
        puzzle.tell("scores", reason=reason, points=tenths / 10)
