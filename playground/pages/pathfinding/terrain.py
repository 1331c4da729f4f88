"""Grids made by chance, and Car Chaos Jam's positions."""

import math
from bisect import bisect_left
from collections.abc import Callable
from random import Random

from playground.core.chance import below, choice
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.carjam.scene import longest_route
from playground.pages.pathfinding.experiment import Experiment
from playground.search.grid import STRAIGHT, WALL, Grid

SIZES = {"small": (7, 13), "medium": (11, 21), "large": (21, 43), "huge": (63, 127), "vast": (256, 256)}


def empty(rows: int, cols: int, rng: Random) -> Experiment:
    grid = Grid(("." * cols,) * rows)
    return Experiment(grid, (rows // 2, cols // 5), (rows // 2, cols - 1 - cols // 5))


def maze(rows: int, cols: int, rng: Random) -> Experiment:
    """Dug depth-first. A few more gaps make loops, so that there is a cheapest way to miss."""
    marks = [[WALL] * cols for _ in range(rows)]
    marks[0][0] = "."
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        near = [(row + 2 * down, col + 2 * right) for down, right in STRAIGHT]
        near = [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
        if undug := [(r, c) for r, c in near if marks[r][c] == WALL]:
            r, c = choice(undug, rng)
            trail.append((r, c))
        else:
            trail.pop()
            if rng.random() > 0.2:
                continue
            r, c = choice(near, rng)
        marks[r][c] = marks[(row + r) // 2][(col + c) // 2] = "."
    return Experiment.across(Grid(tuple(map("".join, marks))))


def boulders(rows: int, cols: int, rng: Random) -> Experiment:
    lines = ("".join(WALL if rng.random() < 0.27 else "." for _ in range(cols)) for _ in range(rows))
    return Experiment.across(Grid(tuple(lines)))


def marsh(rows: int, cols: int, rng: Random) -> Experiment:
    """A few waves, added up, give a height: swamp lies low, and rock high."""
    scale = 2.2 / math.sqrt(rows)
    angles = [(n + rng.random()) * math.pi / 7 for n in range(7)]
    waves = [(a, scale * (0.5 + rng.random()), math.tau * rng.random()) for a in angles]
    slopes = [(k * math.sin(angle), k * math.cos(angle), phase) for angle, k, phase in waves]

    def mark(row: int, col: int) -> str:
        height = sum(math.sin(down * row + right * col + phase) for down, right, phase in slopes)
        return "952.#"[bisect_left([-2.7, -1.7, -0.7, 2.1], height)]

    return Experiment.across(Grid(tuple("".join(mark(r, c) for c in range(cols)) for r in range(rows))))


def jam(rows: int, cols: int, rng: Random) -> Experiment:
    """A deal with room to walk in."""
    rows, cols = min(rows - 1, 12), min(cols, 12)
    rules = CarJam.Rules(
        rows=rows, cols=cols, gaps=rows * cols * 2 // 5, characters=rows * cols * 3 // 5, tangle=0
    )
    return longest_walk(CarJam(rules, seed=below(10**6, rng)).position)


def longest_walk(position: Jam) -> Experiment:
    """The others are walls, and the last row is the platform. It starts with whoever searches longest."""
    if (route := longest_route(position)) is None:
        raise ValueError("Nobody is left on the board in this game. Undo a few moves first.")
    return Experiment(route.grid, route.start, route.goal)


MAKERS: dict[str, tuple[str, Callable[[int, int, Random], Experiment]]] = {
    "empty": ("Empty", empty),
    "maze": ("Maze", maze),
    "boulders": ("Boulders", boulders),
    "marsh": ("Marsh", marsh),
    "jam": ("Car Chaos Jam", jam),
}
