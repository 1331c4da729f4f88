"""Changing the colours in mid-game, with everybody staying where they stand."""

from collections.abc import Sequence

from playground.games.carjam.crowd import EMPTY, crowd
from playground.games.carjam.layout import Layout
from playground.games.carjam.rules import LETTERS

PASSED_OVER = "-"


def recolor(jam: Layout, old: Sequence[str], new: Sequence[str]) -> None:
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
    """Of these colours, but never the first car. A colour's last car goes last."""
    split = int(place) + 1
    beside = (car for color in colors for car in (cars.rfind(color, 1, split), cars.find(color, split)))
    found = sorted((abs(car - place), car) for car in beside if car > 0)
    ranked = [car for _, car in found]
    return next((car for car in ranked if cars.count(cars[car]) > 1), ranked[0]) if ranked else None


def _with_passengers(jam: Layout, line: str, car: int, color: str) -> str:
    """The line with a car's likeliest passengers repainted: those next once earlier cars have filled."""
    old, capacity = jam.cars[car], jam.rules.car_capacity
    aboard = jam.aboard if jam.cars[0] == old else 0
    earlier = jam.cars.count(old, 0, car) * capacity - aboard - jam.waiting.count(old)
    first = max(0, min(earlier, line.count(old) - capacity))
    return line.replace(old, PASSED_OVER, first).replace(old, color, capacity).replace(PASSED_OVER, old)
