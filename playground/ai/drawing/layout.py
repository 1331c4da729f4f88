"""Where the drawn nodes go. Each row keeps its order, so no edges cross."""

from dataclasses import dataclass, replace
from statistics import fmean

from playground.ai.drawing.folding import ROW, Drawn, Folding, View
from playground.ai.drawing.growth import Growth

SMALLEST, LARGEST = 0.85, 1.7
"""How far a tree is scaled to fill its view. Beyond that it scrolls."""
TALLEST_ROW, TOP, BOTTOM, SIDE = 104, 28, 40, 6


@dataclass(frozen=True)
class Layout:
    root: Drawn
    width: float
    height: float
    scale: float


def laid_out(growth: Growth, at: int, view: View) -> Layout:
    most = replace(view, width=view.width / SMALLEST - 2 * SIDE, height=view.height / SMALLEST)
    root = Folding(growth, at, most).root
    rows = list(root.rows())
    tidy = root.span <= most.width
    needed = root.span if tidy else max(sum(each.width + each.notes_width for each in row) for row in rows)
    # A tree that is still growing leaves room for more, so that it does not change size at every step.
    levels = len(rows) - 1 if growth.on_paper else max(len(rows) - 1, 2)
    below = BOTTOM + (24 if growth.key else 0)
    fitting = min(view.width / (needed + 2 * SIDE), view.height / (TOP + below + levels * ROW))
    scale = max(SMALLEST, min(fitting, LARGEST if growth.on_paper else 1.15))
    width = max(needed + 2 * SIDE, view.width / scale)
    pitch = max(ROW, min(TALLEST_ROW, (view.height / scale - TOP - below) / max(1, levels)))
    if tidy:
        stretch = min((width - 2 * SIDE) / needed, 2.2)
        _spread(root, width / 2, stretch)
    else:
        root.x = width / 2
        for row in rows[:-1]:
            _pack_below(row, width)
    for depth, row in enumerate(rows):
        for drawn in row:
            drawn.y = TOP + depth * pitch
    return Layout(root, width, TOP + below + (len(rows) - 1) * pitch, scale)


def _spread(drawn: Drawn, middle: float, stretch: float) -> None:
    """Each branch has a column of its own."""
    spans = [child.span * stretch for child in drawn.children]
    left = middle - sum(spans) / 2
    for child, span in zip(drawn.children, spans, strict=True):
        _spread(child, left + span / 2, stretch)
        left += span
    drawn.x = middle


def _pack_below(parents: list[Drawn], width: float) -> None:
    """Each node goes as nearly beneath its parent as its neighbours and the sides allow."""
    row: list[tuple[Drawn, float]] = []
    used = 0.0
    # For each run of nodes that touch: the shifts that its nodes would like. They all get the mean.
    runs: list[list[float]] = []
    for parent in parents:
        wanted = parent.x - sum(child.width + child.notes_width for child in parent.children) / 2 - used
        for child in parent.children:
            row.append((child, used + child.width / 2))
            used += child.width + child.notes_width
        if parent.children:
            runs.append([wanted] * len(parent.children))
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    shifts = [max(SIDE, min(fmean(run), width - SIDE - used)) for run in runs for _ in run]
    for (child, x), shift in zip(row, shifts, strict=True):
        child.x = x + shift
