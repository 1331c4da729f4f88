"""What a move did, for the board to animate."""

from playground.core.watcher import Watcher
from playground.games.carjam.engine import Jam
from playground.search.grid import Cell


class Narrator(Watcher):
    def before_tap(self, jam: Jam, cell: Cell) -> None:
        jam.tell("walks", cell=cell, spot=len(jam.waiting))

    def before_refill(self, jam: Jam, cell: Cell) -> None:
        if jam.reserve:
            jam.tell("drops", cell=cell, color=jam.reserve[0])

    def before_get_in(self, jam: Jam, color: str) -> None:
        jam.tell("boards", spot=jam.waiting.index(color), seat=jam.aboard)

    def before_depart(self, jam: Jam) -> None:
        jam.tell("departs")

    def before_exchange(self, jam: Jam, one: Cell, other: Cell) -> None:
        jam.tell("exchanges", cells=[one, other])

    def before_remove(self, jam: Jam, cell: Cell) -> None:
        jam.tell("vanishes", cell=cell)
