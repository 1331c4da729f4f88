"""Writing SVG in the plain kind that slide programs read too: attributes, and no styles or references."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from playground.drawing.pictures import SVG, Picture, escaped

INK, FAINT, PAPER = "#1f2a44", "#566078", "#fff"
FONT = "system-ui, Segoe UI, Roboto, Noto Sans, DejaVu Sans, sans-serif"
WIDEST_ROW = 1600
LETTER = 0.6
"""About how wide a letter is, as a share of its size."""


def element(tag: str, inside: str = "", /, **attributes: object) -> str:
    """An underscore in a name is a hyphen, or at its end nothing. An attribute that is None is left out.

    Nothing is escaped here: a user's text goes through `words` or `escaped`.
    """
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"


def words(text: str, x: float, y: float, fill: str, size: float = 11, **more: object) -> str:
    """A line of text, centred on y."""
    return (
        element("text", escaped(text), x=x, y=y + 0.35 * size, fill=fill, font_size=size, **more)
        if text
        else ""
    )


def line(d: str, stroke: str, width: float, **more: object) -> str:
    return element("path", d=d, fill="none", stroke=stroke, stroke_width=width, **more)


def box(x: float, y: float, width: float, height: float, radius: float, **more: object) -> str:
    """A rectangle, centred on x and y."""
    return element("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius, **more)


def placed(inside: str, x: float, y: float, scale: float = 1) -> str:
    return element("g", inside, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.4g})")


def fitted(text: str, x: float, y: float, fill: str, size: float, room: float, **more: object) -> str:
    """Words in smaller type, if they would be wider than `room`."""
    return words(text, x, y, fill, min(size, room / (LETTER * len(text) or 1)), **more)


def paragraph(text: str, x: float, y: float, width: float, size: float) -> tuple[str, float]:
    """Left-aligned lines from `y` down, and where they end."""
    lines = textwrap.wrap(text, int(width / (0.56 * size)), max_lines=8, placeholder=" …")
    marks = (
        words(each, x, y + (row + 0.5) * 1.4 * size, INK, size, text_anchor="start")
        for row, each in enumerate(lines)
    )
    return "".join(marks), y + len(lines) * 1.4 * size


def sheet(width: float, height: float, title: str, marks: str, paper: str = PAPER) -> Picture:
    """A picture that stands by itself. Its text is centred unless it says otherwise."""
    width, height = round(width), round(height)
    inside = element("title", escaped(title)) + element("rect", width=width, height=height, fill=paper)
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    style = {"font_family": FONT, "text_anchor": "middle"}
    return Picture(element("svg", inside + marks, xmlns=SVG, role="img", **size, **style))


def together(pictures: Sequence[Picture], title: str) -> Picture:
    """Pictures as one: side by side, or one below another if that would be too wide to read.

    Each must state its size.
    """
    roots = [ElementTree.fromstring(picture.svg) for picture in pictures]
    widths, heights = ([float(root.attrib[side]) for root in roots] for side in ("width", "height"))
    if sum(widths) <= WIDEST_ROW:
        marks = (placed(picture.svg, sum(widths[:n]), 0) for n, picture in enumerate(pictures))
        return sheet(sum(widths), max(heights), title, "".join(marks))
    marks = (placed(picture.svg, 0, sum(heights[:n])) for n, picture in enumerate(pictures))
    return sheet(max(widths), sum(heights), title, "".join(marks))


class Drawings:
    """The `<symbol>`s of a pieces.svg, which scripts draw from too: see drawings.js.

    `drawings("car", fill="red")` is the inside of the symbol "car", with each `{fill}` filled in.
    """

    def __init__(self, beside: str) -> None:
        text = Path(beside).with_name("pieces.svg").read_text(encoding="utf-8")
        symbols = re.findall(r'<symbol id="([^"]+)">(.*?)</symbol>', text, re.DOTALL)
        self._symbols = {name: re.sub(r"\n *", "", inside) for name, inside in symbols}

    def __call__(self, name: str, /, **values: object) -> str:
        return str(self._symbols[name].format(**values))
