"""The exercises of "A*: from breadth-first to heuristics, ties and admissibility"."""

import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from playground.app.pages.pathfinding.quiz import judge
from playground.core.errors import quoted
from playground.core.words import counted
from playground.course import Wrong, exercise
from playground.course.pictures import CasePicture, tiles
from playground.pathfinding.explain.steps import number
from playground.pathfinding.find_path import Found, attempt, find_path
from playground.pathfinding.grid import WALL, Cell, Grid, with_ends
from playground.pathfinding.grid_moves import manhattan, octile
from playground.pathfinding.settings import SearchSettings

COLORS = {WALL: "#46506b", "S": "#2557d6", "G": "#b3265e", "•": "#ffb27a"}
COLORS |= dict.fromkeys("23456789", "#e0c592")


class Trip(NamedTuple):
    grid: Grid
    start: Cell
    goal: Cell


def trip_in(drawing: str) -> Trip:
    return Trip(*with_ends(drawing))


def drawn(trip: Trip, caption: str = "", path: Sequence[Cell] = (), lit: Sequence[Cell] = ()) -> CasePicture:
    """A path is dotted, and ringed where it crosses costly ground."""
    marks = [list(line) for line in trip.grid.lines]
    costly = [(row, col) for row, col in path if marks[row][col] != "."]
    labels = {cell: "•" for cell in path if cell not in costly} | {trip.goal: "G", trip.start: "S"}
    for (row, col), label in labels.items():
        marks[row][col] = label
    return tiles(marks, COLORS, caption or f"From {trip.start} to {trip.goal}", [*lit, *costly])


def trips(rng: Random, marks: str, rare: Sequence[str] = ()) -> Iterator[Trip]:
    yield trip_in("SG")
    yield Trip(Grid((".",)), (0, 0), (0, 0))
    yield from map(trip_in, ["S.G", "S#G", "S.#G", "G.S.."])
    for rows, cols in [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 5), (6, 7)]:
        yield from (trip for trip in map(trip_in, rare) if (trip.grid.rows, trip.grid.cols) == (rows, cols))
        for _ in range(40):
            cells = rng.sample(["S", "G", *rng.choices(marks, k=rows * cols - 2)], rows * cols)
            yield trip_in("\n".join("".join(cells[row::rows]) for row in range(rows)))


def _run(search: Any, trip: Trip, endless: str) -> Found:
    found, fault = attempt(*trip, SearchSettings(search))
    if fault and fault.__cause__:
        raise fault.__cause__  # their own error, which the checker shows with its line
    if fault and found.expanded > 10 * trip.grid.rows * trip.grid.cols:
        raise Wrong("It never ends: it expands the same cells again and again.", endless)
    if fault:
        raise Wrong(
            str(fault), "Yield each cell as you take it. At the goal, `return way_back(parents, goal)`."
        )
    return found


def _check_order(found: Found, trip: Trip, informed: bool, hints: Mapping[str, str]) -> None:
    """Check the order in which a search expanded its cells.

    Any order will do that always takes a best open cell: ties are the student's to break.
    """
    known: dict[Cell, float] = {trip.start: 0}
    closed: set[Cell] = set()

    def score(cell: Cell) -> float:
        return known[cell] + (manhattan(cell, trip.goal) if informed else 0)

    def told(cell: Cell) -> str:
        h = manhattan(cell, trip.goal)
        return (
            f"has f = {known[cell]} + {h} = {score(cell)}"
            if informed
            else f"is {counted(int(known[cell]), 'step')} away"
        )

    for step, cell in enumerate((step.cell for step in found.steps), 1):
        did = f"In step {step} it expands {cell}"
        if trip.goal in closed:
            raise Wrong(f"{did}, after the goal.", "Return the path as soon as you have taken the goal.")
        if cell in closed:
            raise Wrong(f"{did} for the second time.", hints["again"], drawn(trip, lit=[cell]))
        if cell not in known:
            hint = "Yield a cell when you take it from the frontier, beginning with the start."
            raise Wrong(f"{did}, which it has not reached yet.", hint, drawn(trip, lit=[cell]))
        if score(best := min(known.keys() - closed, key=lambda c: (score(c), c))) < score(cell):
            pictures = [drawn(trip, "It took", lit=[cell]), drawn(trip, "It should take", lit=[best])]
            raise Wrong(
                f"{did}, which {told(cell)}. But {best} is open, and {told(best)}.", hints["order"], pictures
            )
        closed.add(cell)
        for near, cost in trip.grid.neighbors(cell):
            known[near] = min(known.get(near, math.inf), known[cell] + cost)
    if found.path and (skipped := [cell for cell in found.path[:-1] if cell not in closed]):
        raise Wrong(
            f"Its path goes through {skipped[0]}, which it never yielded.", "Yield every cell that you take."
        )


def _check_path(found: Found, trip: Trip, hint: str) -> None:
    best = find_path(*trip)
    if best.path and not found.path:
        hint = "Give up only when the frontier is empty, after the loop."
        raise Wrong("It found no way, but there is one.", hint, drawn(trip, "A way", best.path))
    if found.path and best.path and found.cost > best.cost:
        pictures = [drawn(trip, "Its path", found.path), drawn(trip, "The cheapest", best.path)]
        raise Wrong(f"Its path costs {found.cost}, but one costs {best.cost}.", hint, pictures)


@exercise(
    "Breadth-first search",
    cases=lambda rng: trips(rng, "...#"),
    draw=drawn,
    hint="`neighbors(cell)` gives pairs, so write `for near, cost in neighbors(cell)`.",
)
def breadth_first(answer: Any, trip: Trip) -> None:
    once = "Put a cell in the queue only if it is not in `parents` yet, and note its parent right then."
    found = _run(answer, trip, once)
    order = "Take the cell that has waited longest: `queue.popleft()`, not `queue.pop()`."
    _check_order(found, trip, False, {"again": once, "order": order})
    _check_path(found, trip, "A cell keeps the parent that found it first.")


BY_HAND = "S4.G\n.#..\n...."


@exercise(
    "A* by hand",
    cases=lambda rng: [trip_in(BY_HAND)],
    draw=drawn,
    hint="List the open cells, each with g + h. Take the lowest; at a tie, the one with the lower h.",
)
def by_hand(answer: Any, trip: Trip) -> str:
    if not isinstance(answer, list | tuple) or not all(isinstance(cell, list | tuple) for cell in answer):
        raise Wrong(f"`{quoted(answer)}` is not a list of cells, such as `[(0, 0), (0, 1)]`.")
    found = find_path(*trip)
    for step, (value, taken) in enumerate(zip(answer, found.steps, strict=False)):
        try:
            cell = trip.grid.cell(value, "cell")
        except ValueError as error:
            raise Wrong(str(error)) from None
        if cell != taken.cell:
            why = judge(found, step, cell)[1] if step else "A search begins by expanding the start."
            raise Wrong(f"Cell number {step + 1} is not {cell}. {why}", picture=drawn(trip, lit=[cell]))
    if len(answer) != found.expanded:
        more = (
            "goes on after the goal"
            if len(answer) > found.expanded
            else "is right so far, but stops too soon"
        )
        raise Wrong(f"The list {more}.", "The goal is the last cell that A* expands.")
    return "It tried the way round until that looked worse than the mud."


FOUND_TWICE = ["....\nG#2S", ".#S.\nG#2."]
"""The first way to some cell is not the cheapest, which chance seldom brings about on a small grid."""


@exercise(
    "A*",
    cases=lambda rng: trips(rng, ".....#2359", FOUND_TWICE),
    draw=drawn,
    hint="The frontier holds pairs `(f, cell)`, and `heappop` gives you back the whole pair.",
)
def a_star(answer: Any, trip: Trip) -> None:
    better = (
        "Push a neighbour if it is new, or if this way is cheaper. Either way, set its `g` and its parent."
    )
    found = _run(answer, trip, better)
    hints = {
        "again": "A cell may be in the heap twice. Keep a set of closed cells, and skip those.",
        "order": f"Rank a cell by `g[near] + manhattan(near, goal)`, with the step’s cost in g. {better}",
    }
    _check_order(found, trip, True, hints)
    _check_path(found, trip, better)


Scores = tuple[float, float]


def pairs_of_scores(rng: Random) -> list[tuple[Scores, Scores]]:
    """The g and h of a cell that must go first, and of one that must wait."""
    small: list[Scores] = list(product(range(4), range(4)))
    large: list[Scores] = [(0, 10**6), (10**6 + 1, 0), (0, 5000), (5000.25, 0)]
    scores = small + [(rng.randrange(60), rng.randrange(60)) for _ in range(8)] + large
    pairs = [(a, b) for a, b in product(scores, scores) if (sum(a), a[1]) < (sum(b), b[1])]
    return sorted(pairs, key=lambda pair: sum(pair[0]) + sum(pair[1]))


@exercise(
    "Breaking ties",
    cases=pairs_of_scores,
    draw=lambda pair: [
        tiles([["g", "h", "f"], [*map(number, (g, h, g + h))]], {}, when)
        for when, (g, h) in zip(("First", "Later"), pair, strict=True)
        if g + h < 1000
    ],
    hint="Return a tuple. Python compares the first items, and looks at the second only if those are equal.",
)
def rank(answer: Any, pair: tuple[Scores, Scores]) -> None:
    first, later = (answer(*scores) for scores in pair)
    if first is None or not first < later:
        why = "has the lower f" if sum(pair[0]) < sum(pair[1]) else "ties on f, and is nearer the goal"
        one, other = (f"`rank{scores}`" for scores in pair)
        raise Wrong(
            f"{one} is `{quoted(first)}` and {other} is `{quoted(later)}`. The first {why}, so must be less."
        )


def open_trips(rng: Random) -> Iterator[Trip]:
    far = [(rng.randrange(10), rng.randrange(10)) for _ in range(8)]
    for rows, cols in sorted([*product(range(4), range(4)), *far], key=sum):
        grid = Grid(("." * (cols + 1),) * (rows + 1))
        for row, col in product((0, rows), (0, cols)):
            yield Trip(grid, (row, col), (rows - row, cols - col))


@exercise(
    "An estimate for diagonals",
    cases=open_trips,
    draw=lambda trip: drawn(trip, path=find_path(trip.grid, trip.start, trip.goal, diagonal=True).path or ()),
    hint="Go diagonally until you are in the goal’s row or column, at √2 a step. Then go straight.",
)
def eight_way(answer: Any, trip: Trip) -> None:
    given, exact = answer(trip.start, trip.goal), octile(trip.start, trip.goal)
    said = f"From {trip.start} to {trip.goal} it gave `{quoted(given)}`"
    if not isinstance(given, numbers.Real) or not math.isfinite(given):
        raise Wrong(f"{said}, which is not a number.")
    if float(given) < 0:
        raise Wrong(
            f"{said}, but no distance is negative.", "The goal may lie above or to the left: use `abs`."
        )
    if float(given) > exact + 1e-6:
        raise Wrong(
            f"{said}, but the way costs only {exact:.4f}. That overestimates, so it is not admissible."
        )
    if float(given) < exact - 1e-6:
        raise Wrong(f"{said}, and the way costs {exact:.4f}. That is admissible, but it could be tighter.")


@exercise(
    "A trap for a hasty search",
    hint="Put something on the straight way that is dearer than a detour, but not by much.",
)
def trap(answer: Any, case: None) -> str:
    try:
        grid = answer if isinstance(answer, Grid) else Grid.from_text(answer)
    except ValueError as error:
        raise Wrong(str(error), 'Draw it as text, such as `"...\\n.5."`, or pass a lab’s `grid`.') from None
    trip = Trip(grid, (0, 0), (0, grid.cols - 1))
    if grid.cost_range[0] < 1 or not grid.in_digits or grid.rows * grid.cols > 900:
        raise Wrong("Keep to costs from 1 to 9, and to 900 cells.", "Two short rows are enough.")
    hasty, best = find_path(*trip, weight=2), find_path(*trip)
    if not hasty.path:
        hint = "Leave the top corners open, and some way between them."
        raise Wrong(f"There is no way from {trip.start} to {trip.goal}.", hint, drawn(trip))
    if hasty.cost == best.cost:
        picture = drawn(trip, "Its path", hasty.path)
        raise Wrong(f"With a weight of 2, A* still finds the cheapest path, at {best.cost}.", picture=picture)
    return f"It pays {hasty.cost} where {best.cost} would do. No grid can make it pay more than double."
