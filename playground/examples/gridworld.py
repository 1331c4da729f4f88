"""Gridworld. A robot walks to an exit, and now and then slips to one side."""

from random import Random
from typing import Any, ClassVar, Self

import param

import playground as pg

# S is the start and # a wall. Any number is an exit, and pays that much.
MAPS = {
    "4×3": [". . . +1", ". # . -1", "S . . ."],
    "cliff": [". . . . . . . ."] * 3 + ["S -100 -100 -100 -100 -100 -100 +10"],
    "bridge": ["# -100 -100 -100 -100 -100 #", "+1 S . . . . +10", "# -100 -100 -100 -100 -100 #"],
    "two exits": [". . . . .", ". # . . .", ". # +1 # +10", "S . . . .", "-10 -10 -10 -10 -10"],
}
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
SIDEWAYS = {
    "up": ["left", "right"],
    "down": ["left", "right"],
    "left": ["up", "down"],
    "right": ["up", "down"],
}


class GridRules(pg.Rules):
    noise = param.Number(0.2, bounds=(0, 1), doc="How often the robot slips to one side or the other.")
    living_cost = param.Number(
        0.04, bounds=(-1, 3), step=0.01, label="Cost of living", doc="What each step costs."
    )
    discount = param.Number(
        1.0, bounds=(0, 1), doc="What a reward is worth to a planner, for each step that it is later."
    )
    map: Any = param.Selector(objects=list(MAPS), doc="The exits and the walls.")

    deals_again = ("map",)
    presets: ClassVar = {
        "textbook": {"map": "4×3", "noise": 0.2, "living_cost": 0.04, "discount": 1.0},
        "cliff": {"map": "cliff", "noise": 0.0, "living_cost": 1.0, "discount": 1.0},
        "bridge": {"map": "bridge", "noise": 0.2, "living_cost": 0.0, "discount": 0.9},
    }


class Robot(pg.Position[str, GridRules]):
    counters = ("score",)
    rows: tuple[str, ...]
    row: int
    col: int
    score: float

    @classmethod
    def deal(cls, rules: GridRules, rng: Random) -> Self:
        return cls.from_state({"rows": MAPS[rules.map]}, rules)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: GridRules) -> Self:
        """A start needs only `rows`, so that you can draw a map of your own."""
        cells = [row.split() for row in state["rows"]]
        if not any(cells) or len({len(row) for row in cells}) > 1:
            raise ValueError('A map is rows of equal length, such as ["S . +1", ". # -1"].')
        starts = [(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell == "S"]
        row, col = (state["row"], state["col"]) if "row" in state else (starts or [(0, 0)])[0]
        for cell in {cell for each in cells for cell in each} - set(".S#"):
            float(cell)  # which refuses what is no exit
        robot = cls(rules, rows=tuple(state["rows"]), row=row, col=col, score=state.get("score", 0.0))
        if robot.cell(row, col) == "#":
            raise ValueError(f"The robot cannot stand at row {row}, column {col}.")
        return robot

    def cell(self, row: int, col: int) -> str:
        cells = self.rows[row].split() if 0 <= row < len(self.rows) else []
        return cells[col] if 0 <= col < len(cells) else "#"

    def legal_moves(self) -> list[str]:
        return list(STEPS) if self.cell(self.row, self.col) in ".S" else []

    def apply(self, move: str, rng: Random) -> None:
        noise = self.rules.noise
        [way] = rng.choices([move, *SIDEWAYS[move]], [1 - noise, noise / 2, noise / 2])
        row, col = self.row + STEPS[way][0], self.col + STEPS[way][1]
        cell = self.cell(row, col)
        if cell != "#":
            self.row, self.col = row, col
        self.score = round(self.score - self.rules.living_cost + (0 if cell in ".S#" else float(cell)), 9)

    def picture(self) -> object:
        cells = [["" if cell == "S" else cell for cell in row.split()] for row in self.rows]
        cells[self.row][self.col] = "R"
        moves = {(self.row + down, self.col + right): move for move, (down, right) in STEPS.items()}
        return pg.board(cells, move=lambda row, col: moves.get((row, col)))


class Gridworld(pg.Game[str, GridRules, Robot]):
    """Find the way on slippery ground. Step through value iteration, drag a rule, and see the arrows turn."""

    Rules = GridRules
    Engine = Robot
    bots: ClassVar = {"value_iteration": pg.bot("value_iteration")}
