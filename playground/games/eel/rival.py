"""How `beam` does on the same deal."""

from typing import Any

from playground.core.playout import play_out
from playground.core.timeline import Frame
from playground.games.eel.bots import beam
from playground.games.eel.career import rating
from playground.games.eel.engine import Puzzle
from playground.games.eel.rules import EelRules


def beams_round(deal: Frame[Puzzle], rules: EelRules) -> dict[str, Any]:
    """Under the rules that the round ended with. It takes seconds, so it runs in a worker."""
    puzzle = deal.position.copy()
    puzzle.adopt(rules)
    moves = play_out(puzzle, [beam] * puzzle.seats, {}, deal.seed)
    return {"moves": len(moves), "score": puzzle.score, "rating": rating(puzzle)}
