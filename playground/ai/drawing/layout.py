"""Where the drawn nodes go. Each row keeps its order, so no edges cross."""

from dataclasses import dataclass, replace
from statistics import fmean

from playground.ai.drawing.folding import ROW, Drawn, Folding, View
from playground.ai.drawing.growth import Growth
from playground.ai.drawing.shapes import reach

SMALLEST, LARGEST = 0.85, 1.7
"""How far a tree is scaled to fill its view. Beyond that it scrolls."""
TOP, BOTTOM, SIDE, LABEL = 28, 40, 6, 15
EDGE, MOST_SLACK = 20, 44
"""The least height of an edge, and how much it may gain where there is room."""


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
    forks = [_fork_below(row, tidy) for row in rows[:-1]]
    pitches = [fork + EDGE + max(map(_headroom, row)) for fork, row in zip(forks, rows[1:], strict=True)]
    margins = TOP + BOTTOM + (24 if growth.key else 0)
    # A tree that is still growing leaves room for more, so that it does not change size at every step.
    spare = 0 if growth.on_paper or at == len(growth.steps) - 1 else max(0, 2 - len(pitches))
    least_height = margins + sum(pitches) + spare * ROW
    fitting = min(view.width / (needed + 2 * SIDE), view.height / least_height)
    scale = max(SMALLEST, min(fitting, LARGEST if growth.on_paper else 1.3))
    width = max(needed + 2 * SIDE, view.width / scale)
    slack = max(0, min(MOST_SLACK, (view.height / scale - least_height) / max(1, len(pitches) + spare)))
    if tidy:
        stretch = min((width - 2 * SIDE) / needed, 2.2)
        _spread(root, (width - needed * stretch) / 2, stretch)
    else:
        root.x = width / 2
        for row in rows[:-1]:
            _pack_below(row, width)
    y = float(TOP)
    for row, fork, pitch in zip(rows, [*forks, 0], [*pitches, -slack], strict=True):
        for drawn in row:
            drawn.y, drawn.fork = y, y + fork
        y += pitch + slack
    return Layout(root, width, y - TOP + margins, scale)


def _headroom(drawn: Drawn) -> float:
    return reach(drawn.kind)[0] + (LABEL if drawn.label else 0)


def _fork_below(row: list[Drawn], tidy: bool) -> float:
    """When packed, edges pass beneath their parent's neighbours, and must clear what is written there."""
    written = not tidy and any(
        drawn.look.footnote or drawn.has_children for drawn in row if not drawn.children
    )
    return max(reach(drawn.kind)[1] for drawn in row) + (13 if written else 0)


def _spread(drawn: Drawn, left: float, stretch: float) -> None:
    """Each branch has a column of its own."""
    drawn.x = left + drawn.sides[0] * stretch
    left = drawn.x - sum(child.span for child in drawn.children) * stretch / 2
    for child in drawn.children:
        _spread(child, left, stretch)
        left += child.span * stretch
    if len(drawn.children) % 2 and abs(drawn.children[len(drawn.children) // 2].x - drawn.x) < 8 * stretch:
        drawn.x = drawn.children[len(drawn.children) // 2].x  # an edge that is nearly straight looks bent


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
