"""Shamano, put together."""

from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from playground.core.errors import IllegalMove
from playground.core.game import Game
from playground.games.shamano import hidden, moves, refusals, start, words
from playground.games.shamano.eager import eager
from playground.games.shamano.engine import Battle
from playground.games.shamano.mcts import mcts
from playground.games.shamano.measures import MEASURES, Tally
from playground.games.shamano.moves import Move
from playground.games.shamano.priority import priority
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.studies import STUDIES

if TYPE_CHECKING:
    from playground.ui.board import Board


class BattlePosition(Battle):
    """The engine with its notation, its reader and its hidden cards, which are all built on it."""

    has_secrets = True

    def parse(self, text: str) -> Move:
        return moves.parse(text)

    def check(self, move: Move) -> None:
        if move not in self.legal_moves():
            raise IllegalMove(refusals.why_not(self, move))

    def adopt(self, rules: Any) -> None:
        self.rules = rules
        if not self.over and self.turns >= rules.max_turns:
            self.call_time()

    def state(self) -> dict[str, Any]:
        return start.write(self)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: Any) -> Self:
        return start.read(cls, state, rules)

    def seen_by(self, seat: int) -> dict[str, Any]:
        return hidden.seen_by(self, seat)

    def sample(self, seat: int, rng: Random) -> Self:
        return hidden.sample(self, seat, rng)

    def __str__(self) -> str:
        return words.table(self)


class MeasuredBattle(Tally, BattlePosition):
    pass


class Shamano(Game):
    """A tribal card battle: play your last card, or be the last one standing."""

    Rules = ShamanoRules
    Engine = BattlePosition
    bots: ClassVar = {"priority": priority, "mcts": mcts, "eager": eager}
    measures = MEASURES
    Measured = MeasuredBattle
    studies = STUDIES

    @classmethod
    def view(cls) -> "type[Board]":
        from playground.games.shamano.view import Table

        return Table
