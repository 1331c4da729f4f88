"""Drawing a failing case, in plain HTML that needs no script and in text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from playground.drawing.pictures import as_image

SIDE = 30
GROUND, INK = "#d9dfec", "#1d2433"
RING = "#e8690b"  # stands out on a light page and on a dark one


@dataclass(frozen=True, repr=False)
class CasePicture:
    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def pictures_of(drawn: object) -> list[CasePicture]:
    if drawn is None:
        return []
    parts = drawn if isinstance(drawn, list) else [drawn]
    return [_picture_of(part) for part in parts]


def _picture_of(drawn: object) -> CasePicture:
    if isinstance(drawn, CasePicture):
        return drawn
    if not hasattr(drawn, "_repr_svg_"):
        return plain(str(drawn))
    return CasePicture(as_image(drawn._repr_svg_(), "The case", "max-width:100%;max-height:360px"), "")


def as_given(case: object) -> CasePicture | None:
    """How a case is shown when its exercise does not say."""
    if case is None:
        return None
    return captioned(_picture_of(repr(case) if isinstance(case, str) else case), "The case")


def plain(text: str, caption: str = "") -> CasePicture:
    style = "margin:0;padding:0;background:none;white-space:pre;overflow-x:auto"
    return captioned(CasePicture(f'<pre style="{style}">{escape(text)}</pre>', text), caption)


def captioned(picture: CasePicture, caption: str) -> CasePicture:
    if not caption:
        return picture
    html = f'<div style="max-width:100%"><div style="margin-bottom:4px"><i>{escape(caption)}</i></div>'
    return CasePicture(f"{html}{picture.html}</div>", f"{caption}\n{picture.text}")


def stacked(pictures: Sequence[CasePicture]) -> CasePicture:
    html = "".join(picture.html for picture in pictures)
    return CasePicture(f'<div style="display:grid;gap:4px">{html}</div>', "\n".join(p.text for p in pictures))


def tiles(
    rows: Sequence[Sequence[str]],
    colors: Mapping[str, str],
    caption: str = "",
    lit: Sequence[tuple[int, int]] = (),
) -> CasePicture:
    """A grid of labelled squares, coloured "#rrggbb" by label. "." is bare, and `lit` cells are ringed."""
    shapes = []
    for row, labels in enumerate(rows):
        for col, label in enumerate(labels):
            x, y, fill = col * SIDE, row * SIDE, colors.get(label, GROUND)
            ring = f' stroke="{RING}" stroke-width="4"' if (row, col) in lit else ""
            shapes.append(
                f'<rect x="{x + 2}" y="{y + 2}" width="{SIDE - 3}" height="{SIDE - 3}" rx="6" '
                f'fill="{fill}"{ring}/>'
            )
            if label != ".":
                place = f'x="{x + SIDE / 2}" y="{y + 20}" fill="{_ink_on(fill)}"'
                shapes.append(f"<text {place}>{escape(label)}</text>")
    text = "\n".join(" ".join(labels) for labels in rows)
    width, height = max(map(len, rows), default=0) * SIDE + 1, len(rows) * SIDE + 1
    html = (
        f'<svg role="img" aria-label="{escape(text)}" width="{width}" viewBox="0 0 {width} {height}" '
        f'style="display:block;max-width:100%;font:600 14px sans-serif" text-anchor="middle">'
        f"{''.join(shapes)}</svg>"
    )
    return captioned(CasePicture(html, text), caption)


def _ink_on(fill: str) -> str:
    red, green, blue = bytes.fromhex(fill.removeprefix("#"))
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 130 else "#fff"
