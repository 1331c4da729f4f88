"""The exercises of "Decisions under uncertainty"."""

import math
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from playground.ai.explain.steps import figure
from playground.ai.plans.planning import value_iteration
from playground.core.errors import quoted
from playground.course import Wrong, exercise
from playground.course.exercises.game_trees import number
from playground.course.pictures import plain
from playground.examples.gridworld import Gridworld

Cell = tuple[int, int]
CELLS = [(row, col) for row in range(3) for col in range(4) if (row, col) != (1, 1)]


class Guess(NamedTuple):
    """Values for the 4×3's cells, and what to update them under."""

    rules: Any
    values: dict[Cell, float]
    discount: float

    def at(self, cell: Cell) -> Any:
        start = Gridworld(self.rules).snapshot() | {"row": cell[0], "col": cell[1], "score": 0.5}
        return Gridworld(start=start).position

    def q(self, position: Any, move: str) -> float:
        return float(
            sum(
                probability
                * (after.score - position.score + self.discount * self.values[after.row, after.col])
                for probability, after in position.outcomes(move)
            )
        )

    def __str__(self) -> str:
        rows = ("".join(f"{self.values.get((row, col), '#'):>6}" for col in range(4)) for row in range(3))
        return "\n".join(
            [f"noise {self.rules.noise}, cost {self.rules.living_cost}, discount {self.discount}", *rows]
        )


def guesses(rng: Random) -> Iterator[Guess]:
    for noise, discount, known in [
        (0, 1, 0),
        (0, 1, 1),
        (0.2, 1, 0),
        (0.2, 1, 1),
        (0.2, 0.5, 1),
        (0.4, 0.9, 1),
    ]:
        values = {cell: known * rng.randint(-9, 9) / 10 for cell in CELLS} | {(0, 3): 0.0, (1, 3): 0.0}
        yield Guess(Gridworld.Rules(noise=noise), values, discount)


def moves(rng: Random) -> Iterator[tuple[Guess, Cell, str]]:
    return (
        (guess, cell, move)
        for guess in guesses(rng)
        for cell, move in [((0, 2), "right"), ((1, 2), "up"), ((2, 0), "up")]
    )


@exercise(
    "What a move is worth",
    cases=moves,
    draw=lambda case: plain(str(case[0]), f"“{case[2]}” from {case[1]}, with these values"),
    hint="For each outcome, add its probability × (the change in score + discount × the value of its cell).",
)
def q_value(answer: Any, case: tuple[Guess, Cell, str]) -> None:
    guess, cell, move = case
    given = number(answer(guess.at(cell), move, dict(guess.values), guess.discount))
    if not math.isclose(given, expected := guess.q(guess.at(cell), move), abs_tol=1e-6):
        raise Wrong(f"It gives {figure(given)}, but the move is worth {figure(expected)}.")


@exercise(
    "The Bellman update",
    cases=guesses,
    draw=lambda guess: plain(str(guess), "Before the sweep"),
    hint="Fill a new dictionary from the old one. An exit has no move, and is worth 0.",
)
def sweep(answer: Any, guess: Guess) -> None:
    positions, values = [guess.at(cell) for cell in CELLS], dict(guess.values)
    given = answer(positions, values, guess.discount)
    if values != guess.values:
        raise Wrong("It changes the old values while it still needs them.")
    if not isinstance(given, Mapping) or set(given) != set(CELLS):
        raise Wrong(f"It should return a value for each (row, col), not `{quoted(given)}`.")
    for cell, position in zip(CELLS, positions, strict=True):
        expected = max((guess.q(position, move) for move in position.legal_moves()), default=0)
        if not math.isclose(number(given[cell]), expected, abs_tol=1e-6):
            raise Wrong(
                f"At {cell} it gives {figure(given[cell])}, but the best move is worth {figure(expected)}."
            )


def check_route(answer: object, exit_at: Cell, by_the_edge: bool) -> None:
    """Follow the best policy on the map "two exits", as it goes when the robot does not slip."""
    if not isinstance(answer, Mapping) or set(answer) != {"noise", "living_cost", "discount"}:
        raise Wrong('The answer is a dictionary with "noise", "living_cost" and "discount".')
    try:
        game = Gridworld(Gridworld.Rules(map="two exits", **answer))
        plan = value_iteration(game)
    except ValueError as error:
        raise Wrong(str(error)) from None
    game.rules.noise = 0
    route: list[Cell] = []
    while not game.over and len(route) < 25:
        game.play(plan.move(game) or "")
        route.append((game.position.row, game.position.col))
    if route[-1] != exit_at:
        where = f"takes the exit {game.position.cell(*route[-1])}" if game.over else "never leaves"
        raise Wrong(f"Under these rules the robot {where}.", picture=plan.picture())
    if ((3, 1) in route) != by_the_edge:
        way = "takes the long way round" if by_the_edge else "walks along the edge"
        raise Wrong(f"It is the right exit, but the robot {way}.", picture=plan.picture())


@exercise("The near exit, along the edge", hint="What makes a robot impatient? And what makes the edge safe?")
def hasty(answer: Any, case: None) -> None:
    check_route(answer, (2, 2), by_the_edge=True)


@exercise("The far exit, the safe way", hint="It must fear slipping, and not mind waiting.")
def careful(answer: Any, case: None) -> None:
    check_route(answer, (2, 4), by_the_edge=False)
