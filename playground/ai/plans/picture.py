"""A plan's values, drawn: as shades and arrows on the board if states are cells, or else one by one."""

import html
import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from playground.core.position import Move, Position, outcomes_after
from playground.drawing.board import CELL, LETTERING, RIM, Cell, board, shade
from playground.drawing.pictures import Picture, as_address, picture_or_text, svg_of
from playground.drawing.svg import FAINT, INK, box, element, fitted, line, paragraph, placed, sheet, words

if TYPE_CHECKING:
    from playground.ai.plans.plan import PlanDecision

MOST_CELL_STATES, SMALL_PICTURES = 400, 6
SIDE, CAPTION = 190, 40
TRIED, EXPLORED, CHOSEN = "#1f2a44", "#d9480f", "#ffc933"
WAYS = {
    **dict.fromkeys(["up", "north", "n", "u"], (-1, 0)),
    **dict.fromkeys(["down", "south", "s", "d"], (1, 0)),
    **dict.fromkeys(["left", "west", "w", "l"], (0, -1)),
    **dict.fromkeys(["right", "east", "e", "r"], (0, 1)),
}
BOARD_CELL = re.compile(
    r'<g transform="translate\((\d+) (\d+)\)" data-piece="([^"]*)"'
    r'(?: data-move="([^"]*)")? data-cell="(\d+) (\d+)"'
)


def short(value: float) -> str:
    """A value in the room that a cell has."""
    text = f"{value:z.3f}" if abs(value) < 10 else f"{value:z.1f}" if abs(value) < 1000 else f"{value:.3g}"
    return (text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text).replace("-", "−")


def _pieces(position: Position) -> dict[Cell, str]:
    """What each cell holds, if the position is drawn by `pg.board`."""
    with suppress(ValueError):  # the board reports a picture's faults
        cells = BOARD_CELL.findall(svg_of(position) or "")
        return {(int(row), int(col)): html.unescape(piece) for _, _, piece, _, row, col in cells}
    return {}


class Ground:
    """A board on which one piece moves, and nothing else changes."""

    def __init__(self, boards: Sequence[dict[Cell, str]]) -> None:
        self.pieces = {
            cell: Counter(each.get(cell) for each in boards).most_common(1)[0][0] for cell in boards[0]
        }

    def cell_of(self, pieces: dict[Cell, str]) -> Cell | None:
        changed = [cell for cell, piece in pieces.items() if piece != self.pieces.get(cell)]
        return changed[0] if len(changed) == 1 else None


class ValueSheet:
    """Draws each step of a plan. A state is a `.node`, as in a tree, so that the stepper can select it."""

    def __init__(self, decision: "PlanDecision") -> None:
        self.plan, self._position = decision.plan, decision.position
        self.here = self.plan.state_of(decision.position)
        self._ways: dict[tuple[int, int], Cell] = {}

    def position_of(self, state: int) -> Position:
        return self._position if state == self.here else self.plan.states.positions[state]

    @cached_property
    def _on_the_ground(self) -> tuple[Ground, dict[int, Cell]] | None:
        """Each open state's cell, if the states are the places of one piece."""
        states = self.plan.states
        if len(states) > MOST_CELL_STATES or states.root.seats > 1 or not _pieces(states.root):
            return None
        boards = [_pieces(position) for position in states.positions]
        # A learner may have met only a state or two, in which the piece would pass for part of the ground.
        near = [after for move in states.moves[0] for _, after in outcomes_after(states.root, move)]
        further = [
            end
            for each in near[:8]
            for move in each.legal_moves()[:4]
            for _, end in outcomes_after(each, move)[:1]
        ]
        ground = Ground([*boards, *map(_pieces, dict.fromkeys([*near[:8], *further]))])
        cells = {state: ground.cell_of(each) for state, each in enumerate(boards) if states.moves[state]}
        distinct = {state: cell for state, cell in cells.items() if cell}
        return (ground, distinct) if len(set(distinct.values())) == len(cells) else None

    @property
    def has_cells(self) -> bool:
        return self._on_the_ground is not None

    def shown(self, at: int) -> list[int]:
        """The states that a step draws."""
        if self._on_the_ground:
            return list(self._on_the_ground[1])
        states = self.plan.states
        drawable = [state for state, _, _ in self.plan.trail(at) if state < len(states.positions)]
        after = (end for move in states.moves[self.here] for _, end in outcomes_after(self._position, move))
        following = (
            state for state in map(states.find, after) if state is not None and state < len(states.positions)
        )
        wanted = [*drawable[-SMALL_PICTURES:]] if drawable else [self.here, *following]
        return [state for state in dict.fromkeys(wanted) if states.moves[state] or state == self.here][
            :SMALL_PICTURES
        ]

    def focus(self, at: int) -> int:
        """The state that a step is about, unless the reader has selected another."""
        shown, trail = self.shown(at), self.plan.trail(at)
        return next(
            state for state in [*(each[0] for each in trail[-1:]), self.here, *shown] if state in shown
        )

    def name_of(self, state: int) -> str:
        if self._on_the_ground and state in self._on_the_ground[1]:
            return "Row {}, column {}".format(*self._on_the_ground[1][state])
        return "This position" if state == self.here else f"State {state}"

    def key(self, at: int) -> str:
        tried = (
            " A thick edge was tried; an orange, dashed one by exploration." if self.plan.trail(at) else ""
        )
        if self._on_the_ground:
            return f"Darker is worth more. An arrow is the best move.{tried}"
        return f"Values are the mover’s. On a board, each move has its Q.{tried}"

    def drawn(
        self, at: int, selected: int | None = None, ink: str = INK, across: int = 3
    ) -> tuple[str, float, float]:
        """The marks of a step, with their width and height."""
        shown = self.shown(at)
        tried = {state: False for state, _, _ in self.plan.trail(at)}
        tried |= {state: True for state, _, explored in self.plan.trail(at) if explored}

        def node(state: int, x: float, y: float, side: float, marks: str) -> str:
            if state in tried:
                edge = {"stroke": EXPLORED, "stroke_dasharray": "7 4"} if tried[state] else {"stroke": TRIED}
                marks += box(0, 0, side - 5, side - 5, 7, fill="none", stroke_width=4, **edge)
            if state == (self.here if selected is None else selected):
                marks += box(0, 0, side + 2, side + 2, 10, fill="none", stroke=CHOSEN, stroke_width=4)
            flags = {"data_node": state, "data_selected": "true" if state == selected else None}
            return element("g", marks, class_="node", transform=f"translate({x:.1f} {y:.1f})", **flags)

        x: float
        y: float
        if self._on_the_ground:
            ground, cells = self._on_the_ground
            rows, cols = (1 + max(cell[axis] for cell in ground.pieces) for axis in (0, 1))
            bare = ground.pieces | dict.fromkeys(cells.values())
            marks = board([[bare.get((row, col)) for col in range(cols)] for row in range(rows)]).svg
            for state, (row, col) in cells.items():
                x, y = (RIM + CELL * each + CELL // 2 for each in (col, row))
                marks += node(state, x, y, 60, self._cell(at, state))
            return marks, CELL * cols + 2 * RIM, CELL * rows + 2 * RIM
        across, marks, pitch = min(across, len(shown)), "", SIDE + 14
        for number, state in enumerate(shown):
            row, col = divmod(number, across)
            x, y = pitch * (col + 0.5), (pitch + CAPTION) * row + pitch / 2
            marks += node(state, x, y, SIDE + 6, self._small_picture(at, state, ink))
        return marks, pitch * across, (pitch + CAPTION) * math.ceil(len(shown) / across)

    @cached_property
    def _range(self) -> tuple[float, float]:
        """Of the values in the end, so that a shade means the same at every step."""
        values = [self.plan.value_at(-1, state) for state in self.shown(-1)]
        return min(*values, 0), max(*values, 0)

    def _cell(self, at: int, state: int) -> str:
        value, move, (low, high) = self.plan.value_at(at, state), self.plan.move_at(at, state), self._range
        marks = box(0, 0, 60, 60, 9, fill=shade(min(1, max(0, (value - low) / (high - low or 1)))))
        marks += fitted(short(value), 0, 16, INK, 16, 54, font_weight=700)
        if move is None:
            return marks
        if (way := self._way(state, move)) == (0, 0):
            return marks + fitted(str(self.plan.states.moves[state][move]), 0, -11, INK, 14, 54)
        turned = f"translate(0 -11) rotate({math.degrees(math.atan2(*way)):.0f})"
        arrow = line("M-11 0H11M3-8 11 0 3 8", INK, 3.5, stroke_linecap="round", stroke_linejoin="round")
        return marks + element("g", arrow, transform=turned, class_="arrow")

    def _way(self, state: int, move: int) -> Cell:
        """Which way a move heads: as its name says, or else to where it most likely leads."""
        if (state, move) not in self._ways and self._on_the_ground:
            ground, cells = self._on_the_ground
            made = self.plan.states.moves[state][move]
            _, after = max(outcomes_after(self.position_of(state), made), key=lambda each: each[0])
            (row, col), (to_row, to_col) = cells[state], ground.cell_of(_pieces(after)) or cells[state]
            self._ways[state, move] = WAYS.get(str(made).lower().split()[-1], (to_row - row, to_col - col))
        return self._ways[state, move]

    def _small_picture(self, at: int, state: int, ink: str) -> str:
        moves, worths = self.plan.states.moves[state], self.plan.q_at(at, state)
        best = self.plan.move_at(at, state)
        svg = _with_q(picture_or_text(self.position_of(state)).svg, moves, worths, best)
        marks = element("image", href=as_address(svg), x=-SIDE // 2, y=-SIDE // 2, width=SIDE, height=SIDE)
        marks += words(short(self.plan.value_at(at, state)), 0, SIDE / 2 + 17, ink, 18, font_weight=700)
        return marks + fitted("" if best is None else f"best: {moves[best]}", 0, SIDE / 2 + 36, ink, 15, SIDE)

    def printed(self, at: int) -> Picture:
        """A picture that stands by itself, with the step's sentence."""
        marks, width, height = self.drawn(at)
        room, text = max(width, 440), self.plan.steps[at].text
        sentence, bottom = paragraph(text, 12, height + 38, room, 13)
        key = words(self.key(at).partition(" A thick")[0], 12, height + 26, FAINT, 12, text_anchor="start")
        return sheet(room + 24, bottom + 12, text, placed(marks, 12, 12) + key + sentence)


def _with_q(svg: str, moves: Sequence[Move], worths: Sequence[float], best: int | None) -> str:
    """A board with each move's Q on the first cell that plays it."""
    places = {
        html.unescape(move): (int(x), int(y)) for x, y, _, move, _, _ in reversed(BOARD_CELL.findall(svg))
    }
    marks = ""
    for number, move in enumerate(moves):
        if str(move) in places:
            x, y = places[str(move)]
            marks += box(x, y + 17, 58, 24, 7, fill=CHOSEN if number == best else "#fff", stroke=INK)
            marks += fitted(short(worths[number]), x, y + 17, INK, 19, 54)
    lettered = f"<g {LETTERING}>{marks}</g>"
    return svg.removesuffix("</svg>") + lettered + "</svg>" if marks else svg
