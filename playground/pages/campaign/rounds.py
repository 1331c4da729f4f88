"""A round: one game of a level, a race or a challenge. It is a deal and the moves made in it."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, Self

from playground.core.chance import stream
from playground.core.checks import whole_number
from playground.core.rules import FrozenRules
from playground.core.values import tidy
from playground.games.carjam import moves as notation
from playground.games.carjam.deal import deal_with_solution
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.carjam.moves import Move, Tap
from playground.games.carjam.scene import follow
from playground.pages.campaign.rival import Rival

Mode = Literal["level", "race", "challenge"]
Result = Literal["won", "jammed", "left", "outraced"]


@dataclass
class Round:
    mode: Mode
    seed: int
    deal: str
    """The first position's snapshot, as JSON."""
    level: int = 0
    rival: Rival | None = None
    moves: list[str] = field(default_factory=list)
    result: Result | None = None
    """None while it is open, as it still is after a jam that may yet be continued."""
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    """Names it in messages and in a challenge's link. It says nothing of the seed or the player."""

    @classmethod
    def dealt(cls, mode: Mode, rules: FrozenRules, level: int = 0, pace: float | None = None) -> Self:
        seed = secrets.randbits(128)
        jam, solution = deal_with_solution(rules, stream(seed, "deal"))
        rival = Rival([str(Tap(cell)) for cell in solution], pace) if pace else None
        return cls(mode, seed, json.dumps(jam.snapshot()), level, rival)

    @property
    def position(self) -> Jam:
        return self.after(self.moves)

    @property
    def helps(self) -> int:
        return sum(not isinstance(notation.parse(move), Tap) for move in self.moves)

    def after(self, moves: Sequence[str]) -> Jam:
        """The position that these moves lead to, with the events of the last."""
        jam = _start(self.deal).copy()
        for move in moves:
            jam.events = []
            jam.apply(notation.parse(move))
        return jam

    def meant(self, text: str, ply: int) -> Move | None:
        """A move that was aimed at the position after `ply` moves, as it reads now. None if it is spent."""
        move: Move | None = notation.parse(tidy(str(text)))
        ply = whole_number(ply, "The number of moves", high=len(self.moves))
        for count in range(ply + 1, len(self.moves) + 1):
            move = move and follow(move, self.after(self.moves[:count]).events or [])
        return move

    def replay(self) -> CarJam:
        if not self.result:
            raise ValueError("A game can be replayed only once it is over.")
        game = CarJam(start=json.loads(self.deal), seed=self.seed)
        for move in self.moves:
            game.play(move)
        return game


@lru_cache(maxsize=256)
def _start(deal: str) -> Jam:
    jam: Jam = CarJam(start=json.loads(deal)).position
    return jam
