"""Reviewing Eel. A round is too long to play out, so it counts shifts to the next line, and the rest."""

import math
from collections.abc import Iterator
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from playground.ai.review.judgements import NO_LOSS, Interval, Judgement, Work
from playground.ai.review.reviewer import Reviewer
from playground.ai.verdict import Verdict
from playground.core.bots import Seen, Step
from playground.core.chance import LazyRandom
from playground.core.words import counted
from playground.games.eel.bots.beam import first_shift, search
from playground.games.eel.bots.decisions import DEPTH, WIDTH, beam
from playground.games.eel.engine import Puzzle
from playground.games.eel.lines import HOLE, can_make, complete_lines
from playground.games.eel.moves import Move, Shift
from playground.games.eel.rules import EelRules
from playground.lab.statistics import Z

TRIAL_MOVES = 120
SECOND_WIDTH = 3 * WIDTH
SLACK = 1
"""Shifts by which the beam's way may be longer than the shortest."""


class WayToLine(NamedTuple):
    """The way to the next line. Its length is 0 if the beam finds none."""

    first: Shift | None
    length: int


class Pace(NamedTuple):
    """The shifts that `beam` needs for a line, under some rules."""

    mean: float
    deviation: float
    error: float


class PuzzleReviewer(Reviewer[Puzzle]):
    noticeable = 0.05

    def __init__(self, entries: int = 1) -> None:
        super().__init__(entries)
        self._paces: dict[EelRules, Pace] = {}
        self._ways: dict[tuple[EelRules, str, int, int, int], WayToLine] = {}

    def prove(self, position: Puzzle) -> None:
        """Prove nothing, since refills cannot be listed."""

    def prospects(self, position: Puzzle, seat: int) -> Work[Interval]:
        pace = yield from self._pace(position)
        return _chance(position, self._way(position).length or None, pace)

    def expectation(self, position: Puzzle, move: Move, seat: int) -> Work[Interval]:
        pace = yield from self._pace(position)
        after = _before_chance(position, move)
        known = isinstance(move, Shift) and after.lines == position.lines
        return _chance(after, (self._way(after).length or None) if known else None, pace)

    def luck(self, expected: Interval, got: Interval) -> float:
        """How far chance moved the prospects. Both rest on the same pace, so its noise cancels."""
        return got.value - expected.value

    def judge(self, position: Puzzle, move: Move) -> Work[Judgement]:
        """A mistake leaves a longer way to the next line, even for a second and wider search."""
        pace = yield from self._pace(position)
        way, after = self._way(position), _before_chance(position, move)
        if not way.length or move == way.first or after.lines > position.lines:
            return Judgement("estimated", NO_LOSS)
        best = _chance(position, way.length, pace)
        onward = (self._way(after).length or DEPTH) if isinstance(move, Shift) else round(pace.mean)
        if isinstance(move, Shift) and onward >= way.length + SLACK:
            yield
            onward = self._way(after, SECOND_WIDTH, way.length + SLACK - 1).length or onward
        wasted = 1 + onward - way.length
        losses = [max(0.0, a - b) for a, b in zip(best, _chance(after, onward, pace), strict=True)]
        loss = Interval(losses[0], min(losses), max(losses))
        if wasted <= 0 or (wasted <= SLACK and loss.value < self.noticeable):
            return Judgement("estimated", Interval(loss.value, 0.0, loss.high))
        left = position.rules.move_limit - position.moves
        reason = Step(
            f"A line was {counted(way.length, 'shift')} away, and after {self.name_move(position, move)} "
            f"it is about {counted(onward, 'shift')} away: "
            f"{counted(wasted, 'shift')} wasted, of the {left} left. "
            f"Under these rules a line takes the bot {pace.mean:.1f} shifts on average."
        )
        return Judgement("estimated", loss, way.first, best.value, [reason])

    def name_move(self, position: Puzzle, move: Move) -> str:
        if not isinstance(move, Shift):
            return "shuffling"
        return f"sliding {'row' if move.axis == 'row' else 'column'} {move.index} {move.way}"

    def describe(self, state: dict[str, Any]) -> dict[str, str]:
        return {
            "Labour Bar": counted(state["lines"], "line"),
            "Score": f"{state['score']:,} points",
            "Moves made": counted(state["moves"], "move"),
            "Chain": counted(state["chain"], "link"),
            "Without a line for": counted(state["idle"], "move"),
            "Holes open": counted("".join(state["board"]).count(HOLE), "Hole"),
        }

    def explain(self, position: Puzzle, better: Move) -> Iterator[Step]:
        position.trail = ()
        seen = Seen(position, {}, position.turn)
        yield from beam(seen, position.legal_moves(), Random(0)).steps

    def _way(self, puzzle: Puzzle, width: int = WIDTH, depth: int = DEPTH) -> WayToLine:
        if (key := (puzzle.rules, puzzle.board, puzzle.turn, width, depth)) not in self._ways:
            fresh = puzzle.copy()
            fresh.trail = ()  # going back to an earlier board may be the best that is left
            self._ways[key] = WayToLine(*first_shift(fresh, width, depth))
        return self._ways[key]

    def _pace(self, position: Puzzle) -> Work[Pace]:
        rules = position.rules.replace(move_limit=TRIAL_MOVES, lines_to_finish=99)
        if rules not in self._paces:
            rng = Random(0)
            trial = type(position).deal(rules, rng)
            costs: list[float] = []
            while not trial.over:
                trial.apply(beam(Seen(trial, {}, trial.turn), trial.legal_moves(), rng).move, rng)
                if made := trial.lines - len(costs):
                    costs += [(trial.moves - sum(costs)) / made] * made
                yield
            costs = costs or [TRIAL_MOVES]
            deviation = pstdev(costs) or fmean(costs)
            self._paces[rules] = Pace(fmean(costs), deviation, deviation / math.sqrt(len(costs)))
        return self._paces[rules]


def _before_chance(puzzle: Puzzle, move: Move) -> Puzzle:
    """The puzzle after a move's slide, with its lines counted, but before any refill, shuffle or Hole."""
    after = puzzle.copy()
    after.moves += 1
    if isinstance(move, Shift):
        after.board, _ = puzzle.slides()[move]
        after.turn = puzzle.next_turn(after.board, puzzle.turn)
        if complete_lines(after.board, puzzle.rules.size):
            after.lines = puzzle.after(move, Random(0)).lines
    return after


def _chance(puzzle: Puzzle, next_line: int | None, pace: Pace) -> Interval:
    """The chance of filling the bar in time at this pace, if the next line is so many shifts away."""
    if puzzle.over:
        return Interval.exactly(puzzle.returns()[0])
    left, missing = puzzle.rules.move_limit - puzzle.moves, puzzle.rules.lines_to_finish - puzzle.lines
    if next_line is not None:
        left, missing = left - next_line, missing - 1
    if left < 0 or not missing:
        return Interval.exactly(1.0 if left >= 0 else 0.0)
    means = (pace.mean, pace.mean + Z * pace.error, pace.mean - Z * pace.error)
    spread = pace.deviation * math.sqrt(missing)
    return Interval(*(_share_below((left + 0.5 - mean * missing) / spread) for mean in means))


def _share_below(t: float) -> float:
    """The share of Student's distribution, with 4 degrees of freedom, that lies below `t`.

    Its tails allow for a board that gets stuck.
    """
    scaled = t / math.sqrt(4 + t * t)
    return 0.5 + scaled * (3 - scaled * scaled) / 4


# How far the next line is, for the editor. What lies beyond it depends on the refill.

BUDGET = 25_000
"""Shifts to try in the search for the shortest way."""

Shifts = tuple[Shift, ...]


class Shortest(NamedTuple):
    too_few: int
    """So many moves make no line, however chance falls."""
    way: Shifts = ()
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
    """The fewest shifts to the next line, breadth first.

    An order of shifts that meets chance ends there, and so does the proof.
    """
    level: dict[tuple[str, int], tuple[Puzzle, Shifts]] = {(start.board, start.turn): (start, ())}
    too_few, proving = 0, True
    while level:
        onward: dict[tuple[str, int], tuple[Puzzle, Shifts]] = {}
        found: Shifts = ()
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


def _by_beam(puzzle: Puzzle, left: int) -> Shifts:
    result = search(puzzle, WIDTH, min(DEPTH, left))
    return result.best.shifts if result.best and result.found else ()


def _about(start: Puzzle, way: Shifts, too_few: int) -> Verdict:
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
