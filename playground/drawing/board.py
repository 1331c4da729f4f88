"""`pg.board`: rows of cells, drawn as a board with pieces on it."""

import math
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.moves import Spellings, plain_move
from playground.drawing.pictures import Picture, escaped, framed
from playground.drawing.svg import INK

CELL, RIM, LABELS = 64, 6, 22
MOST_CELLS = 10_000
MOST_CELLS_TO_MOVE_ON = 400
"""`from_to` is asked about every piece and every cell."""
LETTERING = 'font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle"'
LIGHT_SQUARE, DARK_SQUARE = "#dde3f1", "#b3bfdc"
LOWEST, HIGHEST = (247, 250, 255), (84, 150, 240)
"""The ends of the scale for numbers. Ink can be read on all of it."""
NUMBER = re.compile(r"[-+]?\d*\.?\d+(e[-+]\d+)?", re.ASCII)
EMPTY = {"", ".", "·", "_", "-"}

WHITE = "#fff"
COLORS = {
    "red": ("#d63030", WHITE),
    "yellow": ("#ffc933", INK),
    "blue": ("#2557d6", WHITE),
    "green": ("#1c8148", WHITE),
    "purple": ("#8445c9", WHITE),
    "orange": ("#ff9442", INK),
    "pink": ("#ffa3cd", INK),
    "cyan": ("#63d6e3", INK),
    "black": ("#22262f", WHITE),
    "white": (WHITE, INK),
}
"""A fill, and the ink that can be read on it."""
BY_INITIAL = {name[0]: COLORS[name] for name in ("red", "yellow", "blue", "green", "purple", "white")}
BRIGHT = [paint for name, paint in COLORS.items() if name not in ("black", "white")]

CROSS = '<path d="M-16-16 16 16M16-16-16 16" stroke="#d63030" stroke-width="8" stroke-linecap="round"/>'
NOUGHT = '<circle r="17" fill="none" stroke="#2557d6" stroke-width="7.5"/>'
WALL = '<rect x="-30" y="-30" width="60" height="60" rx="9" fill="#22262f"/><title>wall</title>'


Cell = tuple[int, int]
FromTo = Callable[[Cell, Cell], object]


@dataclass(frozen=True, repr=False)
class BoardPicture(Picture):
    """A board whose pieces can be picked up."""

    from_to: FromTo
    pieces: tuple[Cell, ...]
    cells: tuple[Cell, ...]

    def routes(self, moves: Iterable[str]) -> list[tuple[str, str, str]]:
        """For each of these moves that a piece makes: where it is picked up and put down, and the move."""
        legal = Spellings(moves)
        try:
            named = ((a, b, self.from_to(a, b)) for a in self.pieces for b in self.cells if a != b)
            found = [(a, b, move) for a, b, name in named if name is not None and (move := legal.get(name))]
        except FAULTS as error:
            raise Fault(raised(error, "from_to")) from error
        return [(_place(*source), _place(*target), move) for source, target, move in found]


def board(
    rows: Iterable[Iterable[object]],
    move: Callable[[int, int], object] | None = None,
    *,
    from_to: FromTo | None = None,
    coordinates: bool | tuple[Iterable[object], Iterable[object]] = False,
) -> Picture:
    """A picture of a grid, its first row on top. A cell holds a string, a number or None.

    A click on a cell plays `move(row, col)`, if that is legal. With `from_to`, a piece is picked up at one
    (row, col) and put down at another, which plays `from_to(source, target)`. `coordinates` numbers the rows
    and columns, or names them: `("87654321", "abcdefgh")`.
    """
    cells = _cells_of(rows)
    if move is not None and not callable(move):
        raise ValueError(f'move is a function, as in lambda row, col: f"put {{col}}", not {quoted(move)}.')
    if from_to is not None and not callable(from_to):
        raise ValueError(f"from_to is a function of two (row, col) cells, not {quoted(from_to)}.")
    texts = {
        (row, col): _text_of(each) for row, contents in enumerate(cells) for col, each in enumerate(contents)
    }
    if from_to and len(texts) > MOST_CELLS_TO_MOVE_ON:
        raise ValueError(
            f"With from_to, a board can have up to {MOST_CELLS_TO_MOVE_ON} cells, not {len(texts):,}."
        )
    shades = _shades(list(texts.values()))
    shapes = "".join(
        _cell(
            row,
            col,
            text,
            move(row, col) if move else None,
            shades,
            dark=bool(from_to) and (row + col) % 2 == 1,
        )
        for (row, col), text in texts.items()
    )
    columns, margin = max(map(len, cells)), LABELS if coordinates else 0
    if coordinates:
        shapes = (
            f'<g transform="translate({margin} 0)">{shapes}{_labels(coordinates, len(cells), columns)}</g>'
        )
    width, height = CELL * columns + 2 * RIM + margin, CELL * len(cells) + 2 * RIM + margin
    frame = f'<rect width="{width}" height="{height}" rx="14" fill="#33477a"/>'
    picture = framed(width, height, f"{frame}<g {LETTERING}>{shapes}</g>")
    if not from_to:
        return picture
    return BoardPicture(
        picture.svg, from_to, tuple(cell for cell, text in texts.items() if text), tuple(texts)
    )


def _place(row: int, col: int) -> str:
    return f"{row} {col}"


def _labels(coordinates: Any, rows: int, columns: int) -> str:
    """The rows' names down the left, and the columns' along the bottom."""
    try:
        down, across = map(list, (range(rows), range(columns)) if coordinates is True else coordinates)
    except (TypeError, ValueError):
        down = across = []
    if (len(down), len(across)) != (rows, columns):
        raise ValueError(
            f"coordinates is True, or names for the {rows} rows and for the {columns} columns, such as "
            f'("321", "abc"). It was {quoted(coordinates)}.'
        )
    middle, beside = RIM + CELL // 2, (RIM - LABELS) // 2
    places = [(beside, middle + CELL * n) for n in range(rows)]
    places += [(middle + CELL * n, CELL * rows + RIM + LABELS // 2 + 2) for n in range(columns)]
    return "".join(
        f'<g transform="translate({x} {y})">{_label(name, WHITE, min(17, 36 / (len(name) or 1)))}</g>'
        for (x, y), name in zip(places, map(str, down + across), strict=True)
    )


def changed_cells(before: str, after: str) -> list[int]:
    """The places, in reading order, at which two boards' SVG hold different pieces."""
    old, new = (re.findall(r'<g [^<>]*\bdata-piece="([^"]*)"', svg) for svg in (before, after))
    return [place for place, piece in enumerate(new) if len(old) == len(new) and piece != old[place]]


def _cells_of(rows: Iterable[Iterable[object]]) -> list[list[object]]:
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "biuf" and np.all(rows == np.trunc(rows * 1.0)):
        # An array of pieces has no other way to leave a cell empty.
        rows = np.where(rows == 0, None, (rows * 1).astype(object)).tolist()  # type: ignore[call-overload]
    try:
        cells = [list(row) for row in (_rows_in(rows) if isinstance(rows, str) else rows)]
    except TypeError:
        cells = []
    if not any(cells) or isinstance(rows, Mapping):
        raise ValueError(f'A board is a list of rows, such as [["X", None], ["O", "X"]], not {quoted(rows)}.')
    if (count := sum(map(len, cells))) > MOST_CELLS:
        raise ValueError(f"A board can have up to {MOST_CELLS:,} cells, not {count:,}.")
    return cells


def _rows_in(text: str) -> Sequence[Sequence[str]]:
    """A word is a row of letters, unless there are lines of several words."""
    lines = [line.split() for line in text.strip().splitlines()]
    return lines if len(lines) > 1 and all(len(words) > 1 for words in lines) else text.split()


def _text_of(content: object) -> str:
    if isinstance(content, Enum):
        content = content.value if isinstance(content.value, str) else content.name.lower()
    if isinstance(content, float | np.floating):
        number = float(content)
        return f"{number:zg}" if number.is_integer() or abs(number) >= 1000 else f"{number:z.3g}"
    text = "" if content is None else str(content).strip()
    return "" if text in EMPTY else text


def _shades(texts: list[str]) -> dict[str, str]:
    """A colour for each number that is no piece, on one scale from the lowest to the highest.

    Numbers are pieces if they are all whole, and no cell holds a letter.
    """
    numbers = {text: float(text) for text in texts if NUMBER.fullmatch(text) and math.isfinite(float(text))}
    if all(number.is_integer() for number in numbers.values()) and not any(map(str.isalpha, texts)):
        return {}
    low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)
    return {text: shade((number - low) / (high - low or 1)) for text, number in numbers.items()}


def shade(share: float) -> str:
    """The colour that lies this far along the scale for numbers."""
    return "#" + "".join(f"{round(a + share * (b - a)):02x}" for a, b in zip(LOWEST, HIGHEST, strict=True))


def _cell(row: int, col: int, text: str, move: object, shades: Mapping[str, str], dark: bool) -> str:
    centre = f"translate({RIM + CELL * col + CELL // 2} {RIM + CELL * row + CELL // 2})"
    fill = DARK_SQUARE if dark else LIGHT_SQUARE
    square = f'<rect x="-30" y="-30" width="60" height="60" rx="9" fill="{fill}"/>'
    drawn = _tile(text, shades[text], INK, largest=24) if text in shades else _piece(text) if text else ""
    piece = f'<g class="piece">{drawn}</g>' if text else ""
    marks = f'data-piece="{escaped(text)}"{offering(move)} data-cell="{_place(row, col)}"'
    return f'<g transform="{centre}" {marks}>{square}{piece}</g>'


def offering(move: object) -> str:
    """The attribute that makes an element play a move, if there is one."""
    return "" if move is None else f' data-move="{escaped(plain_move(move))}"'


def _piece(text: str) -> str:
    name = text.lower()
    if name in ("x", "o"):
        return (CROSS if name == "x" else NOUGHT) + f"<title>{text}</title>"
    if text == "#":
        return WALL
    if name in COLORS:
        return _disc(text[0].upper(), *COLORS[name]) + f"<title>{text}</title>"
    if NUMBER.fullmatch(text):
        paint = COLORS["black"] if text.startswith("-") else _paint_of(text)
        return (_disc if len(text) <= 2 else _tile)(text, *paint)
    if len(text) == 1 and text.isalpha():
        return _disc(text, *BY_INITIAL.get(name, BRIGHT[ord(text) % len(BRIGHT)]))
    if len(text) <= 2 and not any(map(str.isalnum, text)):  # a chess piece or an emoji is its own picture
        return _label(text, INK, size=40)
    return _tile(text, *_paint_of(text))


def _paint_of(text: str) -> tuple[str, str]:
    """A piece's colour.

    Small numbers differ, as do powers of two. Text goes by its first word, so a score keeps its colour.
    """
    if text.isdecimal() and len(text) < 10:
        number = int(text)
        return BRIGHT[(number if number < len(BRIGHT) else number.bit_length() + 1) % len(BRIGHT)]
    return BRIGHT[zlib.crc32(escaped(text.split()[0]).encode()) % len(BRIGHT)]


def _disc(letter: str, fill: str, ink: str) -> str:
    disc = f'<circle r="25" fill="{fill}" stroke="{INK}" stroke-opacity=".45" stroke-width="2"/>'
    groove = f'<circle r="19" fill="none" stroke="{ink}" stroke-opacity=".3" stroke-width="1.5"/>'
    return disc + groove + _label(letter, ink, size=22)


def _tile(text: str, fill: str, ink: str, largest: float = 28) -> str:
    tile = f'<rect x="-26" y="-26" width="52" height="52" rx="7" fill="{fill}"/>'
    return tile + _label(text, ink, size=min(largest, 72 / len(text)))


def _label(text: str, ink: str, size: float) -> str:
    return f'<text dy=".35em" font-size="{size:.3g}" fill="{ink}">{escaped(text)}</text>'
