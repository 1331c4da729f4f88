"""Eel at a shared table, where it is called Construction."""

from dataclasses import replace
from typing import ClassVar

from playground.core.at_table import AtTable
from playground.games.eel.career import rating
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import Move, Shift


class Construction(AtTable):
    blurb = "A puzzle for two. One pushes the rows and the other the columns, for one score."
    fixed: ClassVar = {"players": 2}

    @property
    def title(self) -> str:
        return f"{self.game.title}’s Construction"

    def role(self, position: Puzzle, seat: int) -> str:
        return "Rows" if seat == 0 else "Columns"

    def outcome(self, position: Puzzle, names: list[str]) -> str:
        how = "The Labour Bar is full" if position.outcome == "won" else "The move limit came first"
        return f"{how}, with {position.score:g} points: {rating(position)}."

    def score(self, position: Puzzle, seat: int) -> float:
        return position.score

    def timed(self, move: Move, seconds: float) -> Move:
        return replace(move, seconds=round(seconds, 1)) if isinstance(move, Shift) else move
