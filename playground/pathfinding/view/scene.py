"""A search as plain data, from which the scripts draw each of its steps."""

import base64
from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np

from playground.core.bots import Step
from playground.pathfinding.explain.graph_layout import plan_of
from playground.pathfinding.explain.steps import inconsistent_edge, sentence
from playground.pathfinding.find_path import Found
from playground.pathfinding.graph import Graph
from playground.pathfinding.grid import Grid, marks_of


def steps_of(found: Found) -> list[Step]:
    trace = found.trace
    return [Step(sentence(trace, step)) for step in range(found.expanded)] or [Step(without_steps(found))]


def without_steps(found: Found) -> str:
    if found.space.is_open(found.start) and found.space.is_open(found.goal):
        return f"{found.settings.title} expanded no {found.space.noun}."
    return "The start or the goal is a wall, so there is no way."


def scene_of(found: Found) -> dict[str, Any]:
    """The whole trace, once. The script works out each step's picture, so that scrubbing needs no server."""
    grid, cols = found.grid, found.grid.cols
    spots = (row * cols + col for row, col in found.trace.nodes)
    ends = {"start": found.start, "goal": found.goal, "path": found.path}
    kind = {"kind": "search", "cols": cols, "jumps": found.settings.algorithm == "jps"}
    return kind | _ground(grid) | ends | replay_of(found, spots, found.space.size)


def replay_of(found: Found, spots: Iterable[int], size: int) -> dict[str, Any]:
    """What replay.js reads. A way's spot is a number for its node, below `size`."""
    trace, settings = found.trace, found.settings
    order = sorted(map(trace.order, trace.g, trace.h, range(len(trace.nodes))))
    return {
        "score": settings.score,
        "weight": settings.h_weight,
        "hName": settings.h_name,
        "own": callable(settings.algorithm),
        "bidirectional": settings.algorithm == "bidirectional",
        "size": size,
        "spots": _packed("i", spots),
        "g": _packed("d", trace.g),
        "h": _packed("d", trace.h),
        "parents": _packed("i", trace.parents),
        "order": _packed("i", (number for _, _, number in order)),
        "expanded": _packed("i", trace.expanded),
    }


def _ground(grid: Grid) -> dict[str, Any]:
    """A grid as its script takes it.

    If its costs are not all digits, the marks are only shades: from "." for the lowest to "9".
    """
    if grid.in_digits:
        return {"grid": grid.lines}
    lowest, highest = grid.cost_range
    shades = 1 + np.ceil(8 * (grid.costs - lowest) / (highest - lowest or 1))
    return {"grid": marks_of(shades), "costs": _packed("d", grid.costs.flat)}


def _packed(kind: str, values: Iterable[Any]) -> str:
    """Numbers as Base64 bytes, which a script reads without parsing."""
    return base64.b64encode(array(kind, values)).decode()


# A search on a graph as plain data, from which graph.js draws each of its steps.


def graph_scene_of(found: Found, graph: Graph) -> dict[str, Any]:
    trace = found.trace
    nodes, points, edges = plan_of(trace, graph)
    spots = {node: spot for spot, node in enumerate(nodes)}
    flaws = ((step, inconsistent_edge(trace, step)) for step in range(found.expanded))
    return replay_of(found, (spots[node] for node in trace.nodes), len(nodes)) | {
        "kind": "graph",
        "names": [str(node) for node in nodes],
        "points": None if points is None else points.tolist(),
        "edges": edges,
        "total": graph.size,
        "start": spots[found.start],
        "goal": spots[found.goal],
        "path": found.path and [spots[node] for node in found.path],
        "flaws": [
            {"step": step, "tail": spots[edge[0]], "head": spots[edge[1]]} for step, edge in flaws if edge
        ],
    }
