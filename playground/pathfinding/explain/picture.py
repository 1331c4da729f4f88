"""Still pictures of a search on a grid or a graph."""

import math
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from playground.drawing.pictures import Picture
from playground.drawing.svg import (
    FAINT,
    INK,
    LETTER,
    PAPER,
    box,
    element,
    fitted,
    line,
    paragraph,
    placed,
    sheet,
    words,
)
from playground.pathfinding.explain.graph_layout import (
    MAX_EDGES,
    MAX_LAID_OUT,
    MAX_PLACED,
    GraphLayout,
    plan_of,
)
from playground.pathfinding.explain.steps import inconsistent_edge, number, score_of, weighted_h
from playground.pathfinding.graph import Graph
from playground.pathfinding.grid import Cell, Grid
from playground.pathfinding.grid_moves import GridMoves
from playground.pathfinding.space import Node
from playground.pathfinding.trace import NOBODY, PathTrace

# Where a search stood after one of its steps. replay.js works out the same for the live pictures.

CellState = Literal["open", "closed", "current"]


@dataclass(frozen=True)
class Standing:
    trace: PathTrace
    step: int
    """How many have been taken."""
    ways: dict[Node, int]
    """The number of the way that is shown for each node that has been reached."""
    states: dict[Node, CellState]
    frontier: list[int]
    """In the order in which they would be taken."""
    path: list[Node]
    """Empty until the last step."""

    def parent_of(self, number: int) -> Node | None:
        """The node that a way came from. Somebody's own search keeps its parents to itself."""
        parent = self.trace.parents[number]
        return (
            None if parent == NOBODY or callable(self.trace.settings.algorithm) else self.trace.nodes[parent]
        )


def standing_after(trace: PathTrace, step: int, path: list[Node]) -> Standing:
    known = range(trace.found_in(step - 1).stop if step else 0)
    taken = trace.expanded[:step]
    ways = {trace.nodes[number]: number for number in known}
    # Where two searches meet, a node that one has closed stays closed.
    kept = taken if trace.settings.algorithm == "bidirectional" else taken[-1:]
    ways |= {trace.nodes[number]: number for number in kept}
    done = set(taken)
    states: dict[Node, CellState] = {
        node: "closed" if number in done else "open" for node, number in ways.items()
    }
    if taken:
        states[trace.nodes[taken[-1]]] = "current"
    gone, order = done | {old for new, old in trace.replaced.items() if new in known}, trace.order
    frontier = sorted((n for n in known if n not in gone), key=lambda n: order(trace.g[n], trace.h[n], n))
    return Standing(trace, step, ways, states, frontier, path)


# What grids and graphs are both drawn with. Edges differ as well as fills, so grey print loses nothing.

PAINTS: dict[str, dict[str, object]] = {
    "unseen": {"fill": "#f4f6fb", "stroke": "#b9c0d4", "stroke_width": 1},
    "open": {"fill": "#d9f7e1", "stroke": "#1d8a45", "stroke_width": 3, "stroke_dasharray": "7 5"},
    "closed": {"fill": "#cfd9f2", "stroke": "#8d9cc6", "stroke_width": 2},
    "current": {"fill": "#ffc933", "stroke": "#7a4b00", "stroke_width": 5},
}
ENDS = {"start": "#2557d6", "goal": "#b3265e"}
MEANINGS = {"current": "taken now", "open": "open", "closed": "closed"}

Legend = list[tuple[str, str]]
"""Marks, 44 wide and high around the origin, and their meanings."""


@dataclass(frozen=True)
class Figure:
    marks: str
    width: float
    height: float
    legend: Legend
    key: str = ""
    """What its numbers mean."""


def states_legend() -> Legend:
    return [(box(0, 0, 40, 40, 5, **PAINTS[state]), meaning) for state, meaning in MEANINGS.items()]


def stroke_sample(color: str, width: float, **more: object) -> str:
    return line("M-22 0H22", color, width, **more)


def end_tag(name: str, x: float, y: float) -> str:
    return box(x, y, 44, 15, 7, fill=ENDS[name]) + words(name, x, y, PAPER, 12, font_weight=700)


def numbers_of(trace: PathTrace, way_number: int, decimals: int) -> list[str]:
    """g, h and f; or g alone if the search ranks by no number; or none for somebody's own search."""
    way, settings = trace.way(way_number), trace.settings
    if callable(settings.algorithm):
        return []
    values = (
        [way.g, weighted_h(way, settings), score_of(way, settings)]
        if settings.score in ("f", "h")
        else [way.g]
    )
    return [number(value, decimals) for value in values]


# A search on a graph: its nodes and edges, and the ways found so far.

MOST_NAMED, LONGEST_NAME = 60, 16
EDGE, GAP, BEND, GRAPH_MARGIN = 112, 56, 30, 16
STROKES = {"edge": ("#98a1b8", 1.8), "parent": ("#2557d6", 4.0), "route": ("#f06a08", 8.0)}
FLAW = "#b3261e"

Coordinates = Any
"""An array of x and y."""


def short_name(node: Node) -> str:
    name = str(node)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def graph_figure(graph: Graph, standing: Standing) -> Figure:
    trace = standing.trace
    plan = plan_of(trace, graph)
    if plan.points is None:
        raise ValueError(
            f"This search reaches {len(plan.nodes):,} nodes. A picture holds {MAX_LAID_OUT}, "
            f"or {MAX_PLACED:,} that have positions, and {MAX_EDGES:,} edges."
        )
    named = len(plan.nodes) <= MOST_NAMED
    letters = max(len(short_name(node)) for node in plan.nodes)
    half = np.array([max(40, 5.5 * letters + 8), 23] if named else [24, 24])
    border = half + (1 if named else 3) * GRAPH_MARGIN
    centres = (plan.points - plan.points.min(axis=0)) * _scale(plan, half, named) + border
    roles = _roles(standing)
    flaws = {inconsistent_edge(trace, step) for step in range(standing.step)} - {None}
    lines, labels = "", ""
    for edge in plan.edges:
        tail, head = plan.nodes[edge["tail"]], plan.nodes[edge["head"]]
        directions = [(tail, head), (head, tail)] if edge["shape"] == "line" else [(tail, head)]
        role = max((roles.get(ends, "edge") for ends in directions), key=list(STROKES).index)
        stroke, label = _edge(edge, centres, half, role, any(ends in flaws for ends in directions))
        lines, labels = lines + stroke, labels + (label if named else "")
    nodes = (
        placed(_node(standing, node, half, named), *at) for node, at in zip(plan.nodes, centres, strict=True)
    )
    legend = states_legend() if standing.step else []
    for role, meaning in (("parent", "best way so far"), ("route", "path")):
        if role in roles.values():
            legend.append((stroke_sample(STROKES[role][0], 2 * STROKES[role][1]), meaning))
    if flaws:
        legend.append((stroke_sample(FLAW, 8, stroke_dasharray="12 6"), "h is not consistent"))
    width, height = centres.max(axis=0) + border
    return Figure(lines + "".join(nodes) + labels, width, height, legend, _key(standing, plan, graph, named))


def _key(standing: Standing, plan: GraphLayout, graph: Graph, named: bool) -> str:
    settings, notes = standing.trace.settings, []
    if named and standing.step and not callable(settings.algorithm):
        meanings = {"f": f"g + {settings.h_name} = f", "h": settings.h_name}
        notes.append(f"Numbers: {meanings.get(settings.score, 'g, the cost so far')}.")
    if len(plan.nodes) < graph.size:
        notes.append(f"Only {len(plan.nodes):,} of {graph.size:,} nodes are drawn.")
    return " ".join(notes)


def _scale(plan: GraphLayout, half: Coordinates, named: bool) -> float:
    """The scale of a graph's picture, large enough to leave room between the nodes for an edge's cost."""
    points = plan.points
    assert points is not None
    lengths = sorted(filter(None, (math.dist(points[e["tail"]], points[e["head"]]) for e in plan.edges)))
    usual = EDGE / (lengths[len(lengths) // 2] if lengths else float(np.ptp(points, axis=0).max()) or 1)
    pairs = combinations(points, 2) if named else ()
    with np.errstate(divide="ignore"):
        needed = [float(np.min((2 * half + GAP) / np.abs(one - other))) for one, other in pairs]
    return min(2 * usual, max([usual, *needed]))


def _roles(standing: Standing) -> dict[tuple[Node, Node], str]:
    roles = {}
    for node, way in standing.ways.items():
        if (parent := standing.parent_of(way)) is not None:
            roles[(node, parent) if way in standing.trace.backward else (parent, node)] = "parent"
    return roles | dict.fromkeys(pairwise(standing.path), "route")


def _edge(
    edge: dict[str, Any], centres: Coordinates, half: Coordinates, role: str, flawed: bool
) -> tuple[str, str]:
    """An edge's line, and its cost, which goes on top of everything."""
    tail, head = centres[edge["tail"]], centres[edge["head"]]
    bend = BEND / (math.dist(tail, head) or 1) if edge["shape"] == "bent" else 0
    via = (tail + head) / 2 + (head - tail)[::-1] * (bend, -bend)
    begin, end = (at + (via - at) / max(1, *(np.abs(via - at) / (half + 2))) for at in (tail, head))
    color, width = STROKES[role]
    if flawed and role != "route":
        color, width = FLAW, 4
    heading = math.atan2(*(head - via)[::-1])
    stop = end if edge["shape"] == "line" else end - 10 * np.array([math.cos(heading), math.sin(heading)])
    d = "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*begin, *via, *stop)
    marks = line(d, color, width, stroke_dasharray="7 4" if flawed else None)
    if edge["shape"] != "line":
        turned = f"rotate({math.degrees(heading):.0f})"
        marks += placed(element("path", d="M1 0L-14-8V8z", fill=color, transform=turned), *end)
    x, y = (begin + 2 * via + stop) / 4
    cost = f"{edge['cost']} !" if flawed else edge["cost"]
    back = box(x, y, 9.5 * len(cost) + 5, 18, 6, fill=PAPER)
    return marks, back + words(cost, x, y, FLAW if flawed else INK, 16, font_weight=700)


def _node(standing: Standing, node: Node, half: Coordinates, named: bool) -> str:
    trace, (across, down) = standing.trace, half
    paint = PAINTS[standing.states.get(node, "unseen")]
    marks = box(0, 0, 2 * across, 2 * down, 12 if named else down, **paint)
    if named:
        values = numbers_of(trace, standing.ways[node], 2) if node in standing.ways else []
        total = "{}+{}={}".format(*values) if values and trace.settings.score == "f" else "".join(values[-1:])
        marks += fitted(short_name(node), 0, -7 if total else 0, INK, 18, 1.8 * across, font_weight=800)
        marks += fitted(total, 0, 11, INK, 14, 1.8 * across, font_weight=600)
    if end := {trace.goal: "goal", trace.start: "start"}.get(node):
        marks += end_tag(end, 0, -down - 4) if named else placed(end_tag(end, 0, 0), 0, -down - 22, 3)
    return marks


# A search on a grid: with numbers and arrows while they can be read, and as areas on a larger one.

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
    """An arrow on the cell's edge, pointing at its parent."""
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


# A step of a search as a picture that stands by itself: heading, figure, frontier, legend and sentence.

MARGIN, TOP, NARROWEST, LARGEST_FIGURE = 16, 44, 560, 860
ROW, NUMBER_WIDTH, MOST_LISTED = 22, 48, 12


def page(standing: Standing, heading: str, sentence: str) -> Picture:
    space = standing.trace.space
    if isinstance(space, Graph):
        figure = graph_figure(space, standing)
    else:
        assert isinstance(space, GridMoves)
        figure = grid_figure(space.grid, standing)
    scale = min(1, LARGEST_FIGURE / max(figure.width, figure.height))
    table, table_width, table_height = _frontier(standing)
    table_left = 2 * MARGIN + figure.width * scale
    width = max(NARROWEST, table_left + table_width)
    room = width - 2 * MARGIN
    marks = fitted(heading, MARGIN, 22, INK, 18, room, text_anchor="start", font_weight=700)
    marks += placed(figure.marks, MARGIN, TOP, scale) + placed(table, table_left, TOP)
    y = TOP + max(figure.height * scale, table_height) + 8
    if figure.legend:
        marks += placed(_legend(figure.legend, room), MARGIN, y + 12)
        y += 28
    for text, size in ((figure.key, 12), (sentence, 15)):
        lines, y = paragraph(text, MARGIN, y + 4, room, size)
        marks += lines
    return sheet(width, y + 12, f"{heading}. {sentence}", marks)


def _legend(legend: Legend, room: float) -> str:
    marks, x = "", 0.0
    for mark, meaning in legend:
        marks += placed(mark, x + 9, 0, 0.4) + words(meaning, x + 23, 0, FAINT, 13, text_anchor="start")
        x += 36 + 7 * len(meaning)
    return placed(marks, 0, 0, min(1, room / x))


def _frontier(standing: Standing) -> tuple[str, float, float]:
    """The drawing of the frontier, with its width and height.

    The width is the same at every step, so that slides keep still.
    """
    trace, settings = standing.trace, standing.trace.settings
    if not standing.step or callable(settings.algorithm):
        return "", 0, 0
    head = ["g", settings.h_name, "f"] if settings.score in ("f", "h") else ["g"]
    names = trace.nodes if isinstance(trace.space, Graph) else []
    first = max([76, *(LETTER * 14 * len(short_name(node)) for node in names)])
    width = first + NUMBER_WIDTH * len(head)
    rows = [[trace.space.noun.capitalize(), *head]]
    rows += [[short_name(trace.nodes[n]), *numbers_of(trace, n, 2)] for n in standing.frontier[:MOST_LISTED]]
    if len(standing.frontier) > MOST_LISTED:
        rows.append(["…"])
    caption = f"Frontier ({len(standing.frontier):,})" if standing.frontier else "Frontier: empty"
    marks = words(caption, 0, ROW / 2, INK, 14, text_anchor="start", font_weight=700)
    marks += line(f"M0 {2 * ROW}h{width:.0f}", FAINT, 1)
    for row, (name, *values) in enumerate(rows):
        y, ink = (row + 1.5) * ROW, INK if row else FAINT
        marks += fitted(name, 0, y, ink, 14, first, text_anchor="start")
        for col, value in enumerate(values, 1):
            marks += fitted(
                value, first + col * NUMBER_WIDTH, y, ink, 14, NUMBER_WIDTH - 5, text_anchor="end"
            )
    return marks, width + MARGIN, (len(rows) + 1) * ROW
