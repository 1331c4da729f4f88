"""Noughts and crosses. A move is a cell's number, from 0 at the top left to 8."""

from random import Random
from typing import Any, Self

import param

import playground as pg

MARKS = "XO"
CELLS = ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class CrossesRules(pg.Rules):
    line_loses = param.Boolean(False, label="A line loses", doc="Whether three in a row loses the game.")


class Crosses(pg.Position[int, CrossesRules]):
    seats = 2
    has_chance = False
    cells: list[str]
    winner: int | None

    @classmethod
    def deal(cls, rules: CrossesRules, rng: Random) -> Self:
        return cls(rules, cells=["."] * 9, turn=0, winner=None)

    def legal_moves(self) -> list[int]:
        return [] if self.winner is not None else [n for n in range(9) if self.cells[n] == "."]

    def apply(self, move: int, rng: Random) -> None:
        cells, mark = self.cells, MARKS[self.turn]
        cells[move] = mark
        if any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES):
            self.winner = 1 - self.turn if self.rules.line_loses else self.turn
        self.turn = 1 - self.turn

    def estimate(self) -> list[float]:
        """The lines that are still open to X, less those open to O."""
        if self.over:
            return list(self.returns())
        lines = [[self.cells[n] for n in line] for line in LINES]
        lead = sum("O" not in line for line in lines) - sum("X" not in line for line in lines)
        share = 0.5 + (-lead if self.rules.line_loses else lead) / 20
        return [share, 1 - share]

    def move_in_words(self, move: int) -> str:
        return f"{MARKS[self.turn]} at the {CELLS[move]}"

    def picture(self) -> object:
        return pg.board(str(self).splitlines(), move=lambda row, col: 3 * row + col)

    def __str__(self) -> str:
        return "\n".join("".join(self.cells[n : n + 3]) for n in (0, 3, 6))


class NoughtsAndCrosses(pg.Game[int, CrossesRules, Crosses]):
    """Three in a row. Small enough for a search to see every ending."""

    key = "noughts-and-crosses"
    title = "Noughts and crosses"
    Rules = CrossesRules
    Engine = Crosses
    opponent = "alphabeta"

    class Reviewer(pg.Reviewer[Crosses]):
        def describe(self, state: dict[str, Any]) -> dict[str, str]:
            marks = [mark.replace(".", "empty") for mark in state["cells"]]
            return dict(zip(map(str.capitalize, CELLS), marks, strict=True))
