"""A tree that has been laid out, as SVG."""

import textwrap

from playground.ai.engine.tree import LEAF, MAX, MIN, PICTURED, RANDOM, Path, TreeStep
from playground.ai.explain.growth import Growth
from playground.ai.explain.layout import (
    LABEL,
    NOTE_LETTER,
    Drawn,
    Palette,
    TreeLayout,
    View,
    cross,
    laid_out,
    reach,
    shape,
    tag,
)
from playground.drawing.pictures import escaped
from playground.drawing.svg import FONT, box, element, line, words

PAGE = View(900, 420)
STYLE = {
    "font_family": FONT,
    "text_anchor": "middle",
    "stroke_linecap": "round",
    "stroke_linejoin": "round",
}


def key_of(path: Path) -> str:
    """How a script names a node."""
    return ".".join(map(str, path))


class Art:
    def __init__(
        self, layout: TreeLayout, step: TreeStep, palette: Palette, selected: Path | None = None
    ) -> None:
        self._layout, self._step, self._palette, self._selected = layout, step, palette, selected
        self._nodes = [drawn for row in layout.root.rows() for drawn in row]

    def svg(self) -> str:
        """The tree as SVG, at the size that it was laid out for."""
        layout = self._layout
        return element(
            "svg",
            self.marks(),
            viewBox=f"0 0 {layout.width:.1f} {layout.height:.1f}",
            style=f"width:{layout.width * layout.scale / 14:.2f}em",
            aria_hidden="true",
            **STYLE,
        )

    def marks(self) -> str:
        pairs = [(parent, child) for parent in self._nodes for child in parent.children]
        edges = "".join(self._edge(*pair) for pair in pairs)
        return edges + "".join(map(self._node, self._nodes)) + "".join(self._rising(*pair) for pair in pairs)

    def legend(self, growth: Growth) -> list[tuple[str, str]]:
        """A mark, 44 wide and high, and its meaning, for each kind of thing that is drawn."""
        palette, items = self._palette, []
        for kind, name in growth.names.items():
            if any(drawn.kind == kind for drawn in self._nodes):
                stroke, fill = palette.of(kind)
                items.append(
                    (
                        shape(
                            kind,
                            26 if kind in (LEAF, PICTURED) else 34,
                            fill=fill,
                            stroke=stroke,
                            stroke_width=3,
                        ),
                        name,
                    )
                )
        if growth.waiting_means != Growth.waiting_means:
            dashed = shape(
                LEAF, 26, fill=palette.paper, stroke=palette.edge, stroke_width=3, stroke_dasharray="5 4"
            )
            items.append((dashed, growth.waiting_means))
        if any(drawn.look.state == "cut" for drawn in self._nodes):
            items.append((line("M-11-11l22 22m0-22l-22 22", palette.cut, 5), growth.cut_means))
        if any(drawn.look.best is not None and drawn.children for drawn in self._nodes):
            items.append((line("M-14 12L14-12", palette.ink, 7), "best"))
        return items

    def _ends(self, parent: Drawn, child: Drawn) -> tuple[float, float, float, float]:
        top = reach(child.kind)[0] + (LABEL if child.label else 0)
        return (
            parent.x,
            parent.fork,
            child.x,
            child.y - (9 if child.stands_for else top),
        )

    def _edge(self, parent: Drawn, child: Drawn) -> str:
        palette, (x1, y1, x2, y2) = self._palette, self._ends(parent, child)
        middle = (y1 + y2) / 2
        d = f"M{x1:.1f} {parent.y:.1f}V{y1:.1f}C{x1:.1f} {middle:.1f} {x2:.1f} {y1:.1f} {x2:.1f} {y2:.1f}"
        marks = ""
        if self._step.focus[: len(child.path)] == child.path and not child.stands_for:
            marks = line(d, palette.trail, 7)
        if child.stands_for or child.look.state != "reached":
            marks += line(d, palette.edge, 1.2, stroke_dasharray="1 4" if child.stands_for else "4 4")
        elif parent.look.best == child.path[-1]:
            marks += line(d, palette.ink, 3)
        else:
            marks += line(d, palette.edge, 1.4)
        return element("g", marks, class_="edge", data_to=key_of(child.path))

    def _node(self, drawn: Drawn) -> str:
        if drawn.stands_for:
            marks = box(0, 0, 34, 18, 9, fill=self._palette.paper, stroke=self._palette.edge)
            marks += words(f"…{drawn.stands_for}", 0, 0, self._palette.faint)
            marks += element("title", f"{drawn.stands_for} more moves")
        else:
            marks = self._body(drawn) + self._captions(drawn)
        return element(
            "g",
            marks,
            class_="node",
            transform=f"translate({drawn.x:.1f} {drawn.y:.1f})",
            data_node=key_of(drawn.path),
            data_state="more" if drawn.stands_for else drawn.look.state,
            data_untold="true" if drawn.look.untold else None,
            data_current="true" if drawn.path == self._step.path else None,
            data_selected="true" if drawn.path == self._selected else None,
        )

    def _body(self, drawn: Drawn) -> str:
        palette, kind, look, width = self._palette, drawn.kind, drawn.look, drawn.shape_width
        marks, size = "", 13 if len(look.value) <= 3 else 11.5
        if drawn.path == self._selected:
            marks += shape(kind, width, fill="none", stroke=palette.ink, stroke_width=13)
            marks += shape(kind, width, fill="none", stroke=palette.paper, stroke_width=9)
        if drawn.path == self._step.path:
            marks += shape(kind, width, fill=palette.mark, stroke=palette.mark, stroke_width=9)
        if look.state == "reached":
            stroke, fill = palette.of(kind)
            marks += shape(kind, width, fill=fill, stroke=stroke, stroke_width=3 if marks else 1.7)
            marks += words(
                look.value, 0, {MAX: 2, MIN: -2, RANDOM: -2}.get(kind, 0), palette.ink, size, font_weight=700
            )
        else:
            marks += shape(kind, width, fill=palette.paper, stroke=palette.edge, stroke_dasharray="3 3")
            struck = None if look.state == "waiting" else "line-through"
            marks += words(look.value, 0, 0, palette.faint, 13, text_decoration=struck)
        if look.picture:
            faded, corner = 1 if look.state in ("reached", "waiting") else 0.4, 4 - width / 2
            marks += element(
                "image",
                href=look.picture,
                x=corner,
                y=corner,
                width=width - 8,
                height=width - 8,
                opacity=faded,
            )
        return marks

    def _captions(self, drawn: Drawn) -> str:
        palette, look, (above, below) = self._palette, drawn.look, reach(drawn.kind)
        marks = ""
        if drawn.label:
            marks += box(0, -above - 9, NOTE_LETTER * len(drawn.label), 12, 4, fill=palette.paper)
            marks += words(
                drawn.label, 0, -above - 9, palette.ink if look.state == "reached" else palette.faint
            )
        if look.state == "cut":
            marks += cross(0, -above - (22 if drawn.label else 7), palette)
        if drawn.children:
            x, top = drawn.shape_width / 2 + 8, 6.5 - 6.5 * len(look.notes)
            for n, note in enumerate(look.notes):
                marks += words(note, x, top + 13 * n, palette.ink, 11.5, text_anchor="start", font_weight=600)
            return marks
        if drawn.path == self._step.path and self._step.event == "playout":
            wave = line(f"M0 {below}q7 3 0 6t0 6 0 6 0 6", palette.ink, 1.8)
            return marks + wave + tag(self._step.shows, 0, below + 32, palette)
        first, *others = look.footnote.split("\n")
        if drawn.has_children or look.untold:
            back = box(
                0,
                below + 10,
                NOTE_LETTER * max(len(first), 2) + 7,
                14,
                7,
                fill=palette.paper,
                stroke=palette.edge,
            )
            marks += element(
                "g", back + words(first or "+", 0, below + 10, palette.faint, 10), class_="unfold"
            )
        else:
            marks += words(first, 0, below + 10, palette.faint, 10)
        for n, other in enumerate(others):
            marks += words(other, 0, below + 23 + 11 * n, palette.ink, 10, font_weight=600)
        return marks

    def _rising(self, parent: Drawn, child: Drawn) -> str:
        """A value that comes up this edge."""
        step = self._step
        if step.event == "back up" and step.path[: len(child.path)] == child.path:
            text = "↑"
        elif step.source is not None and child.path == self._step.focus:
            text = f"↑{child.look.value}"
        else:
            return ""
        x1, y1, x2, y2 = self._ends(parent, child)
        x, y = (x1 + x2) / 2, y1 + (y2 - y1) * 5 / 16  # the middle of the curve
        start = f"--from:{x2 - x:.0f}px {child.y - y:.0f}px"
        return element("g", tag(text, x, y, self._palette), class_="rising", style=start)


def printed(growth: Growth, at: int) -> str:
    """A picture that stands by itself, with its legend and the step's sentence."""
    palette, step = Palette(), growth.steps[at]
    layout = laid_out(growth, at, PAGE)
    art = Art(layout, step, palette)
    marks, x, y = art.marks(), 20.0, layout.height + 6
    for mark, meaning in art.legend(growth):
        marks += element("g", mark, transform=f"translate({x:.0f} {y:.0f}) scale(.4)")
        marks += words(meaning, x + 12, y, palette.faint, text_anchor="start")
        x += 36 + NOTE_LETTER * len(meaning)
    marks += words(growth.key, x, y, palette.faint, text_anchor="start")
    for sentence in textwrap.wrap(step.text, int((layout.width - 24) / 7)):
        y += 19
        marks += words(sentence, 12, y + 4, palette.ink, 12, text_anchor="start")
    width, height = round(layout.width), round(y + 20)
    paper = element("rect", width=width, height=height, fill=palette.paper)
    return element(
        "svg",
        element("title", escaped(step.text)) + paper + marks,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=round(width * layout.scale),
        height=round(height * layout.scale),
        role="img",
        **STYLE,
    )
