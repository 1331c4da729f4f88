"""The pathfinding lab in a notebook. Panel is imported only when one is opened."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from playground.games.carjam.game import CarJam
from playground.pages.pathfinding.opening import experiment_from
from playground.search.grid import Cell, Grid

if TYPE_CHECKING:
    from playground.pages.pathfinding.view import PathLab


def pathfinding_lab(
    grid: Grid | CarJam | str | os.PathLike[str] | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    left: Mapping[str, Any] | None = None,
    right: Mapping[str, Any] | None = None,
    step: int | None = None,
) -> "PathLab":
    """Two searches side by side, on a grid that you can draw in.

    `grid` may also be a game of Car Chaos Jam, a file, or a link from the lab. `left` and `right` are
    `find_path`'s keyword arguments, such as `{"algorithm": "bfs"}` or `{"heuristic": my_guess}`.
    `step` is the one to open at, from 1. The lab's `grid`, `start` and `goal` are always those on screen.
    """
    from playground.pages.pathfinding.view import PathLab

    experiment = experiment_from(grid, start, goal, left, right)
    return PathLab(experiment if step is None else experiment.at(step))
