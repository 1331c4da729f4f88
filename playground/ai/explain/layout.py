"""Laying out a search's tree: its marks, which nodes are drawn, and where."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from statistics import fmean

from playground.ai.engine.tree import CHANCE, LEAF, MAX, PICTURED, RANDOM, Node, NodeKind, Path
from playground.ai.explain.growth import Growth, Look
from playground.drawing.svg import FAINT, INK, PAPER, box, element, line, words

# The marks that a tree is made of. Each differs in shape, so that colour is never the only cue.

PICTURE = 64


@dataclass(frozen=True)
class Palette:
    paper: str = PAPER
    ink: str = INK
    faint: str = FAINT
    edge: str = "#8a93a8"
    max_line: str = "#2557d6"
    max_fill: str = "#e3ecff"
    min_line: str = "#9a4a00"
    min_fill: str = "#ffe8d1"
    mark: str = "#ffc933"
    trail: str = "#ffdd7a"
    on_mark: str = INK
    cut: str = "#b3261e"

    def of(self, kind: NodeKind) -> tuple[str, str]:
        """A node's line and fill."""
        if kind in (LEAF, CHANCE, PICTURED):
            return self.ink, self.paper
        if kind == RANDOM:
            return self.min_line, self.paper
        return (self.max_line, self.max_fill) if kind == MAX else (self.min_line, self.min_fill)


def shape(kind: NodeKind, width: float, **style: object) -> str:
    """A node's outline. Max points up, and any other seat down. Chance is round, and a leaf square."""
    if kind == LEAF:
        return box(0, 0, width, 24, 3, **style)
    if kind == PICTURED:
        return box(0, 0, width, width, 6, **style)
    if kind == CHANCE:
        return element("ellipse", rx=width / 2, ry=16, **style)
    half, up = round(width / 2, 1), 1 if kind == MAX else -1
    corners = [(0, -20), (half, 1), (half, 12), (-half, 12), (-half, 1)]
    return element("polygon", points=" ".join(f"{x},{y * up}" for x, y in corners), **style)


def reach(kind: NodeKind) -> tuple[int, int]:
    """How far a shape goes above its middle, and below."""
    if kind == PICTURED:
        return PICTURE // 2, PICTURE // 2
    return {"max": (20, 12), "min": (12, 20), "random": (12, 20), "chance": (16, 16), "leaf": (12, 12)}[kind]


def cross(x: float, y: float, palette: Palette) -> str:
    d = f"M{x - 5:.1f} {y - 5:.1f}l10 10m0-10l-10 10"
    return line(d, palette.paper, 6) + line(d, palette.cut, 2.6)


def tag(text: str, x: float, y: float, palette: Palette) -> str:
    """A value on its way."""
    back = box(x, y, 7.2 * len(text) + 12, 18, 9, fill=palette.mark, stroke=palette.on_mark)
    return back + words(text, x, y, palette.on_mark, 12, font_weight=700)


# Which nodes are drawn: the way to the step's node, what the reader has opened, and whatever else fits.

LONGEST_LABEL = 16
ROW = 76
"""About the least height of a level. Like all lengths here, it is in pixels at a font size of 14."""
GAP, NOTE_LETTER, VALUE_LETTER = 5, 6.4, 7.8
MORE_WIDTH = 38


@dataclass(frozen=True)
class View:
    width: float
    height: float
    selected: Path | None = None
    unfolded: Mapping[Path, bool] = field(default_factory=dict)
    """The reader's own choices."""


@dataclass(eq=False)
class Drawn:
    node: Node
    path: Path
    kind: NodeKind
    look: Look
    label: str
    """On the edge that leads to it."""
    has_children: bool
    stands_for: int = 0
    """If it is drawn in the place of some siblings that do not fit, how many."""
    children: list["Drawn"] = field(default_factory=list)
    x: float = 0
    y: float = 0
    fork: float = 0
    """The height at which the edges to its children part."""

    @property
    def shape_width(self) -> float:
        if self.kind == PICTURED:
            return PICTURE
        letters = VALUE_LETTER * len(self.look.value)
        return max(26, letters + 8) if self.kind == LEAF else max(34, letters + 11)

    @property
    def width(self) -> float:
        if self.stands_for:
            return MORE_WIDTH
        texts = [self.label, *f" {self.look.footnote}".split("\n")]
        return max(self.shape_width, NOTE_LETTER * max(map(len, texts))) + GAP

    @property
    def notes_width(self) -> float:
        """What it needs on its right."""
        if not self.children or not self.look.notes:
            return 0
        return 7 * max(4, *map(len, self.look.notes)) + 8

    @property
    def span(self) -> float:
        """The width that it takes if nothing of another branch lies above or below its own."""
        return sum(self.sides)

    @property
    def sides(self) -> tuple[float, float]:
        """How much of its span lies to its left, and to its right."""
        below = sum(child.span for child in self.children) / 2
        return max(self.width / 2, below), max(self.width / 2, self.shape_width / 2 + self.notes_width, below)

    def rows(self) -> Iterator[list["Drawn"]]:
        row = [self]
        while row:
            yield row
            row = [child for drawn in row for child in drawn.children]


class Folding:
    def __init__(self, growth: Growth, at: int, view: View) -> None:
        self._growth, self._at, self._view = growth, at, view
        self._focus = growth.steps[at].focus
        self.root = self._drawn(growth.root_at(at), (), "")
        self._unfold_what_is_asked_for(self.root)
        if at == len(growth.steps) - 1:
            self._unfold_the_best_line()
        self._unfold_what_fits()

    def _drawn(self, node: Node, path: Path, label: str) -> Drawn:
        if len(label) > LONGEST_LABEL:  # moves that begin alike differ at their ends
            label = f"{label[: LONGEST_LABEL // 2]}…{label[1 - LONGEST_LABEL // 2 :]}"
        look = self._growth.look(node, path, self._at)
        has_children = bool(self._growth.children(node, path, self._at))
        return Drawn(node, path, self._growth.kind(node), look, label, has_children)

    def _next_towards(self, goal: Path | None, path: Path) -> int | None:
        return goal[len(path)] if goal and len(goal) > len(path) and goal[: len(path)] == path else None

    def _unfold(self, drawn: Drawn) -> None:
        """Unfold as many children as fit in a row, around the one that matters most."""
        nodes = self._growth.children(drawn.node, drawn.path, self._at)
        towards = (self._next_towards(goal, drawn.path) for goal in (self._view.selected, self._focus))
        middle = next(n for n in (*towards, drawn.look.best, 0) if n is not None and n < len(nodes))

        def child(number: int) -> Drawn:
            label = self._growth.label(nodes[number], drawn.node)
            return self._drawn(nodes[number], (*drawn.path, number), " ".join(label.split()))

        shown: dict[int, Drawn] = {}
        used = 0.0
        for number in sorted(range(len(nodes)), key=lambda number: abs(number - middle)):
            shown[number] = child(number)
            used += shown[number].width
            if used > self._view.width:
                while len(shown) > 3 and used > self._view.width - 2 * MORE_WIDTH:
                    used -= shown.popitem()[1].width
                break
        first, last = min(shown), max(shown)
        for number, count in [(first - 1, first), (last + 1, len(nodes) - last - 1)]:
            if count:
                shown[number] = child(number)
                shown[number].stands_for = count if count > 1 else 0
        drawn.children = [shown[number] for number in sorted(shown)]

    def _may_unfold(self, drawn: Drawn) -> bool:
        return drawn.has_children and not drawn.stands_for and self._view.unfolded.get(drawn.path, True)

    def _unfold_what_is_asked_for(self, drawn: Drawn) -> None:
        path, step = drawn.path, self._growth.steps[self._at]
        on_the_way = any(
            self._next_towards(to, path) is not None for to in (self._focus, self._view.selected)
        )
        is_told = path == step.path and step.event in ("enter", "cut", "update", "return")
        if self._may_unfold(drawn) and (not path or on_the_way or is_told or path in self._view.unfolded):
            self._unfold(drawn)
            for child in drawn.children:
                self._unfold_what_is_asked_for(child)

    def _has_room_below(self, drawn: Drawn) -> bool:
        return (
            self._growth.on_paper
            or (len(drawn.path) + 2) * (ROW + 2 * reach(drawn.kind)[1] * (drawn.kind == PICTURED))
            <= self._view.height
        )

    def _unfold_the_best_line(self) -> None:
        drawn = self.root
        while best := [child for child in drawn.children if child.path[-1] == drawn.look.best]:
            drawn = best[0]
            if self._view.selected is not None and len(self._view.selected) > len(drawn.path):
                if not drawn.children:
                    return  # the row below is the selection's
            elif not drawn.children and self._may_unfold(drawn) and self._has_room_below(drawn):
                self._unfold(drawn)

    def _unfold_what_fits(self) -> None:
        # A typed tree is worth shrinking to see whole. Elsewhere, large type matters more.
        room = self._view.width * (1 if self._growth.on_paper else 0.7)
        waiting = deque([self.root])
        while waiting and self.root.span <= room:
            drawn = waiting.popleft()
            if not drawn.children and self._may_unfold(drawn) and self._has_room_below(drawn):
                self._unfold(drawn)
                if self.root.span > room:
                    drawn.children = []
            waiting += drawn.children


# Where the drawn nodes go. Each row keeps its order, so no edges cross.

SMALLEST, LARGEST = 0.85, 1.7
"""How far a tree is scaled to fill its view. Beyond that it scrolls."""
TOP, BOTTOM, SIDE, LABEL = 28, 40, 6, 15
EDGE, MOST_SLACK = 20, 44
"""The least height of an edge, and how much it may gain where there is room."""


@dataclass(frozen=True)
class TreeLayout:
    root: Drawn
    width: float
    height: float
    scale: float


def laid_out(growth: Growth, at: int, view: View) -> TreeLayout:
    most = replace(view, width=view.width / SMALLEST - 2 * SIDE, height=view.height / SMALLEST)
    root = Folding(growth, at, most).root
    rows = list(root.rows())
    tidy = root.span <= most.width
    needed = root.span if tidy else max(sum(each.width + each.notes_width for each in row) for row in rows)
    forks = [_fork_below(row, tidy) for row in rows[:-1]]
    pitches = [fork + EDGE + max(map(_headroom, row)) for fork, row in zip(forks, rows[1:], strict=True)]
    top = max(TOP, reach(root.kind)[0] + 4)
    margins = top + BOTTOM + (24 if growth.key else 0)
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
    y = float(top)
    for row, fork, pitch in zip(rows, [*forks, 0], [*pitches, -slack], strict=True):
        for drawn in row:
            drawn.y, drawn.fork = y, y + fork
        y += pitch + slack
    return TreeLayout(root, width, y - top + margins, scale)


def _headroom(drawn: Drawn) -> float:
    return reach(drawn.kind)[0] + (LABEL if drawn.label else 0)


def _fork_below(row: list[Drawn], tidy: bool) -> float:
    """How far below a row its edges fork.

    When packed, edges pass beneath their parent's neighbours, and must clear what is written there.
    """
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
