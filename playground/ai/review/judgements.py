"""What a review finds out about a position, a move and an entry."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from playground.core.bots import Step
from playground.core.history.timeline import Frame
from playground.core.position import Move

T = TypeVar("T")

Work = Generator[None, None, T]
"""Long work. It yields wherever it may be paused or dropped, and returns its answer."""

Proof = tuple[Sequence[float], Move]
"""What best play returns to each seat, and a move that gets it."""

Basis = Literal["proved", "estimated", "not proved", "hidden"]

ROUNDING = 1e-6
"""Proved values that are closer than this are equal."""


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Interval":
        return cls(value, value, value)


class PairedPlayouts(NamedTuple):
    """The playouts that found a better move, in pairs with those of the move that was played."""

    others: int
    """How many moves it was picked from."""
    pairs: int
    ahead: int
    behind: int


@dataclass(frozen=True)
class Judgement:
    """The review's finding on one move. Unless it was a mistake, there is no `better` move."""

    basis: Basis
    loss: Interval | None = None
    better: Move | None = None
    within_reach: float = 0.0
    """What the better move was worth to the mover."""
    reasons: Sequence[Step] = ()
    trial: PairedPlayouts | None = None
    best_play: Sequence[Move] = ()
    """The moves that a proof expects, from the better one to the first that is left to chance."""

    @property
    def mistake(self) -> bool:
        return self.better is not None


NO_LOSS = Interval.exactly(0.0)


@dataclass(frozen=True)
class Moment:
    """An entry, reviewed. `prospects` and `luck` are those of the seat that the review follows."""

    ply: int
    """Its number among all the game's entries."""
    number: int
    """As a player counts: the moves of this deal, up to and with this entry."""
    before: Frame | None
    frame: Frame
    prospects: Interval | None
    proved: Sequence[float] | None
    """What best play returns to each seat after this entry."""
    verdict: Judgement | None = None
    luck: float = 0.0
    gains: Sequence[float] | None = None
    """What the entry itself is proved to have changed for each seat, apart from luck."""

    @property
    def mover(self) -> int:
        return self.before.position.turn if self.before else 0

    @property
    def mistake(self) -> bool:
        return bool(self.verdict and self.verdict.mistake)

    @property
    def loss(self) -> float:
        return self.verdict.loss.value if self.verdict and self.verdict.loss and self.mistake else 0.0
