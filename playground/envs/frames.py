"""Positions as frames of video. Every tile carries its letters, so colour is not the only cue."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from playground.games.carjam.picture import PALETTE

WIDTH, HEIGHT = 800, 512
"""Multiples of 16, as video encoders want."""
MARGIN = 16
SMALLEST_TILE = 16

PAPER, INK, FAINT = "#ffffff", "#22262e", "#e6e9ef"


class Tile(NamedTuple):
    text: str = ""
    color: str | None = None
    """A letter of the palette. Without one, the tile is faint."""


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def pixels(self) -> NDArray[np.uint8]:
        return np.array(self._image)

    def write(self, text: str, x: int, y: int, size: int = 18) -> None:
        self._pen.text((x, y), text, INK, _font(size))

    def board(self, rows: Sequence[Sequence[Tile]]) -> None:
        """Draw the board in the square on the left, with the numbers that moves use."""
        corner = MARGIN + 20
        size = (HEIGHT - corner - MARGIN) // max(len(rows), len(rows[0]))
        for col in range(len(rows[0])):
            self._pen.text((corner + (col + 0.5) * size, MARGIN + 6), str(col), INK, _font(16), "mm")
        for row, tiles in enumerate(rows):
            self._pen.text((MARGIN + 6, corner + (row + 0.5) * size), str(row), INK, _font(16), "mm")
            for col, tile in enumerate(tiles):
                self._tile(tile, corner + col * size, corner + row * size, size, size)

    def queue(self, tiles: Sequence[Tile], x: int, y: int, height: int, aspect: float = 1) -> None:
        """Draw tiles in reading order, up to the right margin, and as large as fits.

        Any left over are counted.
        """
        for size in range(min(height, 40), SMALLEST_TILE - 1, -1):
            width = int(size * aspect)
            across = (WIDTH - MARGIN - x) // width
            if (places := across * (height // size)) >= len(tiles):
                break
        shown = tiles if len(tiles) <= places else tiles[: places - 3]
        for number, tile in enumerate(shown):
            row, col = divmod(number, across)
            self._tile(tile, x + col * width, y + row * size, width, size)
        if more := len(tiles) - len(shown):
            self.write(f"+{more}", x + (across - 3) * width, y + (height // size - 1) * size, 14)

    def _tile(self, tile: Tile, x: int, y: int, width: int, height: int) -> None:
        colors = PALETTE[tile.color] if tile.color else {"fill": FAINT, "ink": INK}
        self._pen.rounded_rectangle((x, y, x + width - 3, y + height - 3), height // 7, colors["fill"])
        size = min(0.65 * height, 1.45 * width / max(len(tile.text), 1))
        middle = x + width / 2 - 1, y + height / 2 - 1
        self._pen.text(middle, tile.text, colors["ink"], _font(int(size)), "mm")


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)
