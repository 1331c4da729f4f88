"""The rules of Car Chaos Jam, in the order of docs/car-chaos-jam.md."""

from random import Random
from typing import Any, Self

from playground.core.errors import IllegalMove
from playground.core.pictures import Picture
from playground.core.position import Position
from playground.games.carjam import dealer, moves, start
from playground.games.carjam.crowd import AS_WALLS, EMPTY, step_out
from playground.games.carjam.moves import CONTINUE, DELETE, UNLOCK, Exchange, Move, Tap
from playground.games.carjam.picture import picture_of
from playground.games.carjam.quick_crowd import free_cells
from playground.games.carjam.recolor import recolor
from playground.games.carjam.rules import NAMES, CarJamRules
from playground.games.carjam.trouble import trouble
from playground.search.grid import Cell, Grid
from playground.search.path import Found, find_path


class Jam(Position[Tap, CarJamRules]):
    """A character or a car is the letter of its colour, and a queue of them is a string.

    Only taps are listed as moves. The helps can be played by name.
    """

    has_chance = False

    def __init__(
        self,
        rules: CarJamRules,
        columns: list[str],
        reserve: str,
        cars: str,
        aboard: int = 0,
        waiting: str = "",
    ) -> None:
        self.rules = rules
        self.columns = columns  # each from the top down
        self.reserve = reserve
        self.cars = cars
        self.aboard = aboard
        self.waiting = waiting

    @classmethod
    def deal(cls, rules: CarJamRules, rng: Random) -> Self:
        return dealer.deal(cls, rules, rng)[0]

    def copy(self) -> Self:
        return type(self)(self.rules, self.columns[:], self.reserve, self.cars, self.aboard, self.waiting)

    @property
    def board(self) -> list[str]:
        return ["".join(row) for row in zip(*self.columns, strict=True)]

    def at(self, cell: Cell) -> str:
        return self.columns[cell[1]][cell[0]]

    def cells_of(self, color: str) -> list[Cell]:
        """In reading order."""
        return [(r, c) for r, row in enumerate(self.board) for c, letter in enumerate(row) if letter == color]

    def everybody(self) -> str:
        """All who have yet to board."""
        return "".join(self.columns).replace(EMPTY, "") + self.reserve + self.waiting

    # Who can leave

    def route(self, cell: Cell) -> Found:
        """A*'s search from this cell to the platform, in front of the next free waiting spot."""
        lines = [row.translate(AS_WALLS) for row in self.board] + [EMPTY * self.rules.cols]
        row, col = cell
        lines[row] = lines[row][:col] + EMPTY + lines[row][col + 1 :]
        spot = min(len(self.waiting), self.rules.slots - 1)
        goal = (self.rules.rows, self.column_of(spot))
        return find_path(Grid(tuple(lines)), cell, goal, heuristic="manhattan")

    def column_of(self, spot: int) -> int:
        """A spot lies under its own column. More spots than columns are spread evenly."""
        return (2 * spot + 1) * self.rules.cols // (2 * max(self.rules.slots, self.rules.cols))

    def legal_moves(self) -> list[Tap]:
        return [] if self.over else list(map(moves.tap_at, free_cells(self.columns)))

    # Moves

    def parse(self, text: str) -> Move:  # type: ignore[override]
        return moves.parse(text)

    def move_in_words(self, move: Move) -> str:
        if isinstance(move, Tap):
            row, col = move.cell
            return f"{self._who(move.cell).capitalize()} leaves from row {row}, column {col}"
        if isinstance(move, Exchange):
            return f"{self._who(move.one).capitalize()} and {self._who(move.other)} change places"
        return moves.HELPS_IN_WORDS[move]

    def check(self, move: Move) -> None:
        if self.outcome == "won":
            raise IllegalMove("The game is won. Deal again, or undo.")
        if self.outcome == "lost" and move != CONTINUE:
            raise IllegalMove("Every waiting spot is taken, so the only move is 'continue'.")
        if move == CONTINUE and not self.over:
            raise IllegalMove("'continue' is only for a lost game.")
        if move == UNLOCK and self.rules.slots >= self.rules.max_slots:
            raise IllegalMove(f"No more spots can be unlocked: the most is {self.rules.max_slots}.")
        if (
            isinstance(move, Tap)
            and (who := self._who(move.cell))
            and move.cell not in free_cells(self.columns)
        ):
            raise IllegalMove(
                f"The {who} character at {move.cell} is walled in: A* finds no way to the platform."
            )
        if isinstance(move, Exchange) and (who := self._who(move.one)) == self._who(move.other):
            raise IllegalMove(f"Both characters are {who}; exchange needs two colours.")

    def _who(self, cell: Cell) -> str:
        last = (self.rules.rows - 1, self.rules.cols - 1)
        if not (0 <= cell[0] <= last[0] and 0 <= cell[1] <= last[1]):
            raise IllegalMove(f"{cell} is not on the board, which runs from (0, 0) to {last}.")
        if self.at(cell) == EMPTY:
            raise IllegalMove(f"Nobody stands at {cell}.")
        return NAMES[self.at(cell)]

    def apply(self, move: Move, rng: Random | None = None) -> None:
        if isinstance(move, Tap):
            self.tap(move.cell)
        elif isinstance(move, Exchange):
            self.exchange(move.one, move.other)
        elif move == DELETE:
            self.delete()
        elif move == UNLOCK:
            self.unlock()
        else:
            self.carry_on()
        self.boarding()

    def tap(self, cell: Cell) -> None:
        self.waiting += self.at(cell)
        self.refill(cell)

    def refill(self, cell: Cell) -> None:
        """The column drops into the cell that was left, if the reserve has somebody to enter at the top."""
        newcomer, self.reserve = self.reserve[:1], self.reserve[1:]
        step_out(self.columns, cell, newcomer)

    def boarding(self) -> None:
        while self.cars:
            color = self.cars[0]
            if self.aboard == self.rules.car_capacity:
                self.depart()
            elif color in self.waiting:
                self.get_in(color)
            elif color in self.reserve or color in "".join(self.columns):
                break
            else:
                self.depart()  # nobody is left to wait for

    def get_in(self, color: str) -> None:
        self.waiting = self.waiting.replace(color, "", 1)
        self.aboard += 1

    def depart(self) -> None:
        self.cars, self.aboard = self.cars[1:], 0

    # The end

    @property
    def outcome(self) -> str | None:
        if not self.cars:
            return "won"
        return "lost" if len(self.waiting) >= self.rules.slots else None

    @property
    def over(self) -> bool:
        return self.outcome is not None

    def result(self) -> dict[str, Any]:
        return {"won": self.outcome == "won"}

    def returns(self) -> list[float]:
        return [1.0 if self.outcome == "won" else 0.0]

    def estimate(self) -> list[float]:
        """Higher with more waiting spots, and with less of what the solver calls trouble."""
        if self.over:
            return self.returns()
        return [self.rules.slots / (self.rules.slots + 1 + trouble(self))]

    # The helps

    def exchange(self, one: Cell, other: Cell) -> None:
        first, second = self.at(one), self.at(other)
        self.paint(one, second)
        self.paint(other, first)

    def paint(self, cell: Cell, color: str) -> None:
        row, col = cell
        self.columns[col] = self.columns[col][:row] + color + self.columns[col][row + 1 :]

    def delete(self) -> None:
        color = self.cars[0]
        for cell in self.cells_of(color):  # a refill moves only cells that come earlier in reading order
            self.remove(cell)
        self.depart()
        if self.everybody().count(color) > self.cars.count(color) * self.rules.car_capacity:
            self.cars += color

    def remove(self, cell: Cell) -> None:
        self.refill(cell)

    def unlock(self) -> None:
        self.rules = self.rules.replace(slots=self.rules.slots + 1)

    def carry_on(self) -> None:
        self.reserve, self.waiting = self.reserve + self.waiting, ""

    # Rules that change in mid-game

    def adopt(self, rules: CarJamRules) -> None:
        old, self.rules = self.rules, rules
        recolor(self, old.colors, rules.colors)
        self.boarding()

    # Reading and writing

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: CarJamRules) -> Self:
        jam = start.read(cls, state, rules)
        jam.boarding()
        return jam

    @classmethod
    def implied_rules(cls, state: dict[str, Any]) -> dict[str, Any]:
        colors = start.colors_in(state)
        return {"colors": colors} if colors else {}

    def state(self) -> dict[str, Any]:
        return {
            "board": self.board,
            "reserve": self.reserve,
            "cars": self.cars,
            "aboard": self.aboard,
            "waiting": self.waiting,
            "slots": self.rules.slots,
            "outcome": self.outcome,
        }

    def picture(self) -> Picture:
        return picture_of(self, self.outcome)

    def __str__(self) -> str:
        return start.text(self.state(), self.rules)


def deal_with_solution(rules: CarJamRules, rng: Random) -> tuple[Jam, list[Cell]]:
    """A deal, and the cells to tap, in order, to win it."""
    return dealer.deal(Jam, rules, rng)
