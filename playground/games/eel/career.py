"""The six stages, the rating of a round, and moving up."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from playground.core.history.timeline import Frame, Timeline
from playground.core.playout import play_out
from playground.games.eel.bots.decisions import beam
from playground.games.eel.engine import Puzzle
from playground.games.eel.rules import EelRules

RATINGS = ("Booched", "Poor", "Fine", "Good", "Excellent", "Incredible")
MERIT = (1, 1, 1, 2, 2, 3)
"""What each rating counts towards the next stage."""
PROMOTION = 4


class Stage(NamedTuple):
    news: str
    """What it adds to the stage before."""
    kinds: int
    specials: int
    """How many of Immovables, Buckets and Holes it has, in that order."""
    poor: float
    incredible: float
    """Points a line, from benchmarks/eel.py. The other thresholds lie evenly between these two."""

    def rules(self) -> dict[str, Any]:
        switches = {name: n < self.specials for n, name in enumerate(("immovables", "buckets", "holes"))}
        return dict(vars(EelRules(kinds=self.kinds, **switches).frozen()))


STAGES = (
    Stage("two kinds", 2, 0, 3.8, 11.8),
    Stage("a third kind", 3, 0, -10.6, 9.6),
    Stage("Immovables", 3, 1, -12.4, 8.6),
    Stage("a fourth kind", 4, 1, -36.0, 7.1),
    Stage("Buckets", 4, 2, -40.5, 7.3),
    Stage("Holes", 4, 3, -58.5, 6.5),
)
STAGE_RULES = [stage.rules() for stage in STAGES]


def nearest_stage(rules: EelRules) -> Stage:
    specials = rules.immovables + rules.buckets + rules.holes
    return min(STAGES, key=lambda stage: (abs(stage.kinds - rules.kinds), abs(stage.specials - specials)))


def points_a_line(puzzle: Puzzle) -> float:
    return puzzle.score / max(1, puzzle.lines)


def rating(puzzle: Puzzle) -> str:
    if puzzle.outcome != "won":
        return RATINGS[0]
    stage = nearest_stage(puzzle.rules)
    thresholds = (stage.poor + (stage.incredible - stage.poor) * n / 4 for n in range(5))
    return RATINGS[sum(points_a_line(puzzle) >= threshold for threshold in thresholds)]


@dataclass(frozen=True)
class Career:
    stage: int = 0
    merit: int = 0
    seeds: tuple[int, ...] = ()
    """Of the latest rounds that counted, so that an undo and a redo do not count one twice."""

    def counts(self, timeline: Timeline[Puzzle]) -> bool:
        """A dealt round, new to the career, in which every move was made under the stage's rules."""
        first, *later = timeline.since_the_deal()
        played = [timeline.now]
        if len(later) != timeline.now.moves:  # some of the entries are rule changes
            played += [frame for frame in later if frame.kind == "move"]
        return (
            first.dealt
            and first.seed not in self.seeds
            and all(vars(frame.position.rules) == STAGE_RULES[self.stage] for frame in played)
        )

    def after(self, puzzle: Puzzle, seed: int) -> "Career":
        if puzzle.outcome != "won" or seed in self.seeds or vars(puzzle.rules) != STAGE_RULES[self.stage]:
            return self
        career = replace(
            self, merit=self.merit + MERIT[RATINGS.index(rating(puzzle))], seeds=(*self.seeds, seed)[-20:]
        )
        if career.merit >= PROMOTION and self.stage + 1 < len(STAGES):
            return replace(career, stage=self.stage + 1, merit=0)
        return career


# How `beam` does on the same deal.


def beams_round(deal: Frame[Puzzle], rules: EelRules) -> dict[str, Any]:
    """How `beam` does on a round's deal, under the rules that the round ended with.

    It takes seconds, so it runs in a worker.
    """
    puzzle = deal.position.copy()
    puzzle.adopt(rules)
    moves = play_out(puzzle, [beam] * puzzle.seats, {}, deal.seed)
    return {"moves": len(moves), "score": puzzle.score, "rating": rating(puzzle)}
