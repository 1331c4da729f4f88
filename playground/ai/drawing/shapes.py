"""The marks that a tree is made of. Each differs in shape, so that colour is never the only cue."""

from dataclasses import dataclass

from playground.ai.tree import CHANCE, LEAF, MAX, RANDOM, Kind
from playground.core.svg import FAINT, INK, PAPER, box, element, line, words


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

    def of(self, kind: Kind) -> tuple[str, str]:
        """A node's line and fill."""
        if kind in (LEAF, CHANCE):
            return self.ink, self.paper
        if kind == RANDOM:
            return self.min_line, self.paper
        return (self.max_line, self.max_fill) if kind == MAX else (self.min_line, self.min_fill)


def shape(kind: Kind, width: float, **style: object) -> str:
    """Max points up, and any other seat down. Chance is round, and a leaf square."""
    if kind == LEAF:
        return box(0, 0, width, 24, 3, **style)
    if kind == CHANCE:
        return element("ellipse", rx=width / 2, ry=16, **style)
    half, up = round(width / 2, 1), 1 if kind == MAX else -1
    corners = [(0, -20), (half, 1), (half, 12), (-half, 12), (-half, 1)]
    return element("polygon", points=" ".join(f"{x},{y * up}" for x, y in corners), **style)


def reach(kind: Kind) -> tuple[int, int]:
    """How far a shape goes above its middle, and below."""
    return {"max": (20, 12), "min": (12, 20), "random": (12, 20), "chance": (16, 16), "leaf": (12, 12)}[kind]


def cross(x: float, y: float, palette: Palette) -> str:
    d = f"M{x - 5:.1f} {y - 5:.1f}l10 10m0-10l-10 10"
    return line(d, palette.paper, 6) + line(d, palette.cut, 2.6)


def tag(text: str, x: float, y: float, palette: Palette) -> str:
    """A value on its way."""
    back = box(x, y, 7.2 * len(text) + 12, 18, 9, fill=palette.mark, stroke=palette.on_mark)
    return back + words(text, x, y, palette.on_mark, 12, font_weight=700)
