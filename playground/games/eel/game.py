"""Eel, put together."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from playground.core.bots import NamedBot
from playground.core.game import Game
from playground.games.eel import start
from playground.games.eel.bots import beam, greedy
from playground.games.eel.engine import Workshop
from playground.games.eel.measures import MEASURES, Tally
from playground.games.eel.rules import EelRules

if TYPE_CHECKING:
    from playground.ui.board import Board


class WorkshopPosition(Workshop):
    """The engine with its reader, which is built on it."""

    def state(self) -> dict[str, Any]:
        return start.write(self)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: Any) -> Self:
        return start.read(cls, state, rules)

    def __str__(self) -> str:
        return start.text(self)


class MeasuredWorkshop(Tally, WorkshopPosition):
    pass


class Eel(Game):
    """Push rows and columns against an edge to line up equal pieces, until the Labour Bar is full."""

    Rules = EelRules
    Engine = WorkshopPosition
    bots: ClassVar = {"beam": beam, "greedy": greedy}
    measures = MEASURES
    Measured = MeasuredWorkshop
    quick_bot = NamedBot("beam", (("width", 8),))

    @classmethod
    def view(cls) -> "type[Board]":
        from playground.games.eel.view import Bench

        return Bench
