"""Car Chaos Jam as a still picture."""

import json
from pathlib import Path

from playground.core.words import counted
from playground.drawing.pictures import Picture
from playground.drawing.svg import FAINT, INK, PAPER, Drawings, box, element, fitted, placed, sheet, words
from playground.games.carjam.crowd import EMPTY, JamState, free_cells

# The characters and cars of pieces.svg, put together for still pictures.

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


# A jam as a still picture: the crowd, the waiting spots and the cars.

SIDE, MARGIN, NARROWEST = 64, 34, 420
PLATFORM, ROAD, CAPTION = 92, 100, 34
ENDINGS = {"won": "Won: everybody has left.", "lost": "Lost: every waiting spot is taken."}


def picture_of(jam: JamState, outcome: str | None) -> Picture:
    width = max(NARROWEST, jam.rules.cols * SIDE + 2 * MARGIN)
    platform = MARGIN + jam.rules.rows * SIDE
    road = platform + PLATFORM
    left = (width - jam.rules.cols * SIDE) / 2
    caption = ENDINGS.get(outcome or "") or _counts(jam)
    marks = (
        element("rect", width=width, height=platform, fill="#c4e8b8")
        + placed(_crowd(jam), left, MARGIN)
        + placed(_spots(jam, width, left), 0, platform)
        + placed(_cars(jam, width), 0, road)
        + fitted(caption, width / 2, road + ROAD + CAPTION / 2, INK, 15, width - 20, font_weight=600)
    )
    return sheet(width, road + ROAD + CAPTION, f"Car Chaos Jam. {caption}", marks)


def _counts(jam: JamState) -> str:
    reserve = f" · {len(jam.reserve)} in reserve" if jam.reserve else ""
    spots = f"{len(jam.waiting)} of {jam.rules.slots} spots taken"
    return f"{counted(len(jam.cars), 'car')} to go · {spots}{reserve}"


def _crowd(jam: JamState) -> str:
    """The board's drawing. Those who can leave are awake, on a white tile with an edge."""
    rows, cols, free = jam.rules.rows, jam.rules.cols, set(free_cells(jam.columns))
    marks = [
        box(cols * SIDE / 2, rows * SIDE / 2 + 8, cols * SIDE + 12, rows * SIDE + 28, 14, fill="#e3d2ac")
    ]
    marks += [words(str(row), -18, (row + 0.5) * SIDE, FAINT, 14) for row in range(rows)]
    marks += [words(str(col), (col + 0.5) * SIDE, -18, FAINT, 14) for col in range(cols)]
    for row in range(rows):
        for col in range(cols):
            x, y, awake = (col + 0.5) * SIDE, (row + 0.5) * SIDE, (row, col) in free
            paint = {"fill": PAPER, "stroke": INK, "stroke_width": 2} if awake else {"fill": "#f5ead0"}
            marks.append(box(x, y, SIDE - 4, SIDE - 4, 9, **paint))
            if (color := jam.at((row, col))) != EMPTY:
                marks.append(placed(character(color, row + 3 * col, awake), x, y, SIDE / 108))
    return "".join(marks)


def _spots(jam: JamState, width: float, left: float) -> str:
    slots = jam.rules.slots
    spot = (width - 2 * left) / max(slots, jam.rules.cols, len(jam.waiting))
    marks = element("rect", width=width, height=PLATFORM, fill="#d9deea")
    marks += element("rect", width=width, height=18, fill="#eef0f7")
    for place in range(slots):
        x = left + (place + 0.5) * spot
        marks += box(x, 53, spot - 5, 60, 9, fill=PAPER, stroke="#8590ad", stroke_width=2)
    for place, color in enumerate(jam.waiting):
        marks += placed(character(color, place), left + (place + 0.5) * spot, 53, min(spot / 86, 0.56))
    return marks


def _cars(jam: JamState, width: float) -> str:
    """The first is large, and as many follow as fit."""
    seats = jam.rules.car_capacity
    length, nose = car_length(seats), width - 16.0
    marks = element("rect", width=width, height=ROAD, fill="#8b93a9")
    marks += element("rect", y=-2, width=width, height=5, fill="#ffd34d")
    for place, color in enumerate(jam.cars):
        scale = min(0.5, 80 / length) if place else min(1, 210 / length)
        if nose - length * scale < 0:
            break
        marks += placed(car(color, seats, 0 if place else jam.aboard), nose, ROAD - 8, scale)
        nose -= length * scale + 8
    return marks
