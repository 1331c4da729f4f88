"""Pictures of positions, as SVG that is safe to put into a page."""

import html
import inspect
import os
import re
from base64 import b64encode
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from xml.etree import ElementTree

from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.position import Position, has_own_sample
from playground.runtime import files

SVG = "http://www.w3.org/2000/svg"

DRAWING_TAGS = re.compile(
    "svg|g|defs|symbol|use|title|desc|style|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath"
    "|image|marker|pattern|mask|clipPath|linearGradient|radialGradient|stop|filter|fe[A-Z][A-Za-z]+"
)
FETCHING = re.compile(r"""(?<=@)import|image-set(?=\()|url(?=\((?!\s*["']?(?:#|data:)))""", re.IGNORECASE)
TEXT_ATTRIBUTES = ("data-", "aria-", "href")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG drawing, which shows itself in a notebook."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str]) -> None:
        if not os.fspath(path).lower().endswith(".svg"):
            raise ValueError(
                f"A picture is saved as SVG, so end its name in .svg: {quoted(os.fspath(path))}."
            )
        files.write_whole(path, self.svg)

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<Picture>"


def svg_of(position: Position, seat: int | None = None) -> str | None:
    """The engine's picture, if it draws one. Any fault of its is a ValueError.

    With a `seat`, a game with secrets is drawn from what that seat may know.
    """
    picture = picture_of(position, seat)
    return picture.svg if picture else None


def picture_of(position: Position, seat: int | None = None) -> Picture | None:
    """The same as a `Picture`, which keeps what `pg.board` knows beside its SVG."""
    draw: Any = type(position).picture
    if draw is Position.picture:
        return None
    try:
        if seat is None or not position.has_secrets:
            drawn = draw(position)
        elif draws_for_a_seat(position):
            drawn = draw(
                position.sample(seat, Random(0)) if has_own_sample(position) else position, seat=seat
            )
        else:
            drawn = draw(_known_to(seat, position))
        svg = drawn._repr_svg_() if hasattr(drawn, "_repr_svg_") else drawn
    except FAULTS as error:
        raise Fault(raised(error, "picture()")) from error
    if svg is None:
        return None
    return (
        replace(drawn, svg=_only_drawing(svg)) if isinstance(drawn, Picture) else Picture(_only_drawing(svg))
    )


def draws_for_a_seat(position: Position) -> bool:
    return "seat" in inspect.signature(position.picture).parameters


def picture_or_text(position: Position, seat: int | None = None) -> Picture:
    svg = svg_of(position, seat)
    return Picture(svg) if svg else text_picture(text_of(position, seat))


def as_image(svg: str, alt: str, style: str = "max-width:100%") -> str:
    """HTML in which an SVG runs no script and loads nothing."""
    return f'<img src="{as_address(svg)}" alt="{escaped(alt)}" style="{style}">'


def as_address(svg: str) -> str:
    """An SVG as the source of an image."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode(errors='replace')).decode()}"


def text_of(position: Position, seat: int | None = None) -> str:
    """The position in words. With a `seat`, only what that seat may know."""
    if seat is None or not position.has_secrets:
        return str(position)
    if type(position).seen_by is Position.seen_by:
        return f"{type(position).__name__} has secrets, and no seen_by(seat) to say what a seat may be shown."
    return "\n".join(f"{key}: {value}" for key, value in position.seen_by(seat).items())


def text_picture(text: str) -> Picture:
    lines = text.expandtabs().splitlines() or [""]
    width, height = 24 + 9.7 * max(map(len, lines)), 20 + 20 * len(lines)
    rows = "".join(
        f'<text x="12" y="{25 + 20 * row}" xml:space="preserve">{escaped(line)}</text>'
        for row, line in enumerate(lines)
    )
    paper = '<rect width="100%" height="100%" rx="8" fill="#f4f6fb"/>'
    return framed(
        width, height, f'{paper}<g font-family="monospace" font-size="16" fill="#1f2a44">{rows}</g>'
    )


def framed(width: float, height: float, shapes: str) -> Picture:
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    return Picture(f'<svg xmlns="{SVG}" {size}>{shapes}</svg>')


def escaped(text: object) -> str:
    """Fit for an element or an attribute."""
    return html.escape(NOT_IN_XML.sub("\ufffd", str(text)))


def _known_to(seat: int, position: Position) -> Position:
    """A position that holds nothing but `seen_by`, so that no picture of it can give a secret away."""
    engine = type(position)
    if engine.seen_by is Position.seen_by:
        raise ValueError(
            "a game with secrets is drawn from seen_by(seat), which this engine does not define."
        )
    turn = {"turn": position.turn} if "turn" in position.state() else {}
    return engine(position.rules, **turn | position.seen_by(seat))


def _only_drawing(svg: object) -> str:
    """An SVG without its scripts and links, since a position's text can come from a stranger's link."""
    if not isinstance(svg, str) or "<" not in svg:
        raise ValueError(f"picture() must return SVG text or pg.board(...), not {quoted(svg)}.")
    try:
        root = ElementTree.fromstring(svg.strip())
    except (ElementTree.ParseError, ValueError) as error:
        raise ValueError(f"picture() returned SVG that is not well formed: {error}.") from None
    if _local(root.tag) != "svg":
        raise ValueError(f"picture() must return an <svg> element, not <{_local(root.tag)}>.")
    for element in root.iter():
        element.tag = "g" if _local(element.tag) == "a" else _local(element.tag)
        if element.tag == "style":
            element.text, element[:] = _self_contained("".join(element.itertext())), []
        _drop_all_but_drawing(element)
        attributes = {name.removeprefix("{http://www.w3.org/1999/xlink}"): v for name, v in element.items()}
        element.attrib = {
            name: value if name.startswith(TEXT_ATTRIBUTES) else _self_contained(value)
            for name, value in attributes.items()
            if _is_inert(name, value)
        }
    size = [root.get(side, "").removesuffix("px") for side in ("width", "height")]
    if "viewBox" not in root.attrib and all(side.replace(".", "").isdigit() for side in size):
        root.set("viewBox", f"0 0 {' '.join(size)}")
    root.set("xmlns", SVG)
    return ElementTree.tostring(root, encoding="unicode")


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _drop_all_but_drawing(parent: ElementTree.Element) -> None:
    """The text after a dropped child is the parent's, and stays."""
    kept: list[ElementTree.Element] = []
    for child in parent:
        if _local(child.tag) == "a" or DRAWING_TAGS.fullmatch(_local(child.tag)):
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            parent.text = (parent.text or "") + (child.tail or "")
    parent[:] = kept


def _self_contained(style: str) -> str:
    """A backslash could spell `url` in another way. A browser passes over what it does not know."""
    return FETCHING.sub("ignored", style.replace("\\", ""))


def _is_inert(attribute: str, value: str) -> bool:
    name = _local(attribute).lower()
    return value.startswith(("#", "data:image/")) if name == "href" else not name.startswith("on")
