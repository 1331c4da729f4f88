"""Reviewing Eel. A round is too long to play out, so it counts shifts to the next line, and the rest."""

import math
from collections.abc import Iterator
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from playground.ai.review.reviewer import Reviewer
from playground.ai.review.verdict import NO_LOSS, Interval, Verdict, Work
from playground.core.bots import Seen, Step
from playground.core.words import counted
from playground.games.eel.bots import DEPTH, WIDTH, beam
from playground.games.eel.engine import Puzzle
from playground.games.eel.lines import HOLE, complete_lines
from playground.games.eel.moves import Move, Shift
from playground.games.eel.quick_beam import first_shift
from playground.games.eel.rules import EelRules
from playground.lab.statistics import Z

TRIAL_MOVES = 120
SECOND_WIDTH = 3 * WIDTH
SLACK = 1
"""Shifts by which the beam's way may be longer than the shortest."""


class Way(NamedTuple):
    """To the next line. Its length is 0 if the beam finds none."""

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
        self._ways: dict[tuple[EelRules, str, int, int, int], Way] = {}

    def prove(self, position: Puzzle) -> None:
        """Refills cannot be listed."""

    def prospects(self, position: Puzzle, seat: int) -> Work[Interval]:
        pace = yield from self._pace(position)
        return _chance(position, self._way(position).length or None, pace)

    def expectation(self, position: Puzzle, move: Move, seat: int) -> Work[Interval]:
        pace = yield from self._pace(position)
        after = _before_chance(position, move)
        known = isinstance(move, Shift) and after.lines == position.lines
        return _chance(after, (self._way(after).length or None) if known else None, pace)

    def luck(self, expected: Interval, got: Interval) -> float:
        """Both rest on the same pace, so its noise cancels."""
        return got.value - expected.value

    def judge(self, position: Puzzle, move: Move) -> Work[Verdict]:
        """A mistake leaves a longer way to the next line, even for a second and wider search."""
        pace = yield from self._pace(position)
        way, after = self._way(position), _before_chance(position, move)
        if not way.length or move == way.first or after.lines > position.lines:
            return Verdict("estimated", NO_LOSS)
        best = _chance(position, way.length, pace)
        onward = (self._way(after).length or DEPTH) if isinstance(move, Shift) else round(pace.mean)
        if isinstance(move, Shift) and onward >= way.length + SLACK:
            yield
            onward = self._way(after, SECOND_WIDTH, way.length + SLACK - 1).length or onward
        wasted = 1 + onward - way.length
        losses = [max(0.0, a - b) for a, b in zip(best, _chance(after, onward, pace), strict=True)]
        loss = Interval(losses[0], min(losses), max(losses))
        if wasted <= 0 or (wasted <= SLACK and loss.value < self.noticeable):
            return Verdict("estimated", Interval(loss.value, 0.0, loss.high))
        left = position.rules.move_limit - position.moves
        reason = Step(
            f"A line was {counted(way.length, 'shift')} away, and after {self.name_move(position, move)} "
            f"it is about {counted(onward, 'shift')} away: "
            f"{counted(wasted, 'shift')} wasted, of the {left} left. "
            f"Under these rules a line takes the bot {pace.mean:.1f} shifts on average."
        )
        return Verdict("estimated", loss, way.first, best.value, [reason])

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

    def _way(self, puzzle: Puzzle, width: int = WIDTH, depth: int = DEPTH) -> Way:
        if (key := (puzzle.rules, puzzle.board, puzzle.turn, width, depth)) not in self._ways:
            fresh = puzzle.copy()
            fresh.trail = ()  # going back to an earlier board may be the best that is left
            self._ways[key] = Way(*first_shift(fresh, width, depth))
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
    """After a move's slide, with its lines counted, but before any refill, shuffle or new Hole."""
    after = puzzle.copy()
    after.moves += 1
    if isinstance(move, Shift):
        after.board, _ = puzzle.slides()[move]
        after.turn = puzzle.next_turn(after.board, puzzle.turn)
        if complete_lines(after.board, puzzle.rules.size):
            after.lines = puzzle.after(move, Random(0)).lines
    return after


def _chance(puzzle: Puzzle, next_line: int | None, pace: Pace) -> Interval:
    """Of filling the bar in time at this pace, if the next line is so many shifts away."""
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
    """Student's distribution with 4 degrees of freedom. Its tails allow for a board that gets stuck."""
    scaled = t / math.sqrt(4 + t * t)
    return 0.5 + scaled * (3 - scaled * scaled) / 4
