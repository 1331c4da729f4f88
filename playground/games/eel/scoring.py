"""What a move scores. Points are kept in tenths, so that sums are exact."""

from collections.abc import Iterator
from typing import NamedTuple

from playground.games.eel.lines import BUCKET, WILDS
from playground.games.eel.rules import EelRules

CHAINS = {2: "Double", 3: "Triple", 4: "Bingo", 5: "Donkey", 6: "Vegas"}


class Outcome(NamedTuple):
    seconds: float
    fallen: str
    lines: list[str]
    """As they stood when they cleared."""
    spilled: int
    """How many of them a spill completed."""
    chain: int


def tenths(points: float) -> int:
    return round(points * 10)


def chain_name(chain: int) -> str | None:
    return CHAINS.get(min(chain, max(CHAINS)))


def scored(outcome: Outcome, rules: EelRules) -> Iterator[tuple[str, int]]:
    """Each reason, with the tenths that it gains or loses."""
    lines = len(outcome.lines)
    plain = sum(set(line).isdisjoint(WILDS) for line in outcome.lines)
    points = {
        "shift": -rules.shift_cost,
        "time": -min(outcome.seconds * rules.second_cost, rules.most_time_cost),
        "fell in a Hole": -rules.fall_cost * len(outcome.fallen),
        "Bucket lost": -rules.bucket_fall_cost * outcome.fallen.count(BUCKET),
        "line": rules.line_points * lines,
        "several at once": rules.combo_points * max(0, lines - 1),
        "spilled line": rules.spill_points * outcome.spilled,
        "no wilds": rules.plain_points * plain,
        "Hole and line": rules.patch_points if lines and outcome.fallen else 0,
        "chain": rules.chain_points * max(0, min(outcome.chain, max(CHAINS)) - 1),
    }
    return ((reason, tenths(amount)) for reason, amount in points.items() if tenths(amount))
