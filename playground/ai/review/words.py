"""A review's findings as sentences: moves in the game's words, and numbers with their unit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from playground.ai.explain.steps import figure
from playground.ai.review.judgements import ROUNDING, Interval, Judgement, Moment
from playground.ai.review.reviewer import Reviewer
from playground.core.bots import Step
from playground.core.history.timeline import in_public
from playground.core.position import Position, following, outcomes_after
from playground.core.words import counted

ENDINGS = {1: "a win", 0.5: "a draw", 0: "a loss"}


@dataclass(frozen=True)
class Scale:
    """What a game's `returns` measure: the chance of winning, or else so many of a unit."""

    unit: str | None
    draws: bool = False
    certain: bool = False
    """Whether proofs met no chance, so that a value of a half is a draw, and not a toss of a coin."""

    @property
    def title(self) -> str:
        return "expected result" if self.unit else "chance of winning"

    def amount(self, value: float, estimated: bool = False) -> str:
        """A value with its unit: '44%', 'about 44%', '3 points'."""
        about = "about " if estimated else ""
        if self.unit:
            return about + _so_many(value, self.unit)
        percent = round(100 * value)
        if 0 < percent < 100:
            return f"{about}{percent}%"
        if not estimated and abs(value - round(value)) < ROUNDING:
            return f"{percent}%"
        return "nearly 100%" if percent > 0 else "nearly 0%"

    def difference(self, size: float) -> str:
        """A difference with its unit: '12 percentage points', '3 points'."""
        if self.unit:
            return _so_many(size, self.unit)
        if 0 <= size < 0.001:
            return "less than 0.1 percentage points"
        return _so_many(round(100 * size, 1 if abs(size) < 0.01 else 0), "percentage point")

    def interval(self, interval: Interval) -> str:
        """An interval with its unit: '49 to 63 percentage points'."""
        low = interval.low if self.unit else round(100 * interval.low)
        return f"{figure(low)} to {self.difference(interval.high)}"

    def ending(self, value: float) -> str | None:
        """The end that a proved value stands for, if it stands for one."""
        if self.unit or (value == 0.5 and not (self.draws and self.certain)):
            return None
        return ENDINGS.get(value)


@dataclass(frozen=True)
class Words:
    reviewer: Reviewer
    scale: Scale
    seat_name: Callable[[int], str]
    reader: int | None
    """The seat that is spoken to as "you"."""

    def whose(self, seat: int) -> str:
        return "your" if seat == self.reader else f"{self.seat_name(seat)}’s"

    def played(self, moment: Moment) -> str:
        assert moment.before
        position = moment.before.position
        if position.has_secrets and moment.verdict and moment.verdict.basis == "hidden":
            return f"“{in_public(moment.before, moment.frame)}”"
        return self.reviewer.name_move(position, position.legal(moment.frame.entry))

    def better(self, mistake: Moment) -> str:
        position, verdict = _parts(mistake)
        return self.reviewer.name_move(position, verdict.better)

    def mistake(self, mistake: Moment) -> str:
        """A mistake in words: 'Move 46: drawing cut your chance of winning from 100% to about 44%.'"""
        position, verdict = _parts(mistake)
        instead = "was better"
        if self._wins_at_once(mistake):
            instead = "would have won"
        elif verdict.basis == "proved" and (ending := self.scale.ending(verdict.within_reach)):
            instead = "would have kept a way to win" if position.seats == 1 else f"would have led to {ending}"
        return (
            f"Move {mistake.number}: {self.played(mistake)} {self.cost(mistake)}. "
            f"{capital(self.better(mistake))} {instead}."
        )

    def cost(self, mistake: Moment) -> str:
        """What a mistake gave away, to follow the move's name."""
        position, verdict = _parts(mistake)
        scale, had = self.scale, verdict.within_reach
        endings = scale.ending(had), scale.ending(had - mistake.loss)
        if verdict.basis == "proved" and all(endings):
            if position.seats == 1:
                return "left no way to win"
            whom = "you" if mistake.mover == self.reader else self.seat_name(mistake.mover)
            return f"turned {endings[0]} into {endings[1]} for {whom}"
        before, after = self._worths(mistake)
        change = f"by {scale.difference(mistake.loss)}" if before == after else f"from {before} to {after}"
        return f"cut {self.whose(mistake.mover)} {scale.title} {change}"

    def label(self, mistake: Moment) -> str:
        """A mistake in a list."""
        by = "" if mistake.mover == self.reader else f"{capital(self.seat_name(mistake.mover))}: "
        before, after = self._worths(mistake)
        change = "slight" if before == after else f"{before} to {after}"
        return f"{mistake.number}. {capital(by + self.played(mistake))} ({change})"

    def luck(self, luck: float, seat: int) -> str:
        way, size = "raised" if luck > 0 else "lowered", self.scale.difference(abs(luck))
        return f"Luck {way} {self.whose(seat)} {self.scale.title} by {size}."

    def trial(self, mistake: Moment) -> Iterator[Step]:
        """How playouts found an estimated mistake."""
        _, verdict = _parts(mistake)
        if not (verdict.trial and verdict.loss):
            return
        others, pairs, ahead, behind = verdict.trial
        better, table = self.better(mistake), self._both_moves(mistake)
        found = f"Of {others} other moves, {better} did best in a first try. " if others > 1 else ""
        yield Step("", table)  # the mistake itself is told here
        yield Step(
            f"{found}From what the player could see, {counted(pairs, 'game')} were played on after "
            f"{better}, and as many after {self.played(mistake)}, with the same luck.",
            table,
        )
        yield Step(
            f"{capital(better)} ended better in {ahead:,} of those pairs of games, and worse in {behind:,}. "
            f"The difference is {self.scale.difference(verdict.loss.value)}, and the true one is very "
            f"likely {self.scale.interval(verdict.loss)} (a 95% interval).",
            table,
        )

    def proof(self, mistake: Moment) -> Iterator[Step]:
        """The steps of a proof: both moves' values, and then the best play after the better one."""
        position, verdict = _parts(mistake)
        yield Step("This is proved, for best play from here on.", self._both_moves(mistake))
        for number, move in enumerate(verdict.best_play, mistake.number):
            by = f", by {self.seat_name(position.turn)}," if position.seats > 1 else ""
            text = f"With best play, move {number}{by} is {self.reviewer.name_move(position, move)}."
            if len(outcomes := outcomes_after(position, move)) != 1:
                text += " Chance decides how it goes on."
            yield Step(text)
            position = outcomes[0][1]

    def _both_moves(self, mistake: Moment) -> dict[str, Any]:
        names = capital(self.better(mistake)), f"{capital(self.played(mistake))} (played)"
        rows = [list(row) for row in zip(names, self._worths(mistake), strict=True)]
        return {"head": ["Move", capital(self.scale.title)], "rows": rows, "lit": 0}

    def _worths(self, mistake: Moment) -> tuple[str, str]:
        """What the better move was worth, and what the played one was, in words."""
        _, verdict = _parts(mistake)
        estimated, kept = verdict.basis != "proved", verdict.within_reach - mistake.loss
        ended_so = mistake.frame.position.over and mistake.proved and mistake.proved[mistake.mover] == kept
        return (
            self.scale.amount(verdict.within_reach, estimated and not self._wins_at_once(mistake)),
            self.scale.amount(kept, estimated and not ended_so),
        )

    def _wins_at_once(self, mistake: Moment) -> bool:
        position, verdict = _parts(mistake)
        if self.scale.unit or verdict.within_reach != 1:
            return False
        after = following(position, verdict.better, Random(0))
        return bool(after.over and after.returns()[mistake.mover] == 1)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def rule_change(change: str, after_move: int | None = None) -> str:
    when = {None: "", 0: " before the first move"}.get(after_move, f" after move {after_move}")
    return f"The rule change{when}, “{change}”, made the game unwinnable."


def unproved(numbers: Sequence[int]) -> str:
    first, last = numbers[0], numbers[-1]
    where = f"move {first}" if first == last else f"{len(numbers)} moves, from move {first} to move {last}"
    return f"Not proved: there were too many ways to try for {where}, so a mistake may lie there."


def count(mistakes: int, proved: int, estimated: int) -> str:
    found = counted(mistakes, "mistake") if mistakes else "No mistake"
    if not proved + estimated:
        return "No move has been judged."
    basis = "estimated" if estimated else "proved"
    if proved and estimated:
        basis = f"with {counted(proved, 'move')} proved and {estimated:,} estimated"
    return f"{found} in {counted(proved + estimated, 'move')}, {basis}."


def _so_many(value: float, unit: str) -> str:
    shown = figure(value)
    return f"{shown} {unit}{'' if shown in ('1', '−1') else 's'}"


def _parts(mistake: Moment) -> tuple[Position, Judgement]:
    assert mistake.before
    assert mistake.verdict
    return mistake.before.position, mistake.verdict
