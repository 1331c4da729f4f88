"""A round as text, and reading one that somebody wrote or saved."""

from typing import Any

from playground.core.checks import MAX_COUNT, fields, whole_number
from playground.core.errors import quoted
from playground.games.eel.lines import EMPTY, HOLE, KINDS, LONGEST_TRAIL, WILDS
from playground.games.eel.rules import EelRules
from playground.games.eel.scoring import tenths

COUNTS = ("lines", "chain", "moves", "idle")


def rows_of(board: str, size: int) -> list[str]:
    return [board[start : start + size] for start in range(0, len(board), size)]


def text(state: dict[str, Any], rules: EelRules) -> str:
    rows = [f"{number} {' '.join(row)}" for number, row in enumerate(state["board"])]
    status = (
        f"lines {state['lines']} of {rules.lines_to_finish}, score {state['score']:g}, chain {state['chain']}"
    )
    if state["outcome"]:
        status += f", {state['outcome']}"
    return "\n".join(["  " + " ".join(map(str, range(rules.size))), *rows, status])


def read(state: dict[str, Any], rules: EelRules) -> dict[str, Any]:
    """The engine's fields."""
    fields(state, "The position", ("board",), (*COUNTS, "score", "turn", "outcome", "trail"))
    rows = state["board"]
    if not isinstance(rows, list | tuple) or not 5 <= len(rows) <= 10:
        raise ValueError(f"'board' must list 5 to 10 rows, such as 'ab.ab.', not {quoted(rows)}.")
    for number, row in enumerate(rows):
        if not isinstance(row, str) or len(row) != len(rows):
            raise ValueError(
                f"The board is square, so row {number} needs {len(rows)} cells, not {quoted(row)}."
            )
        if strange := [piece for piece in row if piece not in KINDS + EMPTY + WILDS + HOLE]:
            raise ValueError(
                f"Row {number} holds {strange[0]!r}. A cell is one of a to f, '.', '*', '#' or 'O'."
            )
    board = "".join(rows)
    kinds = max([rules.kinds, *(number for number, kind in enumerate(KINDS, 1) if kind in board)])
    counts = {key: whole_number(state.get(key, 0), repr(key), high=MAX_COUNT) for key in COUNTS}
    score, trail = state.get("score", 0), state.get("trail", [])
    if isinstance(score, bool) or not isinstance(score, int | float) or not abs(score) < MAX_COUNT:
        raise ValueError(f"'score' must be a number, not {quoted(score)}.")
    if not isinstance(trail, list | tuple) or not all(
        isinstance(earlier, str) and len(earlier) <= len(board) for earlier in trail
    ):
        raise ValueError(f"'trail' must list earlier boards as text, not {quoted(trail)}.")
    return counts | {
        "rules": rules.replace(size=len(rows), kinds=kinds),
        "board": board,
        "tenths": tenths(score),
        "trail": tuple(trail)[-LONGEST_TRAIL:],
        "turn": whole_number(state.get("turn", 0), "'turn'", high=rules.players - 1),
    }
