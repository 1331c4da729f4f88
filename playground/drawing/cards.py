"""`pg.cards`: piles of cards, each drawn as a row under its name."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from playground.core.errors import quoted
from playground.drawing.board import BY_INITIAL, COLORS, LETTERING, WHITE, offering
from playground.drawing.pictures import Picture, escaped, framed
from playground.drawing.svg import INK, LETTER

WIDTH, HEIGHT, GAP, HEADING, RIM = 56, 78, 8, 26, 14
IN_A_ROW, FEWEST_PLACES, MOST_CARDS = 13, 5, 500
FACE_DOWN = ("?", "")
SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
RED = COLORS["red"][0]
BACK = (
    '<rect x="-23" y="-34" width="46" height="68" rx="5" fill="#33477a"/>'
    '<path d="M0-22 14 0 0 22-14 0Z" fill="none" stroke="#8db0ff" stroke-width="2.5"/>'
    "<title>Face down</title>"
)


def cards(piles: Mapping[Any, object], move: Callable[[Any, Any], object] | None = None) -> Picture:
    """A picture of named piles of cards. A click on a card plays `move(pile, card)`, if that is legal.

    A pile is a list of cards, or one card. A card is anything that can be written, and "?" lies face down.
    """
    if not isinstance(piles, Mapping) or not piles:
        raise ValueError(f'Cards are piles by name, such as {{"Your hand": [3, 7]}}, not {quoted(piles)}.')
    if move is not None and not callable(move):
        raise ValueError(
            f'move is a function, as in lambda pile, card: f"play {{card}}", not {quoted(move)}.'
        )
    rows = {name: _cards_in(pile) for name, pile in piles.items()}
    if (count := sum(map(len, rows.values()))) > MOST_CARDS:
        raise ValueError(f"Up to {MOST_CARDS} cards can be drawn, not {count:,}.")
    places = max(FEWEST_PLACES, min(IN_A_ROW, max(map(len, rows.values()))))
    width = places * (WIDTH + GAP) - GAP
    shapes, top = "", RIM
    for name, pile in rows.items():
        size = min(16, width / (LETTER * len(str(name)) or 1))
        shapes += f'<text x="{RIM}" y="{top + 15}" text-anchor="start" font-size="{size:.3g}" fill="{WHITE}">'
        shapes += f"{escaped(name)}</text>"
        for number, card in enumerate(pile or [None]):
            row, col = divmod(number, IN_A_ROW)
            x, y = RIM + WIDTH // 2 + col * (WIDTH + GAP), top + HEADING + HEIGHT // 2 + row * (HEIGHT + GAP)
            shapes += _card(card, move(name, card) if move else None, x, y) if pile else _empty_place(x, y)
        top = y + HEIGHT // 2 + GAP
    width, height = width + 2 * RIM, top - GAP + RIM
    table = f'<rect width="{width}" height="{height}" rx="14" fill="#17593a"/>'
    return framed(width, height, f"{table}<g {LETTERING}>{shapes}</g>")


def _cards_in(pile: Any) -> list[Any]:
    if pile is None:
        return []
    if isinstance(pile, str) or hasattr(pile, "_fields") or not isinstance(pile, Iterable):
        return [pile]
    return sorted(pile, key=_in_order) if isinstance(pile, set | frozenset) else list(pile)


def _in_order(card: object) -> list[str]:
    """So that 9 comes before 10."""
    return [
        part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", " ".join(_words(card)))
    ]


def _words(card: Any) -> list[str]:
    """What is written on a card, a line each. One that cannot write itself shows its parts."""
    if isinstance(card, Enum):
        return _words(card.value if isinstance(card.value, str) else card.name.lower())
    if str(card) == repr(card) and (isinstance(card, tuple) or is_dataclass(card)):
        parts = card if isinstance(card, tuple) else [getattr(card, field.name) for field in fields(card)]
        return [word for part in parts for word in _words(part)]
    spaced = re.sub("([♠♥♦♣])", r" \1 ", "" if card is None else str(card))
    return [SUITS.get(word.lower(), word) for word in spaced.split()]


def _ink(words: list[str]) -> str:
    """Red for hearts and diamonds, or the colour that a card names, as "blue 7" and "B7" do."""
    for word in map(str.lower, words):
        paint = COLORS.get(word) or (BY_INITIAL.get(word[0]) if re.fullmatch(r"[rbg]\d+", word) else None)
        if word in "♥♦" or (paint and paint[1] == WHITE):
            return paint[0] if paint else RED
    return INK


def _card(card: object, move: object, x: int, y: int) -> str:
    words = _words(card)
    text = " ".join(words)
    lines = words if len(words) <= 3 else [*words[:2], "…"]
    largest = 28 if len(lines) == 1 else 22 if len(lines) == 2 else 16
    face = "".join(
        f'<text y="{(row - (len(lines) - 1) / 2) * 1.15 * largest:.3g}" dy=".35em" fill="{_ink(words)}" '
        f'font-size="{min(largest, 72 / len(word)):.3g}">{escaped(word)}</text>'
        for row, word in enumerate(lines)
    )
    drawn = BACK if text in FACE_DOWN else f"{face}<title>{escaped(text)}</title>"
    paper = _outline('fill="#e9edf5"')
    marks = f'data-piece="{escaped(text)}"{offering(move)}'
    return f'<g transform="translate({x} {y})" {marks}>{paper}<g class="piece">{drawn}</g></g>'


def _empty_place(x: int, y: int) -> str:
    dashes = _outline('fill="none" stroke="#fff" stroke-opacity=".4" stroke-dasharray="5 4"')
    return f'<g transform="translate({x} {y})">{dashes}</g>'


def _outline(paint: str) -> str:
    return f'<rect x="{-WIDTH // 2}" y="{-HEIGHT // 2}" width="{WIDTH}" height="{HEIGHT}" rx="8" {paint}/>'
