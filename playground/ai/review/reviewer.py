"""How a game's positions are proved and its moves judged. A game may bring a subclass as its `Reviewer`."""

import math
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Generic

from playground.ai.review.deepening import Deepening
from playground.ai.review.exhaustive import Exhaustive
from playground.ai.review.judgements import Interval, Judgement, Proof, Work
from playground.ai.review.playouts import Playouts
from playground.core.bots import Step
from playground.core.chance import choice
from playground.core.faults import FAULTS
from playground.core.position import Move, P, hides_something

USUAL_LENGTH = 80
"""A game of more entries than this gets less effort for each."""


class Reviewer(Generic[P]):
    """One is made for each review, so it may keep a cache."""

    budget: ClassVar[int] = 150_000
    """Positions that a whole review may look at, for each of its two ways to prove."""
    effort: ClassVar[int] = 1_500
    """About how many moves a batch of playouts may make. With 0, what is not proved is not estimated."""
    noticeable: ClassVar[float] = 0.15
    """The smallest estimated loss that is a mistake, as a share of the gap from the worst end to the best."""
    unit: ClassVar[str] = "point"
    """What `returns` counts, in a game whose ends are not just a win, a draw and a loss."""

    def __init__(self, entries: int = 1) -> None:
        self._effort = self.effort * min(1, USUAL_LENGTH / max(entries, 1))
        self._deepening, self._exhaustive = Deepening(self.budget), Exhaustive(self.budget)
        self._playout_ends: set[float] = set()

    # What a game may replace

    def prove(self, position: P) -> Proof | Work[Proof | None] | None:
        """What best play returns to each seat, and a move that gets it. None if that cannot be proved.

        The game is not over. A long proof can be a generator, which yields now and then and returns this.
        """
        return None if hides_something(position) else self._proof(position)

    def _proof(self, position: P) -> Work[Proof | None]:
        """Listing every position settles what deepening cannot: dice, three seats, and endless play."""
        proof = yield from self._deepening.prove(position)
        if proof or self._drags_on(position):
            return proof
        return (yield from self._exhaustive.prove(position))

    def _drags_on(self, position: P) -> bool:
        return type(self).playout_move is Reviewer.playout_move and self._deepening.drags_on(position)

    def playout_move(self, position: P, moves: list[Move], rng: Random) -> Move:
        """How a playout goes on. It should look only at what the mover may know."""
        return choice(moves, rng)

    def explain(self, position: P, better: Move) -> Iterable[str | Step]:
        """More steps about the better move, after the review's own."""
        return ()

    def forget_proofs(self) -> None:
        """Free what only `prove` needs. A review is kept for as long as its page is open."""
        self._deepening.forget()
        self._exhaustive.forget()

    # The game's words

    def name_move(self, position: P, move: Move) -> str:
        """A legal move as the subject of a sentence, such as "drawing", for one who may know it."""
        if position.has_secrets:  # whose words for a move leave out what it was
            return f"“{move}”"
        try:
            return f"“{position.move_in_words(move)}”"
        except FAULTS:  # the timeline reports a slip in somebody's wording
            return f"“{move}”"

    def name_seat(self, position: P, seat: int) -> str:
        return f"seat {seat}"

    def describe(self, state: dict[str, Any]) -> dict[str, str] | None:
        """Facts by which two lines' ends are compared, such as {"Pot": "5 points"}.

        `state` is what the viewer may see. With None, its own names and values are shown.
        """
        return None

    # Estimates, for a game that playouts do not suit

    def prospects(self, position: P, seat: int) -> Work[Interval | None]:
        return None if self._drags_on(position) else (yield from self._playouts(position, seat).prospects())

    def expectation(self, position: P, move: Move, seat: int) -> Work[Interval]:
        """The prospects after a move, before its luck is known."""
        return self._playouts(position, seat).prospects(move)

    def judge(self, position: P, move: Move) -> Work[Judgement]:
        if self._drags_on(position):
            return self._deepening.judge(position, move)
        return self._playouts(position, position.turn).judge(move, self.noticeable)

    def luck(self, expected: Interval, got: Interval) -> float:
        """A difference within the noise is none."""
        noise = math.hypot(expected.high - expected.low, got.high - got.low) / 2
        return got.value - expected.value if abs(got.value - expected.value) > noise else 0.0

    def _playouts(self, position: P, seat: int) -> Playouts:
        at_random = type(self).playout_move is Reviewer.playout_move
        alert = at_random and not hides_something(position)  # trying a move would show what it uncovers
        return Playouts(position, seat, self.playout_move, alert, self._effort, self._playout_ends)

    def ends_met(self) -> tuple[set[float], bool]:
        """What the ends met so far return to any seat, and whether a proof has met chance."""
        proved = {worth for end in [*self._deepening.ends, *self._exhaustive.ends] for worth in end}
        return proved | self._playout_ends, self._exhaustive.met_chance
