"""A review's findings as sentences."""

from playground.ai.review.verdict import Moment
from playground.ai.words import figure
from playground.core.words import counted


def amount(value: float) -> str:
    return "less than 0.001" if 0 < value < 0.001 else figure(round(value, 3))


def cost(moment: Moment) -> str:
    """What a mistake gave away, to follow the move's name."""
    verdict, alone = moment.verdict, moment.frame.position.seats == 1
    assert verdict
    assert verdict.loss
    loss = verdict.loss
    if verdict.basis != "proved":
        if loss.high < 0.001:
            return "was slower, though it hardly changed the prospects"
        interval = f"{figure(round(loss.low, 3))} to {amount(loss.high)}"
        return f"gave away an estimated {amount(loss.value)} ({interval})"
    had, kept = verdict.within_reach, verdict.within_reach - loss.value
    if (had, kept) == (1, 0):
        return "left no way to win" if alone else "turned a win into a loss"
    return f"lowered what best play gets from {amount(had)} to {amount(kept)}"


def mistake(moment: Moment, who: str = "") -> str:
    assert moment.verdict
    by = f" by {who}" if who else ""
    better = f"Better was “{moment.verdict.better}”."
    return f"Move {moment.ply}{by}, “{moment.frame.entry}”, {cost(moment)}. {better}"


def rule_change(change: str, ply: int | None = None) -> str:
    at = "" if ply is None else f" at entry {ply}"
    return f"The rule change{at}, “{change}”, made the game unwinnable."


def label(moment: Moment, who: str = "") -> str:
    """A mistake in a list."""
    by = f"{who}: " if who else ""
    return f"{moment.ply}. {by}{moment.frame.entry} (lost {amount(moment.loss)})"


def unproved(plies: list[int]) -> str:
    first, last = plies[0], plies[-1]
    where = f"move {first}" if first == last else f"{len(plies)} moves, from {first} to {last}"
    return f"Not proved: the budget ran out on {where}, so a mistake may lie there."


def count(mistakes: int, proved: int, estimated: int) -> str:
    found = counted(mistakes, "mistake") if mistakes else "No mistake"
    if not proved + estimated:
        return "No move has been judged."
    basis = "estimated" if estimated else "proved"
    if proved and estimated:
        basis = f"{proved} of them proved and {estimated} estimated"
    return f"{found} in {counted(proved + estimated, 'move')}, {basis}."
