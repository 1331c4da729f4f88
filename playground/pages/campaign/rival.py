"""The AI in a PK race. It is a plan and a stopwatch, so it races on while nobody is looking."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from playground.core.watcher import narrated
from playground.games.carjam import moves as notation
from playground.games.carjam.engine import Jam
from playground.games.carjam.rules import CarJamRules

RACE_RULES = CarJamRules(characters=48, tangle=0.35).frozen()
SLOWEST, FASTEST = 3.0, 0.9
COUNTDOWN = 3


def win_rate(wins: int, losses: int) -> float:
    return (wins + 1) / (wins + losses + 2)


def pace(wins: int, losses: int) -> float:
    """The AI's seconds a move, against a player with this record."""
    return SLOWEST + (FASTEST - SLOWEST) * win_rate(wins, losses)


@dataclass
class Rival:
    plan: list[str]
    """The taps that win the deal."""
    pace: Annotated[float, Meta(gt=0)]
    seconds: float = -COUNTDOWN
    """Since the start."""

    @property
    def moves(self) -> list[str]:
        return self.plan if self.finished else self.plan[: max(0, int(self.seconds / self.pace))]

    @property
    def finished(self) -> bool:
        return self.seconds >= len(self.plan) * self.pace

    @property
    def next_in(self) -> float:
        """Seconds until the countdown ticks, or the AI moves."""
        step = 1 if self.seconds < 0 else self.pace
        return step - self.seconds % step

    def last_step(self, deal: Jam) -> tuple[Jam, Jam]:
        """Its board before its latest move, and now."""
        if not self.moves:
            return deal, deal
        *earlier, latest = map(notation.parse, self.moves)
        before = deal.copy()
        for move in earlier:
            before.apply(move)
        now = before.copy()
        with narrated(now):
            now.apply(latest)
        return before, now

    def elapse(self, seconds: float) -> None:
        self.seconds = min(self.seconds + seconds, len(self.plan) * self.pace)
