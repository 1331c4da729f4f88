"""A search on a grid: with numbers and arrows while they can be read, and as areas on a larger one."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playground.core.svg import FAINT, INK, PAPER, box, element, fitted, line, placed, words
from playground.search.drawing.marks import (
    ENDS,
    MEANINGS,
    PAINTS,
    Figure,
    end_tag,
    numbers_of,
    states_legend,
    stroke_sample,
)
from playground.search.drawing.standing import Standing
from playground.search.grid import Cell, Grid
from playground.search.wording import number

SIDE, AXIS, LONGEST_SIDE = 60, 22, 720
MOST_LABELLED = 600
WALL, COSTLY, PATH, HATCH = "#46506b", "#fdf1d6", "#ff7a1a", "#7a4b00"
LIGHT_PATH = "#ffc08a"  # in a dark casing, so that it stands out from walls in grey
AREAS = {"closed": "#cfd9f2", "open": "#35b566"}
ARROW = "M-5 -6L6 0L-5 6z"


def grid_figure(grid: Grid, standing: Standing) -> Figure:
    return _labelled(grid, standing) if grid.rows * grid.cols <= MOST_LABELLED else _areas(grid, standing)


def _centre(cell: Cell) -> tuple[float, float]:
    return (cell[1] + 0.5) * SIDE, (cell[0] + 0.5) * SIDE


def _through(cells: list[Cell], side: float) -> str:
    return "M" + " ".join(f"{(col + 0.5) * side:.1f},{(row + 0.5) * side:.1f}" for row, col in cells)


def _labelled(grid: Grid, standing: Standing) -> Figure:
    trace, cells = standing.trace, [(row, col) for row in range(grid.rows) for col in range(grid.cols)]
    parents = {cell: parent for cell, way in standing.ways.items() if (parent := standing.parent_of(way))}
    marks = [words(str(row), -AXIS / 2, (row + 0.5) * SIDE, FAINT, 15) for row in range(grid.rows)]
    marks += [words(str(col), (col + 0.5) * SIDE, -AXIS / 2, FAINT, 15) for col in range(grid.cols)]
    marks += [_tile(cell, grid.costs[cell], standing.states.get(cell)) for cell in cells]
    if trace.settings.algorithm == "jps":
        marks += [line(_through([*jump], SIDE), "#8d9cc6", 4, stroke_opacity=0.6) for jump in parents.items()]
    if standing.path:
        rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
        marks.append(line(_through(standing.path, SIDE), PATH, 22, stroke_opacity=0.55, **rounded))
    marks += [_arrow(cell, parent) for cell, parent in parents.items()]
    ends = {trace.goal: "goal", trace.start: "start"}
    for cell in cells:
        values = numbers_of(trace, standing.ways[cell], 1) if cell in standing.ways else []
        if labels := _labels(values, grid.costs[cell], ends.get(cell)):
            marks.append(placed(labels, *_centre(cell)))
    legend, key = states_legend() if standing.step else [], ""
    if parents:
        legend.append((element("path", d=ARROW, fill=INK, transform="scale(2.6)"), "to its parent"))
        key = "Numbers are g, the cost so far."
        if trace.settings.score in ("f", "h"):
            key = f"Top left g: cost so far. Top right {trace.settings.h_name}: estimate to go. Middle: f."
    if standing.path:
        legend.append((stroke_sample(PATH, 22, stroke_opacity=0.55), "path"))
    return Figure(
        placed("".join(marks), AXIS, AXIS), AXIS + grid.cols * SIDE, AXIS + grid.rows * SIDE, legend, key
    )


def _tile(cell: Cell, cost: float, state: str | None) -> str:
    x, y = _centre(cell)
    if cost == math.inf:
        return box(x, y, SIDE - 2, SIDE - 2, 3, fill=WALL)
    paint = PAINTS[state or "unseen"] | ({"fill": COSTLY} if cost != 1 and not state else {})
    return box(x, y, SIDE - 6, SIDE - 6, 2, **paint)


def _arrow(cell: Cell, parent: Cell) -> str:
    """On the cell's edge, pointing at its parent."""
    (x, y), (down, right) = _centre(cell), np.sign(np.subtract(parent, cell))
    angle = math.degrees(math.atan2(down, right))
    place = f"translate({x + right * SIDE / 2:g} {y + down * SIDE / 2:g}) rotate({angle:g})"
    return element("path", d=ARROW, fill=INK, stroke=PAPER, transform=place)


def _labels(values: list[str], cost: float, end: str | None) -> str:
    marks = fitted(values[-1], 0, 3, INK, 21, 44, font_weight=800) if values else ""
    if len(values) > 1:
        size = min(13, 70 / len(values[0] + values[1]))
        marks += words(values[0], -23, -16, INK, size, text_anchor="start", font_weight=600)
        marks += words(values[1], 23, -16, INK, size, text_anchor="end", font_weight=600)
    if end:
        marks += end_tag(end, 0, 21)
    if cost not in (1, math.inf) and not (end and values):
        marks += fitted(f"costs {number(cost)}", 0, 3 if end else 19, HATCH, 11, 50)
    return marks


def _areas(grid: Grid, standing: Standing) -> Figure:
    side, trace = LONGEST_SIDE / max(grid.rows, grid.cols), standing.trace
    walls = np.isinf(grid.costs)
    costly = ~walls & (grid.costs > grid.cost_range[0])
    marks = element("rect", width=grid.cols, height=grid.rows, fill=PAINTS["unseen"]["fill"])
    areas = {state: np.zeros(walls.shape, bool) for state in MEANINGS}
    for cell, state in standing.states.items():
        areas[state][cell] = True
    for where, color in [(walls, WALL), *((areas[state], color) for state, color in AREAS.items())]:
        marks += line(_runs(where), color, 1, shape_rendering="crispEdges")
    marks = placed(marks + line(_runs(costly), HATCH, 0.2, stroke_opacity=0.6), 0, 0, side)
    legend = [(box(0, 0, 40, 40, 5, fill=color), name) for name, color in (AREAS | {"wall": WALL}).items()]
    if costly.any():
        legend.append((line("M-20-12h40m-40 12h40m-40 12h40", HATCH, 3), "costs more"))
    if standing.path:
        turns = _through(_turns(standing.path), side)
        marks += line(turns, INK, 6, stroke_linejoin="round") + line(
            turns, LIGHT_PATH, 3, stroke_linejoin="round"
        )
        legend.append((stroke_sample(INK, 14) + stroke_sample(LIGHT_PATH, 7), "path"))
    if standing.step:
        row, col = trace.taken(standing.step - 1).node
        marks += box(
            (col + 0.5) * side, (row + 0.5) * side, 14, 14, 3, **PAINTS["current"] | {"stroke_width": 3}
        )
        legend.insert(0, states_legend()[0])
    for name, (row, col) in zip(ENDS, (trace.start, trace.goal), strict=True):
        x, y = (col + 0.5) * side, (row + 0.5) * side
        marks += element("circle", cx=x, cy=y, r=4, fill=ENDS[name], stroke=PAPER) + end_tag(name, x, y - 15)
    return Figure(placed(marks, AXIS, AXIS), grid.cols * side + 2 * AXIS, grid.rows * side + AXIS, legend)


def _runs(where: NDArray[np.bool_]) -> str:
    """A stroke for each unbroken run of cells in a row."""
    rows, cols = np.nonzero(np.diff(where, axis=1, prepend=False, append=False))
    runs = zip(rows[::2].tolist(), cols[::2].tolist(), cols[1::2].tolist(), strict=True)
    return "".join(f"M{first} {row}.5H{end}" for row, first, end in runs)


def _turns(path: list[Cell]) -> list[Cell]:
    """The ends of a path, and the cells at which it changes direction."""
    headings = [(row - before[0], col - before[1]) for before, (row, col) in pairwise(path)]
    bends = zip(path[1:], pairwise(headings), strict=False)
    return [path[0], *(cell for cell, (one, other) in bends if one != other), path[-1]]
