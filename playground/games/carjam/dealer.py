"""Deals that can always be won.

Who can leave does not depend on colour. So a deal is built backwards: first an order of leaving, then
colours that let this very order fit the waiting spots. Shuffled deals are hopeless from six colours up.
"""

import math
from collections.abc import Callable
from random import Random

from playground.core.chance import below, choice, shuffled
from playground.games.carjam.crowd import EMPTY, J, free_cells, step_out
from playground.games.carjam.greedy import greedy_jams
from playground.games.carjam.rules import LETTERS, CarJamRules
from playground.pathfinding.grid import STRAIGHT, WALL, Cell

TRIES = 6
"""At full tangle, how many deals are tried for one on which `greedy` jams."""

DIGGING = 0.7
"""At full tangle, how often the order of leaving digs on. Always digging leaves no choice to get wrong."""


def deal(engine: Callable[..., J], rules: CarJamRules, rng: Random) -> tuple[J, list[Cell]]:
    """A deal, and the cells to tap, in order, to win it."""
    jam, solution = _build(engine, rules, rng)
    for _ in range(int(TRIES * rules.tangle**2)):
        if greedy_jams(jam):
            break
        jam, solution = _build(engine, rules, rng)
    return jam, solution


def _build(engine: Callable[..., J], rules: CarJamRules, rng: Random) -> tuple[J, list[Cell]]:
    cars = _cars(rules, rng)
    count = len(cars) * rules.car_capacity
    cells = rules.rows * rules.cols
    gaps = _gaps(rules.rows, rules.cols, max(min(rules.gaps, cells // 2), cells - count), rng)

    # Until they have colours, the characters are told apart by a letter of their own.
    tags = iter("".join(chr(0x100 + n) for n in range(count)))
    columns = [
        "".join(EMPTY if (r, c) in gaps else next(tags) for r in range(rules.rows)) for c in range(rules.cols)
    ]
    reserve = "".join(tags)
    order, solution = _order_of_leaving(columns, reserve, rules.tangle, rng)
    colors = str.maketrans(order, _arrivals(rules, cars, rng))
    columns = [column.translate(colors) for column in columns]
    return engine(rules, columns, reserve.translate(colors), cars), solution


def _cars(rules: CarJamRules, rng: Random) -> str:
    """An equal share for each colour. Tangle bunches them, so that fewer of those in front are of use."""
    letters = shuffled((LETTERS[name] for name in rules.colors), rng)
    count = max(math.ceil(rules.characters / rules.car_capacity), len(letters))
    cars = (letters * count)[:count]
    bunching = rules.tangle / len(letters)
    return "".join(sorted(cars, key=lambda car: rng.random() + bunching * letters.index(car)))


def _gaps(rows: int, cols: int, count: int, rng: Random) -> set[Cell]:
    """Winding lanes up from the platform, and a closed pocket now and then, for A* to explore."""
    gaps: set[Cell] = set()
    lane: list[Cell] = []

    def beside(cell: Cell) -> list[Cell]:
        around = ((cell[0] + down, cell[1] + right) for down, right in STRAIGHT)
        return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]

    def narrow(cell: Cell) -> bool:
        return cell[0] < rows - 1 and cell not in gaps and sum(other in gaps for other in beside(cell)) == 1

    while len(gaps) < count:
        onward = [cell for cell in beside(lane[-1]) if narrow(cell)] if 0 < len(lane) < rows else []
        if not onward:
            spare = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in gaps]
            apart = [cell for cell in spare if gaps.isdisjoint(beside(cell))]
            mouths = [cell for cell in apart if cell[0] == rows - 1]
            pocket = gaps and below(2, rng)
            lane, onward = [], (apart if pocket else mouths) or apart or spare
        lane.append(choice(onward, rng))
        gaps.add(lane[-1])
    return gaps


def _order_of_leaving(columns: list[str], reserve: str, tangle: float, rng: Random) -> tuple[str, list[Cell]]:
    """Who leaves when, and from which cell. Tangle digs on where the last one left, past those in front."""
    columns = columns[:]
    shape = ["".join(tag if tag == EMPTY else WALL for tag in column) for column in columns]
    free_since: dict[str, int] = {}
    order, cells = "", []
    while free := free_cells(shape):
        since = {(r, c): free_since.setdefault(columns[c][r], len(order)) for r, c in free}
        if rng.random() < DIGGING * tangle**3:
            latest = max(since.values())
            free = tuple(cell for cell in free if since[cell] == latest)
        row, col = cell = choice(free, rng)
        order += columns[col][row]
        cells.append(cell)
        newcomer, reserve = reserve[:1], reserve[1:]
        step_out(columns, cell, newcomer)
        step_out(shape, cell, WALL if newcomer else "")
    return order, cells


def _arrivals(rules: CarJamRules, cars: str, rng: Random) -> str:
    """Colours in an order that never fills the spots. The more tangle, the more come before their car."""
    seats = to_come = "".join(car * rules.car_capacity for car in cars)
    crowding = math.ceil(rules.tangle * (rules.slots - 1))
    arrivals = ""
    while to_come:
        color = to_come[0]  # of the first seat that is still free
        waiting = len(arrivals) - _next_seat(seats, color, arrivals.count(color))
        ahead = to_come.replace(color, "")[: 2 * rules.car_capacity]
        if ahead and waiting < crowding and rng.random() < rules.tangle:
            color = choice(ahead, rng)
        arrivals += color
        to_come = to_come.replace(color, "", 1)
    return arrivals


def _next_seat(seats: str, color: str, taken: int) -> int:
    """The place of this colour's next seat, once so many of them are taken."""
    return seats.replace(color, EMPTY, taken).index(color)
