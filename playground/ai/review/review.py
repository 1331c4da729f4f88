"""Reviewing a game: a judgement on each move of the deal in play, and the move that decided it."""

import copy
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import pairwise
from operator import attrgetter
from random import Random
from typing import Any, cast

from playground.ai.review.judgements import NO_LOSS, ROUNDING, Interval, Judgement, Moment, Proof, T, Work
from playground.ai.review.reviewer import Reviewer
from playground.ai.review.words import Scale, Words, count, rule_change, unproved
from playground.core.bots import Decision, Step
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history.timeline import Frame, Timeline
from playground.core.outcomes import Sampled
from playground.core.position import Move, Position, following, hides_something, outcomes_after
from playground.core.state import frozen
from playground.drawing.pictures import as_image, svg_of

# Going through a game's entries from the last to the first, so that each proof helps with the next.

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
        """Prepare to judge a game's moves.

        It follows the prospects of `seat`, and judges the moves of the `judged` seats.
        """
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
            verdict = Judgement("proved", NO_LOSS)
            if (loss := -gains[before.turn]) > 0 and proof[1] is not None:
                better, worth = proof[1], proof[0][before.turn]
                best_play = yield from self._best_play(before, better)
                verdict = Judgement("proved", Interval.exactly(loss), better, worth, best_play=best_play)
            moment = replace(moment, verdict=verdict, luck=luck, gains=gains)
        else:
            verdict = yield from self._estimated(before, move, moment)
            luck = yield from self._estimated_luck(before, move, after, moment.prospects)
            moment = replace(moment, verdict=verdict, luck=luck)
        return moment if before.turn in self._judged else replace(moment, verdict=Judgement("hidden"))

    def _best_play(self, position: Position, move: Move) -> Work[list[Move]]:
        """The best play that follows a move.

        Found now, since the proofs are forgotten when the review ends.
        """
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

    def _estimated(self, before: Position, move: Move, moment: Moment) -> Work[Judgement]:
        if before.turn not in self._judged:
            return Judgement("hidden")
        if all(other == move for other in before.legal_moves()):
            return Judgement("proved", NO_LOSS)
        if not self._reviewer.effort:
            return Judgement("not proved")
        verdict = yield from self._reviewer.judge(before, move)
        refuted = (
            verdict.mistake
            and moment.proved
            and moment.proved[before.turn] >= verdict.within_reach
            and not hides_something(before)
            and not _left_to_chance(before, move, moment.frame.position, before.turn)
        )
        return Judgement("estimated", NO_LOSS) if refuted else verdict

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
    seen = frozen(after.seen_by(seat))
    rngs = map(Random, range(LUCK_TRIES))
    return any(frozen(following(before.sample(seat, rng), move, rng).seen_by(seat)) != seen for rng in rngs)


def _less(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return [a - b if abs(a - b) > ROUNDING else 0.0 for a, b in zip(these, those, strict=True)]


# The review of a game: a verdict on each move of the deal in play, and the move that decided it.

COLUMNS = ["ply", "seat", "move", "best", "loss", "low", "high", "basis", "prospects", "luck"]
LISTED = 10


class Review:
    """The judged moves of the deal in play, as far as the entries in effect.

    It is empty until `work` has been done.
    """

    def __init__(
        self,
        game: Game,
        timeline: Timeline,
        seat: int | None = None,
        judged: Collection[int] | None = None,
        seat_name: Callable[[int], str] | None = None,
    ) -> None:
        seats, people = timeline.now.position.seats, game.human_seats
        self.frames = timeline.since_the_deal()
        self.first_ply = timeline.last_deal()
        self._people = people if seat is None else [seat]
        if seat is None:
            seat = self._people[0] if self._people else 0
        self.seat = whole_number(seat, "The seat", high=seats - 1)
        """Whose prospects and luck it follows."""
        self._reviewer = reviewer_of(game, len(self.frames))
        self._judging = Judging(self._reviewer, self.seat, range(seats) if judged is None else judged)
        self._seat_name = seat_name or partial(self._reviewer.name_seat, self.frames[0].position)
        self._reader = 0 if seats == 1 else people[0] if len(people) == 1 else None
        self._last_first: list[Moment] = []

    def work(self) -> Work[None]:
        try:
            yield from self._judging.go_through(self.frames, self.first_ply, self._last_first.append)
        finally:
            self._reviewer.forget_proofs()

    @property
    def moments(self) -> list[Moment]:
        """The moments reviewed so far, in order. It is a copy, so any thread may read it."""
        return self._last_first[::-1]

    @property
    def done(self) -> bool:
        return len(self._last_first) == len(self.frames)

    @property
    def words(self) -> Words:
        """How this review's findings are worded.

        Values are a chance of winning if every end that was met is a win, a draw or a loss.
        """
        moments, seats = self.moments, self.frames[0].position.seats
        ends, met_chance = self._reviewer.ends_met()
        if moments and moments[-1].proved and moments[-1].frame.position.over:
            ends |= set(moments[-1].proved)
        values = [moment.prospects.value for moment in moments if moment.prospects]
        values += [moment.verdict.within_reach for moment in moments if moment.verdict]
        if ends <= {0, 1 / seats, 1} and all(-ROUNDING <= value <= 1 + ROUNDING for value in values):
            scale = Scale(None, draws=bool(ends - {0, 1}), certain=seats == 2 and not met_chance)
        else:
            scale = Scale(self._reviewer.unit)
        return Words(self._reviewer, scale, self._seat_name, self._reader)

    @property
    def mistakes(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.mistake]

    @property
    def fatal_changes(self) -> list[Moment]:
        """The rule changes that made the game unwinnable."""
        return [
            moment
            for before, moment in pairwise(self.moments)
            if moment.frame.kind == "set"
            and moment.proved
            and moment.proved[self.seat] == 0
            and before.prospects
            and before.prospects.low > 0
        ]

    @property
    def turning_point(self) -> int | None:
        """The ply of the move that threw the result away: the largest mistake that was not made good."""
        lasting = list(self._lasting_mistakes())
        # A bot's estimated slips say little about why a person lost.
        telling = [m for m in lasting if m.gains or m.mover in self._people] or lasting
        return max(telling, key=lambda m: (round(m.loss, 6), m.ply)).ply if telling else None

    def _lasting_mistakes(self) -> Iterator[Moment]:
        moments = self.moments
        most_given_back: dict[int, float] = defaultdict(float)  # to each seat, by any one later entry
        for moment in reversed(moments):
            if moment.verdict and moment.mistake:
                end, seat = moments[-1].proved, moment.mover
                made_good = end and end[seat] >= moment.verdict.within_reach
                slight = not moment.gains and moment.loss < self._reviewer.noticeable
                given_back = most_given_back[seat] > 0 and most_given_back[seat] >= moment.loss / 2
                if not (made_good or slight or given_back):
                    yield moment
            for seat, gain in enumerate(moment.gains or ()):
                most_given_back[seat] = max(most_given_back[seat], gain)

    @property
    def table(self) -> Any:
        """A DataFrame with a row for each move."""
        import pandas as pd

        return pd.DataFrame([_row(moment) for moment in self.moments if moment.verdict], columns=COLUMNS)

    def why(self, ply: int) -> Decision:
        """The better move at a mistake, with its reasons as `steps`."""
        mistakes = {moment.ply: moment for moment in self.mistakes}
        if ply not in mistakes:
            found = f"The mistakes are at {', '.join(map(str, mistakes))}." if mistakes else "There is none."
            raise ValueError(f"The review finds no mistake at ply {ply!r}. {found}")
        moment = mistakes[ply]
        assert moment.verdict
        assert moment.before
        verdict, words = moment.verdict, self.words
        position = moment.before.position.copy()
        own = Decision(verdict.better, self._reviewer.explain(position, verdict.better)).steps
        if verdict.basis == "proved" and not own:
            own = list(words.proof(moment))
        first, *later = [*words.trial(moment), *verdict.reasons, *own] or [Step("")]
        opening = replace(first, text=f"{words.mistake(moment)} {first.text}".strip())
        return Decision(verdict.better, [opening, *later])

    def findings(self, worded: Callable[[Frame], str] = attrgetter("entry")) -> list[str]:
        """What it comes to, in a few sentences, the most telling first. `worded` names a rule change."""
        moments, mistakes, words = self.moments, self.mistakes, self.words
        found = [rule_change(worded(change.frame), change.number) for change in self.fatal_changes]
        if (ply := self.turning_point) is not None:
            found.insert(0, words.mistake(moments[ply - moments[0].ply]))
        if not (bases := [moment.verdict.basis for moment in moments if moment.verdict]):
            return found or ["No move has been made yet."]
        if numbers := [m.number for m in moments if m.verdict and m.verdict.basis == "not proved"]:
            found.append(unproved(numbers))
        if self.done and moments[0].proved == [0] and not words.scale.unit:
            found.append("It could not be won from the start.")
        found.append(count(len(mistakes), bases.count("proved"), bases.count("estimated")))
        if abs(luck := sum(moment.luck for moment in moments)) >= 0.005:
            found.append(words.luck(luck, self.seat))
        if words.scale.draws and any("%" in text for text in [*found, *map(words.cost, self._largest())]):
            found.append(f"A draw counts as {1 / self.frames[0].position.seats:.0%} of a win.")
        return found

    def _largest(self) -> list[Moment]:
        largest = sorted(self.mistakes, key=lambda moment: -moment.loss)[:LISTED]
        return sorted(largest, key=lambda moment: moment.ply)

    def __repr__(self) -> str:
        turning_point, words = self.turning_point, self.words
        others = [moment for moment in self._largest() if moment.ply != turning_point]
        return "\n".join([*self.findings(), *(f"  {words.mistake(moment)}" for moment in others)])

    def _picture(self) -> str:
        """A picture of the position in which the result was thrown away, or else of the last."""
        ply = self.turning_point
        frame = self.frames[-1] if ply is None else self.frames[ply - 1 - self.first_ply]
        number = frame.moves - self.frames[0].moves + 1
        caption = "The position reached" if ply is None else f"Before move {number}"
        try:
            svg = svg_of(frame.position, self.seat)
        except ValueError:  # the board reports a picture's faults
            svg = None
        return (
            f"<p><i>{caption}</i><br>{as_image(svg, caption, 'max-width:100%;max-height:340px')}</p>"
            if svg
            else ""
        )

    def _repr_html_(self) -> str:
        first, *others = map(escape, self.findings())
        text, words = f"<p><b>{first}</b> {' '.join(others)}</p>{self._picture()}", self.words
        rows = [[str(m.number), words.played(m), words.cost(m), words.better(m)] for m in self._largest()]
        if not rows:
            return text
        head = "".join(f"<th>{name}</th>" for name in ("Move", "Played", "What it did", "Better"))
        body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
        return f"{text}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def reviewer_of(game: Game, entries: int = 1) -> Reviewer:
    kind = game.Reviewer or Reviewer
    if not (isinstance(kind, type) and issubclass(kind, Reviewer)):
        raise ValueError(
            f"{type(game).__name__}.Reviewer must be a subclass of pg.Reviewer. "
            "If it is something else, rename it."
        )
    return kind(entries)


def review_now(game: Game, seat: int | None) -> Review:
    review = Review(game, game.timeline, seat)
    finished(review.work())
    return review


def made_unwinnable(game: Game, before: Position, after: Position, seat: int) -> Work[bool]:
    """Whether a rule change between two positions is proved to have left the seat no way to win."""
    reviewer = reviewer_of(game)
    now = yield from proof_of(reviewer, after.copy())
    if not now or now[0][seat] != 0:
        return False
    then = yield from proof_of(reviewer, before.copy())
    return bool(then and then[0][seat] > 0)


def finished(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            return cast(T, end.value)


def _row(moment: Moment) -> list[Any]:
    verdict, move = moment.verdict, moment.frame.entry
    assert verdict
    prospects = moment.prospects.value if moment.prospects else math.nan
    judgement: list[Any] = [None, math.nan, math.nan, math.nan]
    if verdict.loss:
        best = str(verdict.better) if verdict.mistake else move
        judgement = [best, moment.loss, verdict.loss.low, verdict.loss.high]
    return [moment.ply, moment.mover, move, *judgement, verdict.basis, prospects, moment.luck]
