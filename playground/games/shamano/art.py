"""The cards and masks of art.js, for still pictures. Both read art.json, and a test compares the rest."""

import json
from pathlib import Path

from playground.core.pictures import escaped
from playground.core.svg import element, line
from playground.games.shamano.cards import DRAW2, REVERSE, ROLES, SKILL, SKIP, WILD, WILD4, YELLOW, Card
from playground.games.shamano.palette import PALETTE, color_of, number_of

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
PAINT = PALETTE["cards"]
BARK, BONE, OCHRE = (PALETTE["table"][name] for name in ("bark", "bone", "ochre"))


def ink_on(color: str | None) -> str:
    return str(BARK if color == YELLOW else BONE)


def symbol(color: str, fill: str, transform: str | None = None) -> str:
    return element("path", d=ART["symbols"][color], fill=fill, fill_rule="evenodd", transform=transform)


def _stroked(d: str, stroke: str, width: float) -> str:
    return line(d, stroke, width, stroke_linecap="round", stroke_linejoin="round")


def _zigzag(x: int, y: int, stroke: str, teeth: int) -> str:
    return _stroked(f"M{x} {y}{'l4-4l4 4' * teeth}", stroke, 1.8)


def _lettering(text: str, x: float, y: float, size: float, fill: str) -> str:
    style = {"font_size": size, "font_weight": 800, "text_anchor": "middle"}
    return element("text", escaped(text), x=x, y=y, fill=fill, **style)


def _blank(fill: str) -> str:
    return element("rect", x=1, y=1, width=68, height=98, rx=8, fill=fill, stroke=BONE, stroke_width=2)


EMBLEMS = {
    SKIP: _stroked("M0-12a12 12 0 1 0 .01 0zM-8 8L8-8", BARK, 4.5),
    REVERSE: _stroked("M-12-5H11l-6-7M12 5H-11l6 7", BARK, 4.5),
    SKILL: element(
        "path", d="M0-18L4-7L14-11L9-1L18 5L6 6L7 17L0 9L-7 17L-6 6L-18 5L-9-1L-14-11L-4-7z", fill=BARK
    ),
    DRAW2: _lettering("+2", 0, 9, 25, BARK),
    WILD4: _lettering("+4", 0, 7, 19, BARK),
    WILD: _stroked("M0 0a2 2 0 0 1 4 0a4.5 4.5 0 0 1-9 0a7 7 0 0 1 14 0", BARK, 2.5),
}


def card_face(card: Card, skill: str | None = None) -> str:
    """70 wide and 100 high."""
    color, rank, on = card.color, card.rank, ink_on(card.color)
    word = skill or (rank.rstrip("24") if rank in EMBLEMS else ROLES[color or ""])
    if color:
        edge = {"stroke": BONE, "stroke_width": 4, "stroke_linejoin": "round"}
        middle = element("path", d="M0-25L24 0L0 25L-24 0z", fill=BONE, **edge)
    else:
        middle = "".join(
            element("path", d="M0 0V-24A24 24 0 0 1 24 0z", fill=fill, transform=f"rotate({90 * quarter})")
            for quarter, fill in enumerate(PAINT.values())
        ) + element("circle", r=15, fill=BONE)
    middle += EMBLEMS.get(rank) or _lettering(rank, 0, 11, 31, BARK)
    return (
        _blank(PAINT.get(color, BARK))
        + _zigzag(7, 94, on, 7)
        + _lettering(ART["corners"].get(rank, rank), 13, 19, 15, on)
        + (symbol(color, on, "translate(12 30) scale(.6)") if color else "")
        + element("g", middle, transform="translate(39 49)")
        + _lettering(word.upper(), 35, 86.5, min(8, 90 / len(word)) if len(word) > 9 else 9.5, on)
    )


def card_back() -> str:
    borders = "".join(_zigzag(7, y, OCHRE, 7) for y in (14, 22, 82, 90))
    return _blank("#6b3d22") + borders + _stroked("M35 31L54 50L35 69L16 50zM35 42l8 8-8 8-8-8z", OCHRE, 2.5)


def mask(shaman: str) -> str:
    """From x = -34 to 34, and from y = -53 to 37."""
    parts = ART["masks"].get(shaman) or _own_mask(shaman)
    edged = {"stroke": BARK, "stroke_width": 2.5, "stroke_linejoin": "round"}
    return (
        element("path", d=parts["crest"], fill=parts["trim"], **edged)
        + "".join(element("circle", cx=cx, cy=8, r=5, fill=OCHRE, **edged) for cx in (-25, 25))
        + element("path", d="M-22-16Q0-28 22-16Q26 18 0 34Q-26 18-22-16z", fill=parts["wood"], **edged)
        + _zigzag(-16, -13, BARK, 4)
        + _stroked(f"{parts['eyes']}{parts['mouth']}M0-2v11", BARK, 2.6)
        + _stroked(parts["paint"], BONE, 2.4)
    )


def _own_mask(shaman: str) -> dict[str, str]:
    """Put together from the name, as in own_mask.js."""
    trim, number = color_of(shaman), number_of(shaman)
    wood = bytes((45 * part + 55 * 255 + 50) // 100 for part in bytes.fromhex(trim.removeprefix("#")))
    parts = {name: choices[number % len(choices)] for name, choices in ART["own"].items()}
    return parts | {"trim": trim, "wood": f"#{wood.hex()}"}
