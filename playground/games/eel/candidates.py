"""The shifts of a position with their values, for the stepper."""

from dataclasses import replace

from playground.core.bots import Step
from playground.core.words import counted
from playground.games.eel.beam import search
from playground.games.eel.bots import thumbnail
from playground.games.eel.engine import Puzzle

SHOWN = 12


def candidates(puzzle: Puzzle) -> Step:
    """The first level of the bots' search, with nothing dropped."""
    size = puzzle.rules.size
    levels = search(replace(puzzle, trail=()), width=4 * size, depth=1).levels
    if not levels:
        return Step("No shift would change anything, so the only move is a shuffle.")
    nodes = levels[0].kept
    shifts = {"name": "Shifts", "count": len(nodes), "boards": [thumbnail(n, size) for n in nodes[:SHOWN]]}
    return Step(
        f"{counted(len(nodes), 'shift')}, by the board that each leaves. Its value grows with each matching "
        "piece in a line, and falls with each in the way. The best now may not be the quickest to a line.",
        picture={"kind": "boards", "size": size, "groups": [shifts]},
    )
