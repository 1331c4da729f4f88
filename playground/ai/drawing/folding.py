"""Which nodes are drawn: the way to the step's node, what the reader has opened, and whatever else fits."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from playground.ai.drawing.growth import Growth, Look
from playground.ai.tree import LEAF, Kind, Node, Path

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
    kind: Kind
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
        self.root = self._drawn(growth.root, (), "")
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
        """As many children as fit in a row, around the one that matters most."""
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
        return self._growth.on_paper or (len(drawn.path) + 2) * ROW <= self._view.height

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
