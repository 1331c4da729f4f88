"""Beam search for a short way to the next line. It only slides, so it can never see a refill."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from playground.ai.beam import Level, beam_search
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import Shift
from playground.games.eel.promise import LINE, valuer


class Node(NamedTuple):
    value: int
    board: str
    turn: int
    shifts: tuple[Shift, ...] = ()
    parent: "Node | None" = None


@dataclass
class Search:
    levels: list[Level[Node]] = field(default_factory=list)

    @property
    def best(self) -> Node | None:
        return self.levels[-1].kept[0] if self.levels else None

    @property
    def found(self) -> bool:
        return self.best is not None and self.best.value >= LINE


def search(puzzle: Puzzle, width: int, depth: int) -> Search:
    """Keep the `width` most promising boards at each depth. Boards met since the last line are left out."""
    value, met = valuer(puzzle.board, puzzle.rules.size), {puzzle.board, *puzzle.trail}

    def expand(node: Node) -> Iterator[Node]:
        for shift, board, _ in puzzle.shifts(node.board, node.turn):
            if board not in met:
                met.add(board)
                yield Node(
                    value(board), board, puzzle.next_turn(board, node.turn), (*node.shifts, shift), node
                )

    result = Search()
    for level in beam_search(Node(0, puzzle.board, puzzle.turn), expand, attrgetter("value"), width):
        result.levels.append(level)
        if result.found or len(result.levels) == depth:
            break
    return result
