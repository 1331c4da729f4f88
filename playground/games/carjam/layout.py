"""What the engine's own helpers know of it. They cannot import it, since it imports them."""

from typing import Protocol, Self, TypeVar

from playground.games.carjam.moves import Tap
from playground.games.carjam.rules import CarJamRules
from playground.search.grid import Cell


class Layout(Protocol):
    """Who stands where."""

    rules: CarJamRules
    columns: list[str]
    reserve: str
    cars: str
    aboard: int
    waiting: str

    def copy(self) -> Self: ...
    def at(self, cell: Cell) -> str: ...
    def everybody(self) -> str: ...
    def legal_moves(self) -> list[Tap]: ...
    def apply(self, move: Tap) -> None: ...


J = TypeVar("J", bound=Layout)
