"""The exercises of a worksheet. Each judge has the name of what the student writes in the notebook.

Students get this file too, so a judge asks the library or checks a property, and holds no solution.
"""

import playground as pg
from playground.course import Wrong, exercise
from playground.course.pictures import tiles


@exercise("Doubling", cases=lambda rng: [0, 1, rng.randrange(99)], hint="Add it to itself.")
def double(answer, n):
    if answer(n) != 2 * n:
        raise Wrong(f"It should be {2 * n}.")


def mazes(rng):
    """The smallest first, since a student is shown the first that fails. Marking brings a new `rng`."""
    yield [".."]
    yield [".#."]
    yield [".#...", "...#."]
    for size in range(3, 9):
        rows = ["".join(rng.choices(".#", [4, 1], k=size)) for _ in range(size)]
        yield ["." + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "."]


def drawn(rows):
    corners = [(0, 0), (len(rows) - 1, len(rows[0]) - 1)]
    return tiles(rows, {"#": "#39425a"}, "From the top left to the bottom right", lit=corners)


def cheapest(rows):
    """The cost from corner to corner, or None if there is no way."""
    found = pg.find_path(pg.Grid.from_text("\n".join(rows)), (0, 0), (len(rows) - 1, len(rows[0]) - 1))
    return round(found.cost) if found.path else None


@exercise(
    "Through a maze",
    cases=mazes,
    draw=drawn,
    hint="Visit the cells that are one step away, then those that are two steps away, and so on.",
    points=3,
)
def fewest_steps(answer, maze):
    if (given := answer(maze)) != cheapest(maze):
        raise Wrong(f"It returns `{given!r}`, and should return `{cheapest(maze)}`.")


def one_marsh(rng):
    yield ["".join(rng.choices("123456789", k=4)) for _ in range(4)]


@exercise(
    "Predict the cheapest way",
    cases=one_marsh,
    draw=drawn,
    hint="Add up the cells that you step into. The one that you start in is free.",
    points=2,
    personal=True,
)
def my_cost(answer, marsh):
    if answer != cheapest(marsh):
        raise Wrong(f"The cheapest way does not cost `{answer!r}`.")
