"""How far the next line is, for the editor. What lies beyond it depends on the refill."""

from typing import NamedTuple

from playground.ai.verdict import Verdict
from playground.core.chance import LazyRandom
from playground.core.words import counted
from playground.games.eel.beam import search
from playground.games.eel.bots import DEPTH, WIDTH
from playground.games.eel.engine import Puzzle
from playground.games.eel.lines import can_make
from playground.games.eel.moves import Shift

BUDGET = 25_000
"""Shifts to try in the search for the shortest way."""

Way = tuple[Shift, ...]


class Shortest(NamedTuple):
    too_few: int
    """So many moves make no line, however chance falls."""
    way: Way = ()
    """To a line, with no chance before its last shift."""


def verdict(puzzle: Puzzle, budget: int = BUDGET) -> Verdict:
    size, left = puzzle.rules.size, puzzle.rules.move_limit - puzzle.moves
    if puzzle.outcome == "won":
        return Verdict(None, "It is won before the first shift: no line is left to make.")
    if puzzle.outcome == "lost":
        return Verdict(False, "It is lost before the first shift: no move is left.")
    if not can_make(1, puzzle.board, size):
        return Verdict(False, f"It cannot be won: a line takes {size} pieces of one kind, wilds included.")
    too_few, way = shortest(puzzle, budget)
    if too_few >= left:
        return Verdict(False, f"It cannot be won: no line can be made with {counted(left, 'move')} left.")
    if way := way or _by_beam(puzzle, left):
        return _about(puzzle, way, too_few)
    distance = f"more than {counted(too_few, 'shift')} away" if too_few else "not in sight"
    return Verdict(None, f"Cannot tell whether it can be won. The next line is {distance}.")


def shortest(start: Puzzle, budget: int) -> Shortest:
    """Breadth first. An order of shifts that meets chance ends there, and so does the proof."""
    level: dict[tuple[str, int], tuple[Puzzle, Way]] = {(start.board, start.turn): (start, ())}
    too_few, proving = 0, True
    while level:
        onward: dict[tuple[str, int], tuple[Puzzle, Way]] = {}
        found: Way = ()
        met_chance = False
        for puzzle, way in level.values():
            for move in puzzle.legal_moves():
                budget -= 1
                if budget < 0:
                    return Shortest(too_few, found)
                if not isinstance(move, Shift):
                    met_chance = True
                    continue
                after, chance = puzzle.copy(), LazyRandom()
                after.apply(move, chance)
                if after.outcome == "won":
                    return Shortest(too_few, (*way, move))
                if after.lines > start.lines:
                    found = found or (*way, move)
                elif chance.rolled:
                    met_chance = True
                else:
                    onward.setdefault((after.board, after.turn), (after, (*way, move)))
        if found:
            return Shortest(too_few, found)
        if proving:
            too_few += 1
        proving, level = proving and not met_chance, onward
    return Shortest(too_few)


def _by_beam(puzzle: Puzzle, left: int) -> Way:
    result = search(puzzle, WIDTH, min(DEPTH, left))
    return result.best.shifts if result.best and result.found else ()


def _about(start: Puzzle, way: Way, too_few: int) -> Verdict:
    """The engine plays the way, since the beam only slides and knows nothing of chance."""
    puzzle, chance = start.copy(), LazyRandom()
    shifts, written = counted(len(way), "shift"), tuple(map(str, way))
    for number, shift in enumerate(way):
        if chance.rolled:
            text = f"Cannot tell whether it can be won. A line is {shifts} away, unless chance spoils it: "
            return Verdict(None, f"{text}a Hole or a piece lands at random after shift {number}.", written)
        puzzle.apply(shift, chance)
    if len(way) == too_few + 1:
        distance = f"{shifts}, and no fewer"
    else:
        distance = f"at most {shifts}, and at least {too_few + 1}"
    if puzzle.outcome == "won":
        return Verdict(True, f"It can be won in {distance}.", written)
    text = f"The next line takes {distance}. Cannot tell whether the round can be won: refills are random."
    return Verdict(None, text, written)
