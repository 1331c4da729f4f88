"""The sets of rules that a tuner may try. A point names one by the place of each rule's value in its list."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.rules import FrozenRules

Point = tuple[int, ...]
Array = NDArray[np.float64]

ANY_CHANGE = 0.25
"""What touching a rule counts for, beside the share of its range by which it moves."""


class RuleSpace:
    def __init__(self, axes: Mapping[str, list[Any]], given: FrozenRules) -> None:
        self.axes = {name: sorted(tried) if _numbers(tried) else tried for name, tried in axes.items()}
        self._sizes = [len(tried) for tried in self.axes.values()]
        self.size = math.prod(self._sizes)
        self._changes = [_changes(tried, getattr(given, name)) for name, tried in self.axes.items()]
        self._coordinates = [_coordinates(tried) for tried in self.axes.values()]
        self.rule_of_coordinate = np.repeat(range(len(axes)), [each.shape[1] for each in self._coordinates])
        self.origin: Point = tuple(int(each.argmin()) for each in self._changes)
        """The nearest to the rules given."""

    def values(self, point: Point) -> dict[str, Any]:
        return {name: tried[place] for (name, tried), place in zip(self.axes.items(), point, strict=True)}

    def change(self, points: Sequence[Point]) -> Array:
        """How far each is from the rules given."""
        by_rule = [each[places] for each, places in zip(self._changes, np.transpose(points), strict=True)]
        return np.asarray(np.sum(by_rule, axis=0))

    def coordinates(self, points: Sequence[Point]) -> Array:
        """A row for each point. A rule's values are at most 1 apart."""
        places = np.transpose(points)
        return np.hstack([each[at] for each, at in zip(self._coordinates, places, strict=True)])

    def spread(self, count: int, rng: np.random.Generator) -> list[Point]:
        """All points, or up to `count` that use each rule's values evenly: a Latin hypercube."""
        if self.size <= count:
            return list(product(*map(range, self._sizes)))
        shares = [(rng.permutation(count) + rng.random(count)) / count for _ in self._sizes]
        return list(dict.fromkeys(_points(np.transpose(shares) * self._sizes)))

    def near(self, points: Sequence[Point], count: int, rng: np.random.Generator) -> list[Point]:
        """Each is one of these with a rule or two moved, or put back as given."""
        parents = np.array(points)[rng.integers(len(points), size=count)]
        reach = np.maximum(1, np.multiply(self._sizes, 0.15))
        moved = np.clip(np.rint(rng.normal(parents, reach)), 0, np.subtract(self._sizes, 1))
        changed = np.where(rng.random(parents.shape) < 0.25, self.origin, moved)
        return _points(np.where(rng.random(parents.shape) < 2 / max(3, len(self._sizes)), changed, parents))

    def along(self, point: Point, rule: int, most: int) -> list[Point]:
        """The point with up to `most` of one rule's values, from first to last."""
        places = np.linspace(0, self._sizes[rule] - 1, min(most, self._sizes[rule]))
        return [(*point[:rule], round(place), *point[rule + 1 :]) for place in places]


def _points(rows: Array) -> list[Point]:
    return [tuple(row) for row in rows.astype(int).tolist()]


def _numbers(tried: Iterable[Any]) -> bool:
    return all(type(value) in (int, float) for value in tried)


def _changes(tried: list[Any], given: Any) -> Array:
    if not _numbers([*tried, given]):
        return np.array([0 if value == given else ANY_CHANGE + 1 for value in tried], dtype=float)
    moves = np.abs(np.subtract(tried, given)) / (np.ptp([*tried, given]) or 1)
    return np.where(moves > 0, ANY_CHANGE + moves, 0)


def _coordinates(tried: list[Any]) -> Array:
    """Where each of a rule's values lies.

    Numbers lie along a line, by rank. Other values are all equally far apart.
    """
    if _numbers(tried) or len(tried) <= 2:
        return np.linspace(0, 1, len(tried)).reshape(-1, 1)
    return np.eye(len(tried)) / math.sqrt(2)
