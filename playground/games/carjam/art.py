"""The characters and cars of pieces.svg, put together for still pictures."""

import json
from pathlib import Path

from playground.core.svg import Drawings

PALETTE = json.loads(Path(__file__).with_name("palette.json").read_text(encoding="utf-8"))
SKINS = ("#ffe2c6", "#f3c69c", "#d9a273", "#b87f55")
SEAT = 40

drawing = Drawings(__file__)


def character(color: str, look: int = 0, awake: bool = True) -> str:
    """Somebody in a hooded coat, 100 units tall around the origin."""
    return drawing("character", **PALETTE[color], face=_face(look, awake))


def _face(look: int, awake: bool = True) -> str:
    return drawing("face", skin=SKINS[look % len(SKINS)], features=drawing("awake" if awake else "dozing"))


def car_length(seats: int) -> int:
    return seats * SEAT + 46


def car(color: str, seats: int, aboard: int = 0) -> str:
    """A car facing right, with its nose at x = 0 and its wheels on y = 0."""
    paint, length = PALETTE[color], car_length(seats)
    windows = ""
    for seat in range(seats):
        passenger = drawing("passenger", **paint, face=_face(seat)) if seat < aboard else ""
        windows += drawing("window", x=-34 - SEAT * seat - SEAT // 2, passenger=passenger)
    return drawing("car", **paint, length=length, half=length // 2, windows=windows)
