"""Changing the colours in mid-game, with everybody staying where they stand."""

from collections import Counter
from collections.abc import Sequence

from playground.games.carjam.crowd import crowd
from playground.games.carjam.engine import Jam
from playground.games.carjam.rules import LETTERS


def recolor(jam: Jam, old: Sequence[str], new: Sequence[str]) -> None:
    kept = [LETTERS[name] for name in new if name in old]
    added = [LETTERS[name] for name in new if name not in old]
    for gone in (LETTERS[name] for name in old if name not in new):
        if gone not in jam.cars:
            continue
        if added:
            kept.append(added.pop(0))
            _turn(jam, gone, kept[-1])
        else:
            _turn(jam, gone, min(kept, key=jam.everybody().count))
    for color in added:
        _take_share(jam, color, max(1, (len(jam.cars) - 1) // len(new)), spared=added)


def _turn(jam: Jam, old: str, new: str) -> None:
    jam.columns = [column.replace(old, new) for column in jam.columns]
    jam.reserve, jam.cars, jam.waiting = (
        queue.replace(old, new) for queue in (jam.reserve, jam.cars, jam.waiting)
    )


def _take_share(jam: Jam, color: str, share: int, spared: list[str]) -> None:
    """Take over cars spread along the queue, starting near its front so that the change shows at once."""
    for n in range(share):
        aim = 1 + n * (len(jam.cars) - 1) / share
        counts = Counter(jam.cars)
        givers = {each for each in counts if each not in spared and _can_give(jam, each)}
        cars = [car for car in range(1, len(jam.cars)) if jam.cars[car] in givers]
        if cars:  # a colour's last car goes last
            _take_car(jam, min(cars, key=lambda car: (counts[jam.cars[car]] == 1, abs(car - aim))), color)


def _can_give(jam: Jam, color: str) -> bool:
    """Those waiting keep their colour, so a whole carload must still be on the board or in reserve."""
    return bool(jam.everybody().count(color) - jam.waiting.count(color) >= jam.rules.car_capacity)


def _take_car(jam: Jam, car: int, color: str) -> None:
    """Repaint a car and its likeliest passengers: those next in line after the earlier cars have filled."""
    old, capacity = jam.cars[car], jam.rules.car_capacity
    in_the_way = crowd(jam.columns).in_the_way
    cells = sorted(jam.cells_of(old), key=in_the_way.__getitem__)
    places = [place for place, letter in enumerate(jam.reserve) if letter == old]
    earlier = (
        jam.cars[:car].count(old) * capacity - jam.aboard * jam.cars.startswith(old) - jam.waiting.count(old)
    )
    first = max(0, min(earlier, len(cells) + len(places) - capacity))
    for n in range(first, first + capacity):
        if n < len(cells):
            jam.paint(cells[n], color)
        else:
            jam.reserve = _with(jam.reserve, places[n - len(cells)], color)
    jam.cars = _with(jam.cars, car, color)


def _with(queue: str, place: int, color: str) -> str:
    return queue[:place] + color + queue[place + 1 :]
