"""A class's players, their tries at its levels, and the review of a try."""

from dataclasses import dataclass, field
from typing import Literal

from playground.ai.review.review import Review, finished
from playground.core.pack import Level
from playground.core.position import Move, Position
from playground.runtime.time_limit import OutOfTime, TimeLimit

REVIEW_SECONDS = 30


@dataclass
class Player:
    person: str
    name: str
    level: int = 0
    """The one that they opened last."""


@dataclass(frozen=True)
class Mistake:
    """The move that threw a win away."""

    position: str
    """A digest."""
    entries_before: int
    words: str


@dataclass
class Attempt:
    """One try at a level. It begins with a person's first move."""

    id: str
    person: str
    level: int
    first_move: str
    entries: list[str] = field(default_factory=list)
    moves: int = 0
    """The person's own."""
    outcome: Literal["playing", "won", "lost", "given up"] = "playing"
    reviewed: bool = False
    mistake: Mistake | None = None

    @property
    def needs_review(self) -> bool:
        return self.outcome in ("lost", "given up") and not self.reviewed


def listed_move(position: Position, move: Move) -> Move:
    """A legal move as `legal_moves` has it, without the time that it took. A help is refused."""
    moves = position.legal_moves()
    if (meant := position.legal(move)) not in moves:
        raise ValueError("A class plays its levels without helps.")
    return moves[moves.index(meant)]


def mistake_in(level: Level, entries: list[str]) -> Mistake | None:
    """Review a try, in a worker. None if no move is to blame, or if that takes too long to tell."""
    game, start = level.game(entries), level.record.cursor
    review = Review(game, game.timeline, judged=game.human_seats)
    try:
        with TimeLimit(REVIEW_SECONDS).enforced():
            finished(review.work())
    except OutOfTime:
        return None
    if (ply := review.turning_point) is None or ply <= start:
        return None
    [moment] = [each for each in review.moments if each.ply == ply]
    assert moment.before
    return Mistake(f"{moment.before.recorded_digest:x}", ply - 1 - start, review.words.played(moment))
