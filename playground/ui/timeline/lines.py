"""A game's lines on screen: listed, compared and deleted."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import param

from playground.ai.review.review import reviewer_of
from playground.ai.review.reviewer import Reviewer
from playground.ai.review.words import capital
from playground.core import values
from playground.core.checks import whole_number
from playground.core.ending import ending_of, has_won
from playground.core.game import Game
from playground.core.history.lines import Branch, LineNode, WhatIf
from playground.core.position import Position
from playground.core.state import frozen
from playground.core.words import counted
from playground.drawing.pictures import svg_of, text_of, text_picture
from playground.ui.board import Board
from playground.ui.wording import Told, by_label, told

# A game's lines as the timeline shows them: under its track, and in a list.

UNDER_THE_TRACK = 2
MOST_LISTED = 50


def nearby_branches(game: Game, board: Board) -> list[dict[str, Any]]:
    """Where the latest lines leave the entries on the track."""
    tree, length = game.tree, len(game.timeline.frames) - 1
    if tree.entries == length:
        return []
    track = set(tree.path[: length + 1])
    nearby: list[dict[str, Any]] = []
    for end in reversed(tree.ends):
        if end not in track:
            first = next(node for node in end.path() if node not in track)
            nearby.insert(
                0,
                {
                    "line": end.line,
                    "fork": first.depth - 1,
                    "length": end.depth,
                    "words": str(_told(first, board)),
                },
            )
        if len(nearby) == UNDER_THE_TRACK:
            break
    return nearby


def listed_lines(game: Game, board: Board) -> list[dict[str, Any]]:
    """The latest ones and the present one, each with where it leaves the lines before it."""
    tree = game.tree
    branches = tree.branches(0)
    return [
        {
            "line": line,
            "fork": branches[line].fork.depth,
            "length": tree.ends[line].depth,
            "start": _start(branches[line], board),
            "ending": ending(game, tree.ends[line]),
        }
        for line in sorted({tree.present, *range(len(branches))[-MOST_LISTED:]})
    ]


def _start(branch: Branch, board: Board) -> str:
    if not branch.nodes:
        return "Nothing played yet"
    if branch.source is None:
        return f"From the start: {_told(branch.nodes[0], board)}"
    return f"Leaves line {branch.source} after entry {branch.fork.depth}: {_told(branch.nodes[0], board)}"


def _told(node: LineNode, board: Board) -> Told:
    assert node.parent
    return told(node.parent.frame, node.frame, board.may_see)


def ending(game: Game, end: LineNode) -> str:
    """How a line ends, for the people who play, or else for the first seat."""
    position, moves = end.frame.position, counted(end.frame.moves, "move")
    if not position.over:
        return f"Open after {moves}"
    people = [seat for seat in game.human_seats if seat < position.seats]
    if position.seats > 1 and len(people) != 1:
        return f"Over after {moves}"
    return f"Won in {moves}" if has_won(position, people) else f"Not won, after {moves}"


# The ends of two lines side by side, and what differs between them.

MOST_ENTRIES = 200
MOST_DIFFERENCES = 60
LONGEST_VALUE = 120
TEXT_WIDTH = 48
NOT_SHOWN = "The positions are not shown, since no seat’s cards are on screen."


def compared(game: Game, board: Board, lines: tuple[int, int]) -> dict[str, Any]:
    """Two lines side by side. It shows what `board` does of a game with secrets, and no more."""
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
                "entries": [
                    [str(each := _told(node, board)), each.notation and node.frame.entry]
                    for node in path[shared:][:MOST_ENTRIES]
                ],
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
    """What is true at a line's end: in its reviewer's words, or else by the names in its state."""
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
    """The parts in which two values differ. Players and a board's rows are taken one by one."""
    one, other = (each.tolist() if hasattr(each, "tolist") else each for each in (one, other))
    if frozen(one) == frozen(other):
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
        alike = len(value) > 1 and len(set(map(frozen, value))) == 1  # as face-down cards are
        text = f"{len(value)} × {value[0]}" if alike else " ".join(map(str, value))
    elif isinstance(value, bool):
        text = "yes" if value else "no"
    elif isinstance(value, float):
        text = values.shown(value)
    else:
        text = "" if value is None else str(value)
    return (text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…") or "none"


# The timeline's dialog, to follow, compare and delete lines, and to start one with another rule.

SECRET_REASON = "That move is not legal there."


class LinesDialog:
    """The dialog that lists and compares lines. It exists only while it is open."""

    def __init__(self, game: Game, board: Board) -> None:
        self._game = game
        self._board = board
        self._pair: tuple[int, int] | None = None
        self.said = ""

    def state(self) -> dict[str, Any]:
        game = self._game
        if self._pair and max(self._pair) >= len(game.tree.ends):  # deleted from another dashboard
            self._pair = None
        return {
            "lines": listed_lines(game, self._board),
            "present": game.tree.present,
            "comparison": self._pair and compared(game, self._board, self._pair),
            "rules": [] if game.task else self._rules(),
            "midway": game.timeline.cursor > game.timeline.last_deal() and bool(game.timeline.undone),
            "said": self.said,
            "deleted": game.deleted_lines,
        }

    def _rules(self) -> list[dict[str, Any]]:
        rules = self._game.position.rules
        return [
            {
                "name": name,
                "label": rule.label,
                "value": values.shown(getattr(rules, name)),
                "choices": _choices(rule),
            }
            for name, rule in self._game.Rules.declared().items()
        ]

    def compare(self, one: int, other: int) -> None:
        last = len(self._game.tree.ends) - 1
        self._pair = (whole_number(one, "The line", high=last), whole_number(other, "The line", high=last))
        self.said = ""

    def back(self) -> None:
        self._pair, self.said = None, ""

    def what_if(self, name: str, text: str, here: bool) -> None:
        """Play the same moves under a changed rule, and show the old line and the new one side by side."""
        game = self._game
        rule = game.Rules.rule(name)
        with by_label(rule):
            value = values.read(rule, values.tidy(str(text)))
        old = game.tree.present
        outcome = game.what_if(game.timeline.cursor if here else None, **{name: value})
        self._pair = (old, game.tree.present) if old != game.tree.present else None
        self.said = self._told(outcome)

    def _told(self, outcome: WhatIf) -> str:
        """How far the moves went. The next one, and why it was refused, may tell of a hidden hand."""
        game = self._game
        if outcome.stopped_at is None or self._board.may_see(game.turn):
            return str(outcome)
        reason = "The game is over by then." if game.over else SECRET_REASON
        return str(WhatIf(outcome.played, outcome.moves, "a secret move", reason))


def _choices(rule: Any) -> list[str]:
    """A rule's values to choose from. Empty for a rule whose value is typed."""
    if isinstance(rule, param.Boolean):
        return [values.shown(True), values.shown(False)]
    return [*map(values.shown, rule.objects)] if type(rule) is param.Selector else []
