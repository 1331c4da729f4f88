"""Judging each tap by itself, with no plan."""

from typing import NamedTuple

from playground.games.carjam.crowd import JamState, fewest_in_the_way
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


def option(jam: JamState, tap: Tap) -> Option:
    cars_ahead = jam.cars.index(jam.at(tap.cell))
    after = jam.copy()
    after.apply(tap)
    return Option(min(cars_ahead, 1), nearest_passenger(after), cars_ahead, *tap.cell)


def nearest_passenger(jam: JamState) -> int:
    if not jam.cars:
        return 0
    others = fewest_in_the_way(jam.columns, jam.cars[0])
    return FAR if others is None else others


def best_tap(jam: JamState, taps: list[Tap]) -> Tap:
    """One who boards at once beats all who would wait, so those need no look."""
    boarders = [tap for tap in taps if jam.at(tap.cell) == jam.cars[0]]
    if len(boarders) == 1:
        return boarders[0]
    options = []
    for tap in sorted(boarders or taps, key=lambda tap: tap.cell):
        options.append(option(jam, tap))
        if boarders and not options[-1].in_the_way:
            break  # no later one can sort before it
    return min(options).tap


def greedy_jams(jam: JamState) -> bool:
    """Whether always taking the best option loses from here."""
    jam = jam.copy()
    for _ in jam.everybody():  # nobody is tapped twice
        if not (taps := jam.legal_moves()):
            break
        jam.apply(best_tap(jam, taps))
    return bool(jam.cars)
