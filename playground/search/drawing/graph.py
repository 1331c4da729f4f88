"""A search on a graph: its nodes and edges, and the ways found so far."""

import math
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from playground.core.svg import INK, PAPER, box, element, fitted, line, placed, words
from playground.search.drawing.marks import PAINTS, Figure, end_tag, numbers_of, states_legend, stroke_sample
from playground.search.drawing.standing import Standing
from playground.search.graph import Graph
from playground.search.graph_plan import MAX_EDGES, MAX_LAID_OUT, MAX_PLACED, Plan, plan_of
from playground.search.space import Node
from playground.search.steps import inconsistent_edge

MOST_NAMED, LONGEST_NAME = 60, 16
EDGE, GAP, BEND, MARGIN = 112, 56, 30, 16
STROKES = {"edge": ("#98a1b8", 1.8), "parent": ("#2557d6", 4.0), "route": ("#f06a08", 8.0)}
FLAW = "#b3261e"

Point = Any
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
    border = half + (1 if named else 3) * MARGIN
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


def _key(standing: Standing, plan: Plan, graph: Graph, named: bool) -> str:
    settings, notes = standing.trace.settings, []
    if named and standing.step and not callable(settings.algorithm):
        meanings = {"f": f"g + {settings.h_name} = f", "h": settings.h_name}
        notes.append(f"Numbers: {meanings.get(settings.score, 'g, the cost so far')}.")
    if len(plan.nodes) < graph.size:
        notes.append(f"Only {len(plan.nodes):,} of {graph.size:,} nodes are drawn.")
    return " ".join(notes)


def _scale(plan: Plan, half: Point, named: bool) -> float:
    """Large enough to leave room between the nodes for an edge's cost."""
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


def _edge(edge: dict[str, Any], centres: Point, half: Point, role: str, flawed: bool) -> tuple[str, str]:
    """Its line, and its cost, which goes on top of everything."""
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


def _node(standing: Standing, node: Node, half: Point, named: bool) -> str:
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
