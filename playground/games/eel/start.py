"""A round as JSON data and as text, and reading one that somebody wrote or saved."""

from typing import Any, TypeVar

from playground.core.checks import MAX_COUNT, fields, whole_number
from playground.core.errors import quoted
from playground.games.eel.engine import LONGEST_TRAIL, Workshop
from playground.games.eel.lines import EMPTY, HOLE, KINDS, WILDS
from playground.games.eel.scoring import tenths

W = TypeVar("W", bound=Workshop)

COUNTS = ("lines", "chain", "moves", "idle")


def rows_of(board: str, size: int) -> list[str]:
    return [board[start : start + size] for start in range(0, len(board), size)]


def write(shop: Workshop) -> dict[str, Any]:
    plain = {key: getattr(shop, key) for key in (*COUNTS, "score", "turn", "outcome")}
    return {"board": rows_of(shop.board, shop.rules.size), **plain, "trail": list(shop.trail)}


def text(shop: Workshop) -> str:
    size = shop.rules.size
    rows = [f"{number} {' '.join(row)}" for number, row in enumerate(rows_of(shop.board, size))]
    status = f"lines {shop.lines} of {shop.rules.lines_to_finish}, score {shop.score:g}, chain {shop.chain}"
    return "\n".join(
        ["  " + " ".join(map(str, range(size))), *rows, status + f", {shop.outcome}" * shop.over]
    )


def read(engine: type[W], state: dict[str, Any], rules: Any) -> W:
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
    shop = engine(rules.replace(size=len(rows), kinds=kinds), board)
    for key in COUNTS:
        setattr(shop, key, whole_number(state.get(key, 0), repr(key), high=MAX_COUNT))
    score, trail = state.get("score", 0), state.get("trail", [])
    if isinstance(score, bool) or not isinstance(score, int | float) or not abs(score) < MAX_COUNT:
        raise ValueError(f"'score' must be a number, not {quoted(score)}.")
    if not isinstance(trail, list | tuple) or not all(
        isinstance(earlier, str) and len(earlier) <= len(board) for earlier in trail
    ):
        raise ValueError(f"'trail' must list earlier boards as text, not {quoted(trail)}.")
    shop.tenths, shop.trail = tenths(score), tuple(trail)[-LONGEST_TRAIL:]
    shop.turn = whole_number(state.get("turn", 0), "'turn'", high=shop.seats - 1)
    shop.settle_turn()
    return shop
