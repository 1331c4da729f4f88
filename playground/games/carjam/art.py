"""The characters and cars of art.js, for still pictures. A test holds the two together."""

import json
from pathlib import Path

from playground.core.svg import INK, element

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))
SKINS = ("#ffe2c6", "#f3c69c", "#d9a273", "#b87f55")
SEAT = 40


def _inked(width: float = 3) -> dict[str, object]:
    return {"stroke": INK, "stroke_width": width, "stroke_linejoin": "round", "stroke_linecap": "round"}


def _badge(color: str, transform: str) -> str:
    return element("path", d=PALETTE[color]["mark"], fill=PALETTE[color]["ink"], transform=transform)


def character(color: str, look: int = 0, awake: bool = True) -> str:
    """Somebody in a hooded coat, 100 units tall around the origin."""
    coat = (
        element("path", d="M-18 36v7h12v-7M6 36v7h12v-7", fill=INK)
        + element("path", d="M-24 2c-12 3-16 14-13 20c2 4 8 3 10 0M24 2c12 3 16 14 13 20c-2 4-8 3-10 0")
        + element("path", d="M-28 30C-31-4-20-8 0-8S31-4 28 30c-1 6-6 8-28 8s-27-2-28-8z")
        + element("ellipse", cy=-21, rx=27, ry=24)
    )
    return (
        element("ellipse", cy=43, rx=29, ry=6, fill=INK, fill_opacity=0.2)
        + element("g", coat, fill=PALETTE[color]["fill"], **_inked())
        + _face(look, awake)
        + _badge(color, "translate(0 20) scale(1.3)")
    )


def _face(look: int, awake: bool = True) -> str:
    if awake:
        features = "".join(element("ellipse", cx=cx, cy=-2.5, rx=3, ry=4, fill=INK) for cx in (-8, 8))
        features += element("path", d="M-5 5.5q5 5.5 10 0", fill="none", **_inked(2.5))
    else:
        features = element("path", d="M-12-2q4 4 8 0M4-2q4 4 8 0M-2 8h4", fill="none", **_inked(2.5))
    skin = element("ellipse", rx=19, ry=14.5, fill=SKINS[look % len(SKINS)])
    return element("g", skin + features, transform="translate(0 -18)")


def car_length(seats: int) -> int:
    return seats * SEAT + 46


def car(color: str, seats: int, aboard: int = 0) -> str:
    """Facing right, with its nose at x = 0 and its wheels on y = 0."""
    fill, tail = PALETTE[color]["fill"], -car_length(seats)
    body = f"M{tail + 8}-10q-8 0-8-8V-66q0-15 15-15H-42q12 0 16 12l8 25q18 3 18 17v9q0 8-8 8z"
    wheel = {"cy": -11, "r": 8, "fill": "#dfe3ee", "stroke": INK, "stroke_width": 8}
    return (
        element("ellipse", cx=tail // 2, rx=-tail // 2, ry=4, fill="#000", fill_opacity=0.2)
        + element("path", d=body, fill=fill, **_inked())
        + element("rect", x=-10, y=-32, width=9, height=8, rx=3, fill="#fff7c2", **_inked(1.5))
        + "".join(_window(seat, fill if seat < aboard else None) for seat in range(seats))
        + _badge(color, f"translate({tail // 2} -26) scale(1.15)")
        + "".join(element("circle", cx=cx, **wheel) for cx in (tail + 22, -24))
    )


def _window(seat: int, hood: str | None) -> str:
    marks = element("rect", x=-17, y=-16, width=34, height=31, rx=7, fill="#e6f6ff", **_inked(2))
    if hood:
        head = element("ellipse", rx=27, ry=25, fill=hood, **_inked())
        head += element("g", _face(seat), transform="translate(0 20)")
        marks += element("g", head, transform="translate(0 1) scale(.52)")
    return element("g", marks, transform=f"translate({-34 - SEAT * seat - SEAT // 2} -58)")
