"""Eel as a still picture."""

import json
from pathlib import Path
from typing import Protocol

from playground.core.words import counted
from playground.drawing.pictures import Picture
from playground.drawing.svg import FAINT, INK, PAPER, Drawings, box, element, fitted, placed, sheet, words
from playground.games.eel.lines import BUCKET, EMPTY, HOLE, IMMOVABLE
from playground.games.eel.rules import EelRules

# The pieces of pieces.svg and art.json, for still pictures.

ART = json.loads(Path(__file__).with_name("art.json").read_text(encoding="utf-8"))
NAMES = {HOLE: "Hole", IMMOVABLE: "Immovable", BUCKET: "Bucket"}

drawing = Drawings(__file__)


def piece(kind: str, craft: str) -> str:
    """A piece in a cell of side 100 around the origin."""
    if kind in NAMES:
        return drawing(NAMES[kind], **ART["fills"])
    outline, details, _ = ART["crafts"][craft][kind]
    return drawing("material", outline=outline, details=details, fill=ART["fills"][kind])


# A puzzle as a still picture: the Labour Bar and the board.

BOARD, MARGIN, TOP = 380, 36, 78
BENCHES = {"Furnishing": ("#b07c48", "#f6e9cf"), "Tailoring": ("#5d6fa8", "#f1f0fa")}
"""The frame and the cells, as in board.css."""


class Pictured(Protocol):
    """The puzzle, which cannot be imported here, since it imports its picture."""

    rules: EelRules
    board: str
    lines: int
    moves: int
    turn: int

    @property
    def score(self) -> float: ...
    @property
    def outcome(self) -> str | None: ...


def picture_of(puzzle: Pictured, craft: str = "Furnishing") -> Picture:
    width, caption = BOARD + 2 * MARGIN, _caption(puzzle)
    marks = (
        _labour_bar(puzzle)
        + placed(_board(puzzle, craft), MARGIN, TOP)
        + fitted(caption, width / 2, TOP + BOARD + 27, INK, 15, width - 20, font_weight=600)
    )
    return sheet(width, TOP + BOARD + 46, f"Eel. {caption}", marks)


def _caption(puzzle: Pictured) -> str:
    parts = [counted(puzzle.moves, "move"), f"score {puzzle.score:g}"]
    if puzzle.outcome:
        parts.append(f"the round is {puzzle.outcome}")
    elif puzzle.rules.players > 1:
        parts.append("Columns to move" if puzzle.turn else "Rows to move")
    return " · ".join(parts)


def _labour_bar(puzzle: Pictured) -> str:
    goal, length = puzzle.rules.lines_to_finish, BOARD - 124
    bar = {"x": MARGIN + BOARD - length, "y": 15, "height": 18, "rx": 4}
    return (
        words(
            f"{puzzle.lines} of {counted(goal, 'line')}",
            MARGIN,
            24,
            INK,
            15,
            text_anchor="start",
            font_weight=700,
        )
        + element("rect", width=length, fill=PAPER, stroke=FAINT, **bar)
        + element("rect", width=length * min(1, puzzle.lines / goal), fill="#1d8a45", **bar)
    )


def _board(puzzle: Pictured, craft: str) -> str:
    size, (wood, cloth) = puzzle.rules.size, BENCHES[craft]
    side = BOARD / size
    marks = [box(BOARD / 2, BOARD / 2, BOARD + 10, BOARD + 10, 12, fill=wood)]
    for index in range(size):
        middle = (index + 0.5) * side
        marks += [words(str(index), -18, middle, FAINT, 14), words(str(index), middle, -18, FAINT, 14)]
    for cell, kind in enumerate(puzzle.board):
        x, y = (cell % size + 0.5) * side, (cell // size + 0.5) * side
        marks.append(box(x, y, side - 3, side - 3, side / 9, fill=cloth))
        if kind != EMPTY:
            marks.append(placed(piece(kind, craft), x, y, side / 104))
    return "".join(marks)
