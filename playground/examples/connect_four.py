"""Connect Four. The board is a list of columns, each a string of discs from the bottom up."""

from random import Random
from typing import Any, ClassVar, Self

import param

import playground as pg

DISCS = "RY"
COLOURS = {"R": "red", "Y": "yellow"}
COLUMNS = ["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 11))]


class ConnectRules(pg.Rules):
    connect = param.Integer(4, bounds=(3, 6), doc="How many discs in a line win.")
    columns = param.Integer(7, bounds=(3, 10), doc="The width of the board.")
    rows = param.Integer(6, bounds=(3, 8), doc="The height of the board.")
    recount = param.Boolean(
        True, doc="Whether a change of Connect applies at once to the lines on the board."
    )

    deals_again = ("columns", "rows")
    formerly: ClassVar = {"recount": False}


class Rack(pg.Position[str, ConnectRules]):
    seats = 2
    has_chance = False
    stacks: list[str]
    winner: int | None

    @classmethod
    def deal(cls, rules: ConnectRules, rng: Random) -> Self:
        return cls(rules, stacks=[""] * rules.columns, turn=0, winner=None)

    def legal_moves(self) -> list[str]:
        if self.winner is not None:
            return []
        return [f"drop {col}" for col, stack in enumerate(self.stacks) if len(stack) < self.rules.rows]

    def apply(self, move: str, rng: Random) -> None:
        col = int(move.split()[1])
        self.stacks[col] += DISCS[self.turn]
        if self.has_line(self.turn):
            self.winner = self.turn
        self.turn = 1 - self.turn

    def adopt(self, rules: ConnectRules) -> None:
        """Take new rules, and look for lines that now win.

        If both now have a line, a winner stays the winner, and otherwise the one to move wins.
        """
        self.rules = rules
        if rules.recount:
            first = self.turn if self.winner is None else self.winner
            self.winner = next(filter(self.has_line, (first, 1 - first)), None)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: ConnectRules) -> Self:
        rack = super().from_state(state, rules)
        if rack.winner is None:
            rack.adopt(rules)
        return rack

    def has_line(self, seat: int) -> bool:
        return any(DISCS[seat] * self.rules.connect in line for line in self.lines())

    def lines(self) -> list[str]:
        """Every column, row and diagonal. With the columns end to end, each is a slice."""
        height = self.rules.rows
        cells = "|".join(stack.ljust(height, ".") for stack in self.stacks)
        return [cells] + [cells[n::step] for step in (height, height + 1, height + 2) for n in range(step)]

    def estimate(self) -> list[float]:
        """Each seat's prospects. Discs side by side count, and more so if one more would win."""
        if self.over:
            return list(self.returns())
        lines, most = "|".join(self.lines()), self.rules.connect - 1
        red, yellow = (
            lines.count(disc * 2) + 4 * (lines.count(disc * most + ".") + lines.count("." + disc * most))
            for disc in DISCS
        )
        middle = self.stacks[len(self.stacks) // 2]
        lead = red - yellow + 2 * (middle.count("R") - middle.count("Y"))
        share = 0.5 + 0.5 * lead / (abs(lead) + 20)
        return [share, 1 - share]

    def move_in_words(self, move: str) -> str:
        return f"{COLOURS[DISCS[self.turn]].title()} in the {COLUMNS[int(move.split()[1])]} column"

    def picture(self) -> object:
        return pg.board(str(self).splitlines(), move=lambda row, col: f"drop {col}")

    def __str__(self) -> str:
        columns = [stack.ljust(self.rules.rows, ".")[::-1] for stack in self.stacks]
        return "\n".join(map("".join, zip(*columns, strict=True)))


class ConnectFour(pg.Game[str, ConnectRules, Rack]):
    """Drop discs to make a line. Too big to search to the end, so the bot has to guess."""

    key = "connect-four"
    title = "Connect Four"
    Rules = ConnectRules
    Engine = Rack
    opponent = "alphabeta"

    class Reviewer(pg.Reviewer[Rack]):
        def describe(self, state: dict[str, Any]) -> dict[str, str]:
            return {
                f"{column} column, from the bottom": ", ".join(COLOURS[disc] for disc in stack) or "empty"
                for column, stack in zip(COLUMNS, state["stacks"], strict=False)
            }
