"""The shifts of a position with their values, for the stepper."""

from playground.core.bots import Step
from playground.core.words import counted
from playground.games.eel.beam import Node
from playground.games.eel.bots import thumbnail
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import Shift
from playground.games.eel.promise import valuer

SHOWN = 12


def candidates(puzzle: Puzzle) -> Step:
    """The first level of the bots' search, from the slides that are at hand. A test holds it to `search`."""
    size, value = puzzle.rules.size, valuer(puzzle.board, puzzle.rules.size)
    ways: dict[str, Shift] = {}
    for shift, (board, _) in puzzle.slides().items():
        ways.setdefault(board, shift)
    if not ways:
        return Step("No shift would change anything, so the only move is a shuffle.")
    values = {board: value(board) for board in ways}
    best = sorted(values, key=values.__getitem__, reverse=True)[:SHOWN]
    boards = [thumbnail(Node(values[board], board, puzzle.turn, (ways[board],))) for board in best]
    shifts = {"name": "Shifts", "count": len(ways), "boards": boards}
    return Step(
        f"{counted(len(ways), 'shift')}, by the board that each leaves. Its value grows with each matching "
        "piece in a line, and falls with each in the way. The best now may not be the quickest to a line.",
        picture={"kind": "boards", "size": size, "groups": [shifts]},
    )
