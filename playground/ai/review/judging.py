"""Going through a game's entries from the last to the first, so that each proof helps with the next."""

import copy
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import replace
from random import Random

from playground.ai.review.reviewer import Reviewer
from playground.ai.review.verdict import NO_LOSS, ROUNDING, Interval, Moment, Proof, Verdict, Work
from playground.core.errors import quoted
from playground.core.outcomes import Sampled
from playground.core.position import Move, Position, following, hides_something, outcomes_after
from playground.core.timeline import Frame

LUCK_TRIES = 6
LONGEST_BEST_PLAY = 12


def proof_of(reviewer: Reviewer, position: Position) -> Work[Proof | None]:
    if position.over:
        return list(position.returns()), None
    found = reviewer.prove(position)
    proof = (yield from found) if isinstance(found, Generator) else found
    if proof is None:
        return None
    try:
        returns, move = proof
        returns = [float(worth) for worth in returns]
    except (TypeError, ValueError):
        returns = []
    if len(returns) < position.seats:
        raise ValueError(
            f"{type(reviewer).__name__}.prove must give None, or a number for each seat and a best move, "
            f"such as ([1, 0], move). It gave {quoted(proof)}."
        )
    return returns, position.legal(move)


class Judging:
    def __init__(self, reviewer: Reviewer, seat: int, judged: Collection[int]) -> None:
        """It follows the prospects of `seat`, and judges the moves of the `judged` seats."""
        self._reviewer, self._seat, self._judged = reviewer, seat, judged

    def go_through(
        self, frames: Sequence[Frame], first_ply: int, keep: Callable[[Moment], None]
    ) -> Work[None]:
        # Deep copies, so that not even a wrong `copy` lets a review change the game.
        after = copy.deepcopy(frames[-1].position)
        proof_after = yield from proof_of(self._reviewer, after)
        for n in reversed(range(len(frames))):
            prospects = yield from self._prospects(after, proof_after)
            proved = proof_after[0] if proof_after else None
            number = frames[n].moves - frames[0].moves
            moment = Moment(first_ply + n, number, frames[n - 1] if n else None, frames[n], prospects, proved)
            if n:
                before = copy.deepcopy(frames[n - 1].position)
                proof = yield from proof_of(self._reviewer, before)
                if frames[n].kind == "move":
                    moment = yield from self._with_verdict(moment, before, proof, after)
                elif proof and proved:
                    moment = replace(moment, gains=_less(proved, proof[0]))
                after, proof_after = before, proof
            keep(moment)
            yield

    def _prospects(self, position: Position, proof: Proof | None) -> Work[Interval | None]:
        if proof:
            return Interval.exactly(proof[0][self._seat])
        return (yield from self._reviewer.prospects(position, self._seat)) if self._reviewer.effort else None

    def _with_verdict(
        self, moment: Moment, before: Position, proof: Proof | None, after: Position
    ) -> Work[Moment]:
        move = before.legal(moment.frame.entry)
        if proof and moment.proved and (expected := (yield from self._expected(before, move, moment.proved))):
            gains = _less(expected, proof[0])
            luck = _less(moment.proved, expected)[self._seat]
            verdict = Verdict("proved", NO_LOSS)
            if (loss := -gains[before.turn]) > 0 and proof[1] is not None:
                better, worth = proof[1], proof[0][before.turn]
                best_play = yield from self._best_play(before, better)
                verdict = Verdict("proved", Interval.exactly(loss), better, worth, best_play=best_play)
            moment = replace(moment, verdict=verdict, luck=luck, gains=gains)
        else:
            verdict = yield from self._estimated(before, move, moment)
            luck = yield from self._estimated_luck(before, move, after, moment.prospects)
            moment = replace(moment, verdict=verdict, luck=luck)
        return moment if before.turn in self._judged else replace(moment, verdict=Verdict("hidden"))

    def _best_play(self, position: Position, move: Move) -> Work[list[Move]]:
        """Found now, since the proofs are forgotten when the review ends."""
        moves = [move]
        while len(moves) < LONGEST_BEST_PLAY:
            if len(outcomes := outcomes_after(position, moves[-1])) != 1:
                break
            position = outcomes[0][1]
            proof = yield from proof_of(self._reviewer, position)
            if not proof or proof[1] is None:
                break
            moves.append(proof[1])
        return moves

    def _expected(self, before: Position, move: Move, got: Sequence[float]) -> Work[Sequence[float] | None]:
        """What the move is proved to return, on average over its outcomes."""
        if not before.has_chance:
            return got
        if isinstance(outcomes := outcomes_after(before, move), Sampled):
            return None
        total = [0.0] * before.seats
        for chance, after in outcomes:
            if not (proof := (yield from proof_of(self._reviewer, after))):
                return None
            total = [so_far + chance * worth for so_far, worth in zip(total, proof[0], strict=True)]
        return total

    def _estimated(self, before: Position, move: Move, moment: Moment) -> Work[Verdict]:
        if before.turn not in self._judged:
            return Verdict("hidden")
        if all(other == move for other in before.legal_moves()):
            return Verdict("proved", NO_LOSS)
        if not self._reviewer.effort:
            return Verdict("not proved")
        verdict = yield from self._reviewer.judge(before, move)
        refuted = (
            verdict.mistake
            and moment.proved
            and moment.proved[before.turn] >= verdict.within_reach
            and not hides_something(before)
            and not _left_to_chance(before, move, moment.frame.position, before.turn)
        )
        return Verdict("estimated", NO_LOSS) if refuted else verdict

    def _estimated_luck(
        self, before: Position, move: Move, after: Position, got: Interval | None
    ) -> Work[float]:
        seat = self._seat
        # Another seat's move may not be possible with the cards that this one imagines.
        unknowable = hides_something(before) and before.turn != seat
        if (
            not (got and self._reviewer.effort)
            or unknowable
            or not _left_to_chance(before, move, after, seat)
        ):
            return 0.0
        return self._reviewer.luck((yield from self._reviewer.expectation(before, move, seat)), got)


def _left_to_chance(before: Position, move: Move, after: Position, seat: int) -> bool:
    """Whether the seat might have seen something else come of the move."""
    seen = after.seen_by(seat)
    rngs = map(Random, range(LUCK_TRIES))
    return any(following(before.sample(seat, rng), move, rng).seen_by(seat) != seen for rng in rngs)


def _less(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return [a - b if abs(a - b) > ROUNDING else 0.0 for a, b in zip(these, those, strict=True)]
