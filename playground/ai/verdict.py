"""Whether a position can be won, as far as a search can tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.runtime.time_limit import OutOfTime, TimeLimit

SECONDS = 10


@dataclass(frozen=True)
class Verdict:
    can_win: bool | None
    """None unless it is proved one way or the other."""
    text: str
    way: tuple[str, ...] = ()
    """The moves that the text speaks of."""


def verdict_in_time(judge: Callable[[Any], Verdict], position: Any) -> Verdict:
    """A search should keep to a budget of its own. This stops one that does not."""
    try:
        with TimeLimit(SECONDS).enforced():
            return judge(position)
    except OutOfTime:
        return Verdict(None, f"Cannot tell whether it can be won: {SECONDS} seconds were not enough.")
