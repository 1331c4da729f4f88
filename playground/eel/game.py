"""Eel, put together."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from playground.core.bots import NamedBot
from playground.core.game import Game
from playground.eel import start
from playground.eel.bots import beam, greedy
from playground.eel.engine import Workshop
from playground.eel.measures import MEASURES, Tally
from playground.eel.rules import EelRules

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
        from playground.eel.view import Bench

        return Bench
