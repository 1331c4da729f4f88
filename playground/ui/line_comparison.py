"""The ends of two lines side by side, and what differs between them."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playground.ai.review.review import reviewer_of
from playground.ai.review.reviewer import Reviewer
from playground.ai.review.words import capital
from playground.core import values
from playground.core.ending import ending_of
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
    differences = list(_differences(game, ends, seat)) if visible else []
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


def _differences(game: Game, ends: list[Position], seat: int | None) -> Iterator[list[str]]:
    """A row for each fact that differs."""
    reviewer = reviewer_of(game)
    return _parts_that_differ("", *(_facts(reviewer, end, seat) for end in ends))


def _facts(reviewer: Reviewer, end: Position, viewer: int | None) -> dict[str, Any]:
    """In the game's words if its reviewer has them, or else by the names in its state."""
    state = end.state() if viewer is None else end.seen_by(viewer)
    facts = reviewer.describe(state)
    if end.seats == 1:
        return state if facts is None else facts
    if facts is None:
        facts = {key: value for key, value in state.items() if key not in ("turn", "winner")}
    winners = ending_of(end).winners if end.over else ()
    return {
        "To move": "nobody" if end.over else reviewer.name_seat(end, end.turn),
        "Winner": ", ".join(reviewer.name_seat(end, seat) for seat in winners) or "nobody",
    } | facts


def _parts_that_differ(name: str, one: Any, other: Any) -> Iterator[list[str]]:
    """Players and a board's rows are taken one by one."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _parts_that_differ(f"{name} {key}", one.get(key), other.get(key))
    elif _is_table(one) and _is_table(other) and len(one) == len(other):
        for number, pair in enumerate(zip(one, other, strict=True)):
            yield from _parts_that_differ(f"{name} {number}", *pair)
    else:
        yield [capital(name.strip().replace("_", " ")), _written(one), _written(other)]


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
    elif isinstance(value, bool):
        text = "yes" if value else "no"
    elif isinstance(value, float):
        text = values.shown(value)
    else:
        text = "" if value is None else str(value)
    return (text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…") or "none"
