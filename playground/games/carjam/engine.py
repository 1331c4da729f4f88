"""Car Chaos Jam's engine."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self

from playground.core.errors import IllegalMove
from playground.core.position import Position
from playground.drawing.pictures import Picture
from playground.games.carjam import dealer, moves, start
from playground.games.carjam.crowd import AS_WALLS, EMPTY, JamState, crowd, free_cells, step_out
from playground.games.carjam.moves import CONTINUE, DELETE, UNLOCK, Exchange, Move, Tap
from playground.games.carjam.picture import picture_of
from playground.games.carjam.rules import LETTERS, NAMES, CarJamRules
from playground.pathfinding.find_path import Found, find_path
from playground.pathfinding.grid import Cell, Grid

# Changing the colours in mid-game, with everybody staying where they stand.

PASSED_OVER = "-"


def recolor(jam: JamState, old: Sequence[str], new: Sequence[str]) -> None:
    if old == new:
        return
    in_the_way = crowd(jam.columns).in_the_way
    cells = sorted(sorted(in_the_way), key=in_the_way.__getitem__)
    line = "".join(jam.columns[col][row] for row, col in cells) + jam.reserve  # the nearest first

    kept = [LETTERS[name] for name in new if name in old]
    added = [LETTERS[name] for name in new if name not in old]
    for gone in (LETTERS[name] for name in old if name not in new):
        if gone not in jam.cars:
            continue
        if added:
            kept.append(color := added.pop(0))
        else:
            color = min(kept, key=(line + jam.waiting).count)
        line, jam.cars, jam.waiting = (queue.replace(gone, color) for queue in (line, jam.cars, jam.waiting))

    share = max(1, (len(jam.cars) - 1) // len(new))
    givers = set(jam.cars) - set(added)
    for color in added:
        for n in range(
            share
        ):  # spread along the queue, from near its front, so that the change shows at once
            # Those waiting keep their colour, so a whole carload must still be in line.
            able = [giver for giver in givers if line.count(giver) >= jam.rules.car_capacity]
            if car := _nearest_car(jam.cars, able, 1 + n * (len(jam.cars) - 1) / share):
                line = _with_passengers(jam, line, car, color)
                jam.cars = jam.cars[:car] + color + jam.cars[car + 1 :]

    colors = dict(zip(cells, line, strict=False))
    rows = range(jam.rules.rows)
    jam.columns = ["".join(colors.get((row, col), EMPTY) for row in rows) for col in range(jam.rules.cols)]
    jam.reserve = line[len(cells) :]


def _nearest_car(cars: str, colors: list[str], place: float) -> int | None:
    """The nearest car of these colours, but never the first car. A colour's last car goes last."""
    split = int(place) + 1
    beside = (car for color in colors for car in (cars.rfind(color, 1, split), cars.find(color, split)))
    found = sorted((abs(car - place), car) for car in beside if car > 0)
    ranked = [car for _, car in found]
    return next((car for car in ranked if cars.count(cars[car]) > 1), ranked[0]) if ranked else None


def _with_passengers(jam: JamState, line: str, car: int, color: str) -> str:
    """The line with a car's likeliest passengers repainted: those next once earlier cars have filled."""
    old, capacity = jam.cars[car], jam.rules.car_capacity
    aboard = jam.aboard if jam.cars[0] == old else 0
    earlier = jam.cars.count(old, 0, car) * capacity - aboard - jam.waiting.count(old)
    first = max(0, min(earlier, line.count(old) - capacity))
    return line.replace(old, PASSED_OVER, first).replace(old, color, capacity).replace(PASSED_OVER, old)


# How bad a position looks, without looking ahead.

# Tuned on other seeds than the benchmark's.
WAITING, EXCUSED = 1.5, 0.5
BURIED = [round(others**1.35, 2) for others in range(12)]
FADING = 0.72


class Outlook(NamedTuple):
    """How much each car matters to one attempt."""

    fading: float
    """Each car matters this much of the one before it."""
    worries: tuple[float, ...]
    """And this much more if earlier attempts jammed at it. Counted from the end of the queue."""


def trouble(jam: JamState, outlook: Outlook | None = None) -> float:
    """How hard a position looks, which the solver keeps low.

    Everybody takes the next free seat of their colour, nearest first. Each adds trouble for being early
    (waiting for a distant car) or late (buried, with their car close).
    """
    outlook = outlook or Outlook(FADING, (1.0,) * (len(jam.cars) + 1))
    free_seats = _seats(jam.cars, jam.aboard, jam.rules.car_capacity, outlook)
    seats = {color: iter(urgencies) for color, urgencies in free_seats}
    total = 0.0
    for color in jam.waiting:
        total += WAITING - EXCUSED * next(seats[color])
    for (row, col), others in crowd(jam.columns).in_the_way.items():
        total += BURIED[others] * next(seats[jam.columns[col][row]])
    return total


@lru_cache(maxsize=256)
def _seats(cars: str, aboard: int, capacity: int, outlook: Outlook) -> list[tuple[str, list[float]]]:
    """For each colour, how urgent its free seats are: 1 in the first car, and fading with each car after."""
    seats: dict[str, list[float]] = {}
    urgency, taken = 1.0, aboard
    for ahead, color in enumerate(cars):
        worried = min(1.0, urgency * outlook.worries[len(cars) - ahead])
        seats.setdefault(color, []).extend([worried] * (capacity - taken))
        urgency, taken = urgency * outlook.fading, 0
    return list(seats.items())


# The rules of Car Chaos Jam, in the order of docs/car-chaos-jam.md.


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
        """The cells of one colour, in reading order."""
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
        """The prospect of winning: higher with more waiting spots, and with less `trouble`."""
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
