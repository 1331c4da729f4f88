"""What a game tells the lab: its measures, and the experiments that it has ready."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playground.core.watcher import Watcher

Measure = Callable[[Any], Any]
"""From a run's table to a value for each game that it applies to: true or false for a rate, or a number."""

CHALLENGER = "challenger"


class Wins(NamedTuple):
    """What a measure gives for somebody who may hold several seats, whose wins are then shared among them."""

    won: Any
    seats: Any
    """How many it held. Both are columns of the table, and a game in which it held none is left out."""


@dataclass(frozen=True)
class Trial:
    """One line of a study. A `challenger` takes one seat from `bot`."""

    rules: Mapping[str, Any] = field(default_factory=dict)
    bot: Any = None
    challenger: Any = None
    measures: Mapping[str, Measure] | None = None
    Tally: type[Watcher] | None = None
    """Both replace the game's own, for what is too dear or too much to measure in every run."""


@dataclass(frozen=True)
class Study:
    """Trials on the same seeds, with seats rotated. Each is compared with the first."""

    question: str
    trials: Mapping[str, Trial]
    measures: Sequence[str]
    games: int
