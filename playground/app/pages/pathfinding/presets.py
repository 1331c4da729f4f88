"""The maps that the pathfinding lab offers: generated ones, and lessons."""

import math
from bisect import bisect_left
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from playground.app.pages.pathfinding.experiment import GridExperiment
from playground.core.chance import below, choice
from playground.core.errors import unknown
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.carjam.scene import longest_route
from playground.pathfinding.grid import STRAIGHT, WALL, Grid, with_ends
from playground.pathfinding.settings import SearchSettings

# Grids made by chance, and Car Chaos Jam's positions.

SIZES = {"small": (7, 13), "medium": (11, 21), "large": (21, 43), "huge": (63, 127), "vast": (256, 256)}


def empty(rows: int, cols: int, rng: Random) -> GridExperiment:
    grid = Grid(("." * cols,) * rows)
    return GridExperiment(grid, (rows // 2, cols // 5), (rows // 2, cols - 1 - cols // 5))


def maze(rows: int, cols: int, rng: Random) -> GridExperiment:
    """A maze, dug depth-first. A few more gaps make loops, so that there is a cheapest way to miss."""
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
    return GridExperiment.across(Grid(tuple(map("".join, marks))))


def boulders(rows: int, cols: int, rng: Random) -> GridExperiment:
    lines = ("".join(WALL if rng.random() < 0.27 else "." for _ in range(cols)) for _ in range(rows))
    return GridExperiment.across(Grid(tuple(lines)))


def marsh(rows: int, cols: int, rng: Random) -> GridExperiment:
    """A few waves, added up, give a height: swamp lies low, and rock high."""
    scale = 2.2 / math.sqrt(rows)
    angles = [(n + rng.random()) * math.pi / 7 for n in range(7)]
    waves = [(a, scale * (0.5 + rng.random()), math.tau * rng.random()) for a in angles]
    slopes = [(k * math.sin(angle), k * math.cos(angle), phase) for angle, k, phase in waves]

    def mark(row: int, col: int) -> str:
        height = sum(math.sin(down * row + right * col + phase) for down, right, phase in slopes)
        return "952.#"[bisect_left([-2.7, -1.7, -0.7, 2.1], height)]

    return GridExperiment.across(Grid(tuple("".join(mark(r, c) for c in range(cols)) for r in range(rows))))


def jam(rows: int, cols: int, rng: Random) -> GridExperiment:
    """A deal with room to walk in."""
    rows, cols = min(rows - 1, 12), min(cols, 12)
    rules = CarJam.Rules(
        rows=rows, cols=cols, gaps=rows * cols * 2 // 5, characters=rows * cols * 3 // 5, tangle=0
    )
    return longest_walk(CarJam(rules, seed=below(10**6, rng)).position)


def longest_walk(position: Jam) -> GridExperiment:
    """The others are walls, and the last row is the platform. It starts with whoever searches longest."""
    if (route := longest_route(position)) is None:
        raise ValueError("Nobody is left on the board in this game. Undo a few moves first.")
    return GridExperiment(route.grid, route.start, route.goal)


MAKERS: dict[str, tuple[str, Callable[[int, int, Random], GridExperiment]]] = {
    "empty": ("Empty", empty),
    "maze": ("Maze", maze),
    "boulders": ("Boulders", boulders),
    "marsh": ("Marsh", marsh),
    "jam": ("Car Chaos Jam", jam),
}


# Small experiments that each show one thing.

FIRST = "estimate"


class Preset(NamedTuple):
    title: str
    lesson: str
    left: SearchSettings
    right: SearchSettings
    drawing: str
    """A grid, with S for the start and G for the goal."""


PRESETS = {
    "estimate": Preset(
        "What an estimate saves",
        "Both find the cheapest path, but only A* knows where the goal lies. Draw walls, or drag S and G.",
        SearchSettings(),
        SearchSettings("dijkstra"),
        """
        ....................
        .##.........2222....
        .#.........225522...
        .........#.255552...
        .....S...#..2552....
        .........#...22..G..
        .......###..........
        ..22..........##....
        .2222..........#....
        ..22................
        """,
    ),
    "numbers": Preset(
        "Reading g, h and f",
        "Top left is g, the cost so far. Top right is h, the estimate of what is left. A* adds them.",
        SearchSettings(),
        SearchSettings("greedy"),
        """
        .........
        .....#...
        .S.5.#.G.
        ...###...
        .........
        """,
    ),
    "mud": Preset(
        "Fewest steps, or cheapest?",
        "Breadth-first search counts steps, and wades in. Dijkstra counts costs, and walks round.",
        SearchSettings("bfs"),
        SearchSettings("dijkstra"),
        """
        ................
        ......2222......
        .....225522.....
        ....22599522....
        .S..25999952..G.
        ....25999952....
        ....22599522....
        .....225522.....
        """,
    ),
    "trap": Preset(
        "A trap for greedy search",
        "Greedy search follows h alone. It forgets how far it has walked, so it never regrets a detour.",
        SearchSettings("greedy"),
        SearchSettings(),
        """
        ....................
        ..################..
        .................#..
        ....###########..#..
        S.....#...#...#..#.G
        ..#...#.#.#.#.#..#..
        ..#.....#...#....#..
        ..#############.##..
        ..#.................
        """,
    ),
    "ties": Preset(
        "Ties on open ground",
        "Every cell between the two ends has the same f. Only the tie-break differs.",
        SearchSettings(),
        SearchSettings(tie_break="oldest"),
        """
        ..................
        .S................
        ..................
        ..................
        ..................
        ..................
        ..................
        ................G.
        ..................
        """,
    ),
    "weight": Preset(
        "Haste has a price",
        "A weight above 1 trusts the estimate too much: fewer cells, and a dearer path. Slide it.",
        SearchSettings(weight=3),
        SearchSettings(),
        """
        ....................
        ....................
        .......222222.......
        ......22222222......
        .S....22222222....G.
        ......22222222......
        ......22222222......
        .......222222.......
        ....................
        """,
    ),
    "diagonals": Preset(
        "Manhattan meets diagonals",
        "Manhattan counts 2 for a diagonal step that costs 1.41. It overestimates, and A* is misled.",
        SearchSettings(heuristic="manhattan", diagonal=True),
        SearchSettings(diagonal=True),
        """
        ................
        .S#.............
        ..#.............
        ..#.............
        ..#.............
        ..#.............
        .............#G.
        .............#..
        """,
    ),
    "wander": Preset(
        "Deep or wide",
        "The same loop, with a stack on the left and a queue on the right.",
        SearchSettings("dfs"),
        SearchSettings("bfs"),
        """
        ................
        ....#......#....
        ....#......#....
        .S..#..##..#..G.
        .......##.......
        ....#......#....
        ....#......#....
        ................
        """,
    ),
    "ends": Preset(
        "From both ends",
        "Two small ripples cover less ground than one large one. The left search starts from both ends.",
        SearchSettings("bidirectional"),
        SearchSettings("dijkstra"),
        """
        ......................
        ......................
        ......................
        ..........#...........
        ......S...#...........
        ..........#....G......
        ......................
        ......................
        ......................
        """,
    ),
    "jumps": Preset(
        "Jumping over open ground",
        "On even ground a path need turn only to pass a wall, so the left search opens only such cells.",
        SearchSettings("jps", diagonal=True),
        SearchSettings(diagonal=True),
        """
        ....................
        ......#.............
        ......#......#......
        ......#......#......
        .S....#......#....G.
        ......#......#......
        ......#......#......
        .............#......
        .............#......
        """,
    ),
    "shut": Preset(
        "No way in",
        "No estimate helps here: to be sure, a search must try every cell that it can reach. Erase a wall.",
        SearchSettings(),
        SearchSettings("bfs"),
        """
        ................
        ................
        ..........#####.
        ..S.......#...#.
        ..........#.G.#.
        ..........#####.
        ................
        ................
        """,
    ),
}


def preset(name: str) -> GridExperiment:
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    _, _, left, right, drawing = PRESETS[name]
    return GridExperiment(*with_ends(drawing), (left, right), preset=name)
