"""The review of a game: a verdict on each move of the deal in play, and the move that decided it."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import Any, cast

from playground.ai.review import words
from playground.ai.review.judging import Judging, proof_of
from playground.ai.review.reviewer import Reviewer
from playground.ai.review.verdict import Moment, T, Work
from playground.core.bots import Decision, Step
from playground.core.checks import whole_number
from playground.core.game import Game
from playground.core.pictures import as_image, svg_of
from playground.core.position import Move, Position, outcomes_method
from playground.core.timeline import Frame, Timeline

COLUMNS = ["ply", "seat", "move", "best", "loss", "low", "high", "basis", "prospects", "luck"]
LISTED = 10


class Review:
    """Of the deal in play, as far as the entries in effect. It is empty until `work` has been done."""

    def __init__(
        self, game: Game, timeline: Timeline, seat: int | None = None, judged: Collection[int] | None = None
    ) -> None:
        seats = timeline.now.position.seats
        self.frames = timeline.since_the_deal()
        self.first_ply = timeline.last_deal()
        self._people = game.human_seats if seat is None else [seat]
        if seat is None:
            seat = self._people[0] if self._people else 0
        self.seat = whole_number(seat, "The seat", high=seats - 1)
        """Whose prospects and luck it follows."""
        self._reviewer = reviewer_of(game, len(self.frames))
        self._judging = Judging(self._reviewer, self.seat, range(seats) if judged is None else judged)
        self.moments: list[Moment] = []
        """Those reviewed so far, in order. The list is replaced as it grows, so any thread may read it."""

    def work(self) -> Work[None]:
        return self._judging.go_through(self.frames, self.first_ply, self._keep)

    def _keep(self, moment: Moment) -> None:
        self.moments = [moment, *self.moments]

    @property
    def done(self) -> bool:
        return len(self.moments) == len(self.frames)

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
        lasting = [mistake for mistake in self.mistakes if self._lasted(mistake)]
        # A bot's estimated slips say little about why a person lost.
        telling = [m for m in lasting if m.gains or m.mover in self._people] or lasting
        return max(telling, key=lambda m: (round(m.loss, 6), m.ply)).ply if telling else None

    def _lasted(self, mistake: Moment) -> bool:
        assert mistake.verdict
        seat, later = mistake.mover, [moment for moment in self.moments if moment.ply > mistake.ply]
        if (end := self.moments[-1].proved) and end[seat] >= mistake.verdict.within_reach:
            return False
        if not mistake.gains and mistake.loss < self._reviewer.noticeable:
            return False
        return not any(moment.gains and moment.gains[seat] >= mistake.loss / 2 for moment in later)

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
        verdict = moment.verdict
        position, proved = moment.before.position, verdict.basis == "proved"
        own = Decision(verdict.better, self._reviewer.explain(position.copy(), verdict.better)).steps
        if proved and not own:
            own = [_both_values(moment), *_best_play(self._reviewer, position, verdict.better)]
        first, *later = [*verdict.reasons, *own] or [Step("")]
        opening = replace(first, text=f"{words.mistake(moment)} {first.text}".strip())
        return Decision(verdict.better, [opening, *later])

    def findings(
        self, name: Callable[[int], str] = "seat {}".format, worded: Callable[[Frame], str] | None = None
    ) -> list[str]:
        """What it comes to, in a few sentences, the most telling first."""
        verdicts = [moment.verdict for moment in self.moments if moment.verdict]
        alone = self.frames[0].position.seats == 1
        found = [
            words.rule_change(worded(change.frame) if worded else change.frame.entry, change.ply)
            for change in self.fatal_changes
        ]
        turning_point, mistakes = self.turning_point, self.mistakes
        for moment in mistakes:
            if moment.ply == turning_point:
                found.insert(0, words.mistake(moment, "" if alone else name(moment.mover)))
        if not verdicts:
            return found or ["No move has been made yet."]
        if unproved := [m.ply for m in self.moments if m.verdict and m.verdict.basis == "not proved"]:
            found.append(words.unproved(unproved))
        if (start := self.moments[0].proved) and self.done and start[self.seat] == 0 and alone:
            found.append("It could not be won from the start.")
        bases = [verdict.basis for verdict in verdicts]
        found.append(words.count(len(mistakes), bases.count("proved"), bases.count("estimated")))
        if abs(luck := sum(moment.luck for moment in self.moments)) >= 0.005:
            whom = "" if alone else f" for {name(self.seat)}"
            found.append(f"Luck {'added' if luck > 0 else 'took away'} {words.amount(abs(luck))}{whom}.")
        return found

    def _largest(self) -> list[Moment]:
        largest = sorted(self.mistakes, key=lambda moment: -moment.loss)[:LISTED]
        return sorted(largest, key=lambda moment: moment.ply)

    def __repr__(self) -> str:
        others = [moment for moment in self._largest() if moment.ply != self.turning_point]
        return "\n".join([*self.findings(), *(f"  {words.mistake(moment)}" for moment in others)])

    def _picture(self) -> str:
        """Of the position in which the result was thrown away, or else of the last."""
        ply = self.turning_point
        frame = self.frames[-1] if ply is None else self.frames[ply - 1 - self.first_ply]
        caption = "The position reached" if ply is None else f"Before ply {ply}"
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
        text = f"<p><b>{first}</b> {' '.join(others)}</p>{self._picture()}"
        rows = [
            [m.ply, m.mover, m.frame.entry, m.verdict and m.verdict.better, words.cost(m)]
            for m in self._largest()
        ]
        if not rows:
            return text
        head = "".join(f"<th>{name}</th>" for name in ("ply", "seat", "move", "best", "what it did"))
        body = "".join(f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>" for row in rows)
        return f"{text}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def reviewer_of(game: Game, entries: int = 1) -> Reviewer:
    kind = game.__class__.Reviewer
    if isinstance(kind, type) and issubclass(kind, Reviewer):
        return kind(entries)
    if any(hasattr(kind, name) for name in vars(Reviewer) if not name.startswith("_")):
        raise ValueError(f"{game.__class__.__name__}.Reviewer must be a subclass of pg.Reviewer.")
    return Reviewer(entries)  # it has none, or means something else by the name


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


def _both_values(mistake: Moment) -> Step:
    assert mistake.verdict
    best = mistake.verdict.within_reach
    rows = [[str(mistake.verdict.better), words.amount(best)]]
    rows.append([f"{mistake.frame.entry} (played)", words.amount(best - mistake.loss)])
    return Step("This is proved.", {"head": ["Move", "With best play"], "rows": rows, "lit": 0})


def _best_play(reviewer: Reviewer, position: Position, move: Move, most: int = 12) -> list[Step]:
    """The line that the proof expects, as far as the first roll of the dice."""
    steps: list[Step] = []
    while move is not None and len(steps) < most:
        who = f"Seat {position.turn} plays" if position.seats > 1 else "Play"
        outcomes = outcomes_method(position)(position, move)
        if len(outcomes) != 1:
            return [*steps, Step(f"{who} “{move}”, and chance decides how it goes on.")]
        position = outcomes[0][1]
        steps.append(Step(f"Best play, move {len(steps) + 1}. {who} “{move}”."))
        proof = finished(proof_of(reviewer, position))
        move = proof[1] if proof else None
    return steps


def _row(moment: Moment) -> list[Any]:
    verdict, move = moment.verdict, moment.frame.entry
    assert verdict
    prospects = moment.prospects.value if moment.prospects else math.nan
    judgement: list[Any] = [None, math.nan, math.nan, math.nan]
    if verdict.loss:
        best = str(verdict.better) if verdict.mistake else move
        judgement = [best, moment.loss, verdict.loss.low, verdict.loss.high]
    return [moment.ply, moment.mover, move, *judgement, verdict.basis, prospects, moment.luck]
