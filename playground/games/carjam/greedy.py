"""Judging each tap by itself, with no plan."""

from typing import NamedTuple

from playground.games.carjam.crowd import crowd
from playground.games.carjam.layout import Layout
from playground.games.carjam.moves import Tap

FAR = 99
"""How many are in the way of somebody who is still in the reserve."""


class Option(NamedTuple):
    """A tap and what speaks for it. The best option sorts first."""

    waits: int
    """0 if the character boards at once, else 1."""
    in_the_way: int
    """Afterwards, the fewest that stand in the way of somebody whom the first car needs."""
    cars_ahead: int
    """How many cars come before this character's."""
    row: int
    col: int

    @property
    def tap(self) -> Tap:
        return Tap((self.row, self.col))


def option(jam: Layout, tap: Tap) -> Option:
    cars_ahead = jam.cars.index(jam.at(tap.cell))
    after = jam.copy()
    after.apply(tap)
    return Option(min(cars_ahead, 1), nearest_passenger(after), cars_ahead, *tap.cell)


def nearest_passenger(jam: Layout) -> int:
    if not jam.cars:
        return 0
    in_the_way = crowd(jam.columns).in_the_way
    return next(
        (others for (row, col), others in in_the_way.items() if jam.columns[col][row] == jam.cars[0]), FAR
    )


def greedy_jams(jam: Layout) -> bool:
    """Whether always taking the best option loses from here."""
    jam = jam.copy()
    for _ in jam.everybody():  # nobody is tapped twice
        if not (taps := jam.legal_moves()):
            break
        boarders = [tap for tap in taps if jam.at(tap.cell) == jam.cars[0]]
        jam.apply(min(option(jam, tap) for tap in boarders or taps).tap)
    return bool(jam.cars)
