"""The campaign's rounds, and the AI that races in some of them."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self, cast

from msgspec import Meta

from playground.core.chance import stream
from playground.core.checks import whole_number
from playground.core.history.record import Record
from playground.core.rules import FrozenRules
from playground.core.values import tidy
from playground.core.watcher import narrated
from playground.games.carjam import moves as notation
from playground.games.carjam.engine import Jam, deal_with_solution
from playground.games.carjam.game import CarJam
from playground.games.carjam.moves import Move, Tap
from playground.games.carjam.rules import CarJamRules
from playground.games.carjam.scene import follow
from playground.store.database import decoding

# The AI in a PK race. It is a plan and a stopwatch, so it races on while nobody is looking.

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
        """The AI's board: its board before its latest move, and now."""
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


# A round: one game of a level, a race or a challenge.

Mode = Literal["level", "race", "challenge"]
RoundResult = Literal["won", "jammed", "left", "outraced"]

CACHED_GAMES = 256
_games: dict[str, CarJam] = {}
"""By their records, the oldest first. A page loads its round every second: too often to replay it."""


@dataclass
class Round:
    mode: Mode
    record: str
    """Its game's, as JSON."""
    level: int = 0
    rival: Rival | None = None
    result: RoundResult | None = None
    """None while it is open, as it still is after a jam that may yet be continued."""
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    """Names it in messages and in a challenge's link. It says nothing of the seed or the player."""

    @classmethod
    def dealt(cls, mode: Mode, rules: FrozenRules, level: int = 0, pace: float | None = None) -> Self:
        seed = secrets.randbits(128)
        jam, solution = deal_with_solution(cast(CarJamRules, rules), stream(seed, "deal"))
        rival = Rival([str(Tap(cell)) for cell in solution], pace) if pace else None
        return cls(mode, record_of(CarJam(start=jam.snapshot(), seed=seed)), level, rival)

    def as_challenge(self) -> Self:
        return type(self)("challenge", record_of(CarJam(start=self.deal.snapshot(), seed=self.game.seed)))

    @property
    def game(self) -> CarJam:
        """The round's game, to read. Rounds with one record share it, so it is moved only by `play`."""
        if self.record not in _games:
            with decoding("this round"):
                _cache(self.record, CarJam.from_record(Record.from_store(self.record)))
        return _games[self.record]

    @property
    def deal(self) -> Jam:
        jam: Jam = self.game.timeline.frames[0].position
        return jam

    @property
    def helps(self) -> int:
        return sum(not isinstance(notation.parse(move), Tap) for move in self.game.history)

    def play(self, move: str) -> None:
        game = self.game
        game.play(game.position.legal(move))
        del _games[self.record]
        self.record = record_of(game)

    def meant(self, text: str, ply: int) -> Move | None:
        """A move that was aimed at the position after `ply` moves, as it reads now. None if it is spent."""
        move: Move | None = notation.parse(tidy(str(text)))
        ply = whole_number(ply, "The number of moves", high=len(self.game.history))
        for frame in self.game.timeline.frames[ply + 1 :]:
            move = move and follow(move, frame.position.events or [])
        return move


def record_of(game: CarJam) -> str:
    record = game.record().to_json(compact=True)
    _cache(record, game)
    return record


def _cache(record: str, game: CarJam) -> None:
    _games[record] = game
    if len(_games) > CACHED_GAMES:
        del _games[next(iter(_games))]
