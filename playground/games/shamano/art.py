"""The cards and masks of pieces.svg and art.json, put together for still pictures."""

import json
from functools import partial
from pathlib import Path

from playground.core.pictures import escaped
from playground.core.svg import Drawings, element
from playground.games.shamano.cards import ROLES, YELLOW, Card
from playground.games.shamano.palette import PALETTE, color_of, number_of

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
PAINT = PALETTE["cards"]
BARK, BONE, OCHRE = (PALETTE["table"][name] for name in ("bark", "bone", "ochre"))

drawing = partial(Drawings(__file__), **PALETTE["table"], **PAINT)


def ink_on(color: str | None) -> str:
    return str(BARK if color == YELLOW else BONE)


def symbol(color: str, fill: str, transform: str | None = None) -> str:
    return element("path", d=ART["symbols"][color], fill=fill, fill_rule="evenodd", transform=transform)


def card_face(card: Card, skill: str | None = None) -> str:
    """A card's face, 70 wide and 100 high."""
    color, rank, on = card.color, card.rank, ink_on(card.color)
    word = skill or (rank.rstrip("24") if rank in ART["corners"] else ROLES[color or ""])
    emblem = drawing(rank if rank in ART["corners"] else "number", rank=rank)
    return drawing(
        "face",
        paint=PAINT.get(color, BARK),
        on=on,
        corner=ART["corners"].get(rank, rank),
        symbol=drawing("role", outline=ART["symbols"][color], on=on) if color else "",
        middle=drawing("diamond" if color else "wheel") + emblem,
        word=escaped(word.upper()),
        size=min(8, 90 / len(word)) if len(word) > 9 else 9.5,
    )


def card_back() -> str:
    return drawing("back")


def mask(shaman: str) -> str:
    """A shaman's mask, from x = -34 to 34 and from y = -53 to 37."""
    return drawing("mask", **ART["masks"].get(shaman) or _own_mask(shaman))


def _own_mask(shaman: str) -> dict[str, str]:
    """Put together from the name, as in own_mask.js."""
    trim, number = color_of(shaman), number_of(shaman)
    wood = bytes((45 * part + 55 * 255 + 50) // 100 for part in bytes.fromhex(trim.removeprefix("#")))
    parts = {name: choices[number % len(choices)] for name, choices in ART["own"].items()}
    return parts | {"trim": trim, "wood": f"#{wood.hex()}"}
