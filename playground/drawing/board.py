"""`pg.board`: rows of cells, drawn as a board with pieces on it."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence

from playground.core.errors import quoted
from playground.drawing.pictures import Picture, escaped, framed
from playground.drawing.svg import FAINT, INK

CELL, RIM = 64, 6
MOST_CELLS = 10_000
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


def board(rows: Iterable[Iterable[object]], move: Callable[[int, int], object] | None = None) -> Picture:
    """A picture of a grid, its first row on top. A click on a cell plays `move(row, col)`, if that is legal.

    A cell holds a string, a number or None, and several cells may give one move.
    """
    cells = _cells_of(rows)
    if move is not None and not callable(move):
        raise ValueError(f'move is a function, as in lambda row, col: f"put {{col}}", not {quoted(move)}.')
    width, height = CELL * max(map(len, cells)) + 2 * RIM, CELL * len(cells) + 2 * RIM
    has_letters = any(_text_of(content).isalpha() for contents in cells for content in contents)
    shapes = "".join(
        _cell(row, col, content, move(row, col) if move else None, has_letters)
        for row, contents in enumerate(cells)
        for col, content in enumerate(contents)
    )
    frame = f'<rect width="{width}" height="{height}" rx="14" fill="#33477a"/>'
    lettering = 'font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle"'
    return framed(width, height, f"{frame}<g {lettering}>{shapes}</g>")


def changed_cells(before: str, after: str) -> list[int]:
    """The places, in reading order, at which two boards' SVG hold different pieces."""
    old, new = (re.findall(r'<g [^<>]*\bdata-piece="([^"]*)"', svg) for svg in (before, after))
    return [place for place, piece in enumerate(new) if len(old) == len(new) and piece != old[place]]


def _cells_of(rows: Iterable[Iterable[object]]) -> list[list[object]]:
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
    text = "" if content is None else f"{content:g}" if isinstance(content, float) else str(content).strip()
    return "" if text in EMPTY else text


def _cell(row: int, col: int, content: object, move: object, has_letters: bool) -> str:
    text = _text_of(content)
    centre = f"translate({RIM + CELL * col + CELL // 2} {RIM + CELL * row + CELL // 2})"
    offer = "" if move is None else f' data-move="{escaped(move)}"'
    square = '<rect x="-30" y="-30" width="60" height="60" rx="9" fill="#dde3f1"/>'
    piece = f'<g class="piece">{_piece(text, has_letters)}</g>' if text else ""
    return f'<g transform="{centre}" data-piece="{escaped(text)}"{offer}>{square}{piece}</g>'


def _piece(text: str, has_letters: bool) -> str:
    """The drawing of one cell.

    Where letters are the pieces, numbers are only written on the board, so that the pieces stand out.
    """
    name = text.lower()
    if name in ("x", "o"):
        return (CROSS if name == "x" else NOUGHT) + f"<title>{text}</title>"
    if name in COLORS:
        return _disc(text[0].upper(), *COLORS[name]) + f"<title>{text}</title>"
    if text.removeprefix("-").replace(".", "").isdecimal():
        if has_letters:
            return _label(text, FAINT, size=min(24, 72 / len(text)))
        return (_disc if len(text) <= 2 else _tile)(text, *_paint_of(text))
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


def _tile(text: str, fill: str, ink: str) -> str:
    tile = f'<rect x="-26" y="-26" width="52" height="52" rx="7" fill="{fill}"/>'
    return tile + _label(text, ink, size=min(28, 72 / len(text)))


def _label(text: str, ink: str, size: float) -> str:
    return f'<text dy=".35em" font-size="{size:.3g}" fill="{ink}">{escaped(text)}</text>'
