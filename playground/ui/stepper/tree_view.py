"""What the drawn tree's script is told. It knows no browser; see tree.js for the other end."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from playground.ai.engine.tree import Node, Path
from playground.ai.explain.growth import Growth
from playground.ai.explain.layout import Drawn, Palette, View, laid_out
from playground.ai.explain.picture import Art, key_of
from playground.ai.explain.steps import name_of_node, way_to
from playground.ai.explain.trace import Trace
from playground.core.position import Position, outcomes_after
from playground.core.words import counted
from playground.drawing.pictures import Picture, draws_for_a_seat, svg_of
from playground.drawing.svg import element

THEMED = Palette(*(f"var(--tree-{field.name.replace('_', '-')})" for field in fields(Palette)))
"""The colours are in tree.css."""
LARGEST_VIEW, MOST_UNFOLDED, LONGEST_TEXT = 3_000, 100, 4_000


def path_of(key: str) -> Path:
    return tuple(int(number) for number in key.split(".") if number)


class TreeView:
    """The script keeps what its reader has chosen, so any number of them can share one view."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._entered: list[tuple[str, Trace]] = []
        """The subtrees that were last stepped into, each inside the one before. No others are kept."""

    def frame(
        self,
        step: int,
        size: Sequence[float],
        inside: Sequence[str] = (),
        selected: str | None = None,
        unfolded: Mapping[str, bool] | None = None,
        guess: Mapping[str, str | None] | None = None,
    ) -> dict[str, Any]:
        """The tree's drawing at one step.

        It may search, and it runs the game's own code, so it belongs in the background.
        """
        traces = self._traces(inside)
        growth = traces[-1].growth
        at, marked = max(0, min(step, len(growth.steps) - 1)), None
        if guess and growth.question:
            marked = growth.mark(at, None if guess["node"] is None else path_of(guess["node"]))
            at = marked.step
        chosen = None
        if selected is not None:
            chosen = path_of(selected)[: len(growth.line_to(path_of(selected), at)) - 1]
        folds = {path_of(key): on for key, on in [*(unfolded or {}).items()][-MOST_UNFOLDED:]}
        width, height = (max(120, min(side, LARGEST_VIEW)) for side in size)
        layout, told = laid_out(growth, at, View(width, height, chosen, folds)), growth.steps[at]
        art = Art(layout, told, THEMED, chosen)
        shown = {drawn.path: drawn for row in layout.root.rows() for drawn in row}
        about = told.path if chosen is None else chosen
        return {
            "step": at,
            "steps": len(growth.steps),
            "text": told.text,
            "table": told.table,
            "svg": art.svg(),
            "legend": [
                [element("svg", mark, viewBox="-22 -22 44 44", aria_hidden="true"), meaning]
                for mark, meaning in art.legend(growth)
            ],
            "key": growth.key,
            "within": ", ".join(
                name_of_node(trace.tree, path_of(key)) for key, trace in zip(inside, traces[1:], strict=True)
            ),
            "selected": None if chosen is None else key_of(chosen),
            "node": _described(growth, about, at, shown.get(about)),
            "quiz": growth.question,
            "marked": marked and {"right": marked.right, "text": marked.text, "question": marked.question},
        }

    def picture(self, step: int, inside: Sequence[str]) -> Picture:
        return self._traces(inside)[-1].picture(step)

    def _traces(self, inside: Sequence[str]) -> list[Trace]:
        known, traces = self._entered, [self._trace]
        for depth, key in enumerate(inside):
            if depth >= len(known) or known[depth][0] != key:
                known = [*known[:depth], (key, traces[-1].below(path_of(key)))]
            traces.append(known[depth][1])
        self._entered = known
        return traces


def _described(growth: Growth, path: Path, at: int, drawn: Drawn | None) -> dict[str, Any]:
    line = growth.line_to(path, at)
    node = line[-1]
    look = growth.look(node, path, at)
    facts = {"reached": [growth.names[growth.kind(node)]], "waiting": [growth.waiting_means]}.get(
        look.state, [growth.cut_means]
    )
    if look.value:
        facts.append(f"value {look.value}")
    facts += filter(None, look.notes)
    if node.below and look.footnote:
        facts.append(f"{counted(node.below, 'position')} below")
    position, note = _position_at(line)
    is_a_game = isinstance(position, Position)  # and not a node of somebody's graph
    if is_a_game and position.has_secrets:
        note += " What the mover cannot see is a sample."
    moves = [way for each in line[1:] if (way := way_to(each))]
    action = None
    if look.untold:
        action = "Step into it"
    elif drawn and drawn.has_children:
        action = "Fold" if drawn.children else "Unfold"
    return {
        "key": key_of(path),
        "name": " → ".join(moves if len(moves) <= 5 else ["…", *moves[-4:]]) or "The root",
        "facts": ", ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts),
        "note": note.strip(),
        "text": str(position)[:LONGEST_TEXT],
        "picture": svg_of(position, line[0].position.turn if draws_for_a_seat(position) else None)
        if is_a_game
        else None,
        "action": action,
    }


def _position_at(line: list[Node]) -> tuple[Position, str]:
    """A chance node has none of its own, and a move that was cut off was never made."""
    node = line[-1]
    if node.position is not None:
        return node.position, ""
    before = next(each.position for each in reversed(line) if each.position is not None)
    if node.pruned and node.move in before.legal_moves():
        outcomes = outcomes_after(before, node.move)
        if len(outcomes) == 1:
            return outcomes[0][1], ""
    return before, "The position is from before chance decides."
