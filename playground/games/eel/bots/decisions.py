"""Eel's bots, and how their decisions are told."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playground.core.bots import Decision, Seen, Step, in_worker, with_dial
from playground.core.checks import whole_number
from playground.core.words import counted
from playground.games.eel.bots.beam import Reached, first_shift, search
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import SHUFFLE, Move, Shift, lanes
from playground.games.eel.rules import EelRules
from playground.games.eel.scoring import LINE, valuer

# The bots `greedy` and `beam`, and their searches told depth by depth.

WIDTH, DEPTH = 40, 12
SHOWN = 4
"""Thumbnails of the boards kept, and of those dropped."""


def greedy(seen: Seen[EelRules, Puzzle], moves: list[Move], rng: Random) -> Decision[Move]:
    """The shift that leaves the most promising board. It shuffles as soon as it may, unless it has a line."""
    return _decide(seen, rng, moves, width=1, depth=1)


@in_worker
@with_dial("width", 1, 100)
def beam(
    seen: Seen[EelRules, Puzzle], moves: list[Move], rng: Random, *, width: int = WIDTH
) -> Decision[Move]:
    """The first shift of the shortest way to a line that it finds."""
    return _decide(seen, rng, moves, whole_number(width, "The width", low=1, high=10_000), DEPTH)


def _decide(
    seen: Seen[EelRules, Puzzle], rng: Random, moves: list[Move], width: int, depth: int
) -> Decision[Move]:
    puzzle = seen.sample(rng)
    shift, found = first_shift(puzzle, width, depth)
    move = shift if shift and (found or SHUFFLE not in moves) else moves[-1]
    return Decision(move, _tell(puzzle, width, depth, move), summary="line" if found else "no line")


def _tell(puzzle: Puzzle, width: int, deepest: int, move: Move) -> Iterator[Step]:
    result = search(puzzle, width, deepest)
    size, depth = puzzle.rules.size, len(result.levels)

    def boards(most: int = SHOWN, /, **groups: list[Reached]) -> dict[str, Any]:
        shown = [
            {"name": name, "count": len(nodes), "boards": [thumbnail(node) for node in nodes[:most]]}
            for name, nodes in groups.items()
        ]
        return {"kind": "boards", "size": size, "groups": [group for group in shown if group["count"]]}

    yield Step(
        f"It tries every shift, keeping the best {counted(width, 'board')}. A board’s value grows with each "
        "matching piece in a line, and falls with each in the way.",
        picture=boards(Now=[Reached(-1, puzzle.board, puzzle.turn)]),
    )
    for level, (kept, dropped) in enumerate(result.levels, 1):
        text = f"Depth {level}: of {counted(len(kept) + len(dropped), 'new board')}, "
        text += (
            "one completes a line."
            if kept[0].value >= LINE
            else f"it keeps {len(kept)} and drops {len(dropped)}."
        )
        yield Step(text, picture=boards(Kept=kept, Dropped=dropped))

    way: list[Reached] = []
    node = result.best
    while node and node.parent:
        way, node = [node, *way], node.parent
    for number, node in enumerate(way if result.found else [], 1):
        assert node.parent
        ghost = {"from": node.parent.board, "to": node.board, "lane": lanes(size)[node.shifts[-1]]}
        text = f"Shift {number} of {len(way)}, as a ghost on the board: {node.shifts[-1]}."
        yield Step(text, picture=boards(depth, Plan=way[:number]) | {"ghost": ghost})

    if result.found:
        text = f"Play {move}: it leads to a line in {counted(len(way), 'shift')}."
    else:
        reason = "shuffle" if move == SHUFFLE else f"play {move}"
        if way and move != SHUFFLE:
            reason += ", towards the best board that it saw"
        text = f"It finds no line within {counted(len(way), 'shift')}, so {reason}."
    yield Step(text, picture=boards(depth, Plan=way))


def thumbnail(node: Reached) -> dict[str, str]:
    value = "line!" if node.value >= LINE else str(node.value) if node.shifts else ""
    return {"board": node.board, "value": value, "shift": str(node.shifts[-1]) if node.shifts else ""}


# The shifts of a position with their values, for the stepper.

CANDIDATES_SHOWN = 12


def candidates(puzzle: Puzzle) -> Step:
    """The first level of the bots' search, from the slides that are at hand. A test holds it to `search`."""
    size, value = puzzle.rules.size, valuer(puzzle.board, puzzle.rules.size)
    ways: dict[str, Shift] = {}
    for shift, (board, _) in puzzle.slides().items():
        ways.setdefault(board, shift)
    if not ways:
        return Step("No shift would change anything, so the only move is a shuffle.")
    values = {board: value(board) for board in ways}
    best = sorted(values, key=values.__getitem__, reverse=True)[:CANDIDATES_SHOWN]
    boards = [thumbnail(Reached(values[board], board, puzzle.turn, (ways[board],))) for board in best]
    shifts = {"name": "Shifts", "count": len(ways), "boards": boards}
    return Step(
        f"{counted(len(ways), 'shift')}, by the board that each leaves. Its value grows with each matching "
        "piece in a line, and falls with each in the way. The best now may not be the quickest to a line.",
        picture={"kind": "boards", "size": size, "groups": [shifts]},
    )
