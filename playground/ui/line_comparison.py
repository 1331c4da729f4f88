"""The ends of two lines side by side, and what differs between them."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playground.core import values
from playground.core.game import Game
from playground.core.pictures import svg_of, text_of, text_picture
from playground.core.position import Position
from playground.ui.board import Board
from playground.ui.line_list import ending, told

MOST_ENTRIES = 200
MOST_DIFFERENCES = 60
LONGEST_VALUE = 120
TEXT_WIDTH = 48
NOT_SHOWN = "The positions are not shown, since no seat’s cards are on screen."


def compared(game: Game, board: Board, lines: tuple[int, int]) -> dict[str, Any]:
    """It shows what `board` does of a game with secrets, and no more."""
    paths = [game.tree.ends[line].path() for line in lines]
    shared = sum(one is other for one, other in zip(*paths, strict=False))
    ends = [path[-1].frame.position for path in paths]
    seat, visible = _viewpoint(board, ends)
    states = [end.state() if seat is None else end.seen_by(seat) for end in ends] if visible else [{}, {}]
    differences = list(_differences("", *states))
    return {
        "shared": shared - 1,
        "sides": [
            {
                "line": line,
                "ending": ending(game, path[-1]),
                "picture": _drawn(board, end, seat) if visible else None,
                "entries": [[told(node), node.frame.entry] for node in path[shared:][:MOST_ENTRIES]],
                "more": max(len(path) - shared - MOST_ENTRIES, 0),
            }
            for line, path, end in zip(lines, paths, ends, strict=True)
        ],
        "rules": [
            [rule.label, *shown]
            for name, rule in game.Rules.declared().items()
            if len(set(shown := [values.shown(getattr(end.rules, name)) for end in ends])) > 1
        ],
        "position": differences[:MOST_DIFFERENCES],
        "more": max(len(differences) - MOST_DIFFERENCES, 0),
        "note": "" if visible else NOT_SHOWN,
    }


def _viewpoint(board: Board, ends: list[Position]) -> tuple[int | None, bool]:
    """The seat to look from, or None to see all; and whether anything may be seen."""
    if board.shows_all():
        return None, True
    seat = board.viewer()
    return seat, seat is not None and all(seat < end.seats for end in ends)


def _drawn(board: Board, position: Position, seat: int | None) -> str:
    with suppress(ValueError):  # the board reports a picture's faults
        if svg := board.revealed(position) if seat is None else svg_of(position, seat):
            return svg
    lines = text_of(position, seat).splitlines()
    return text_picture("\n".join(textwrap.fill(line, TEXT_WIDTH, max_lines=3) for line in lines)).svg


def _differences(name: str, one: Any, other: Any) -> Iterator[list[str]]:
    """A row for each part of two states that differs. Players and a board's rows are taken one by one."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _differences(f"{name} {key}", one.get(key), other.get(key))
    elif _is_table(one) and _is_table(other) and len(one) == len(other):
        for number, pair in enumerate(zip(one, other, strict=True)):
            yield from _differences(f"{name} {number}", *pair)
    else:
        yield [name.strip().replace("_", " "), _written(one), _written(other)]


def _is_table(value: Any) -> bool:
    """A list of records, or the rows of a board, which are all of one length."""
    if not isinstance(value, list | tuple):
        return False
    rows = all(isinstance(row, str | list) and len(row) == len(value[0]) > 2 for row in value)
    return all(isinstance(item, dict) for item in value) or rows


def _written(value: Any) -> str:
    if isinstance(value, list | tuple):
        alike = len(value) > 1 and all(item == value[0] for item in value)  # as face-down cards are
        text = f"{len(value)} × {value[0]}" if alike else " ".join(map(str, value))
    elif isinstance(value, float):
        text = values.shown(value)
    else:
        text = "" if value is None else str(value)
    return (text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…") or "none"
