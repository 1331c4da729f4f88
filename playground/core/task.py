"""A task: a line of text that comes with a game, whose rules and hints are then locked."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from playground.core.errors import quoted
from playground.core.position import Position

MAX_TASK = 200


@dataclass(frozen=True)
class Task:
    text: str
    start: int
    """The number of entries that set the task up. They cannot be undone."""


def task_text(text: object) -> str:
    """`text` on one line, with an accented letter as one character however it was typed."""
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"A task is a line of text, such as 'Win in five taps', not {quoted(text)}.")
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(line) > MAX_TASK:
        raise ValueError(f"This task has {len(line):,} characters; the limit is {MAX_TASK}.")
    for character in line:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise ValueError(f"A task must be printable text, but this one holds {character!a}.")
    return line


def locked(what: str) -> ValueError:
    return ValueError(f"This game is a task, so {what} locked.")


def is_won(position: Position, seats: Sequence[int]) -> bool:
    """Whether the game is over, and one of these seats has won it."""
    if not position.over:
        return False
    result = position.result()
    if position.seats == 1 and "won" in result:
        return bool(result["won"])
    returns = position.returns()
    if min(returns) == max(returns):  # a lone player, a draw, or all against the game
        return bool(result.get("won", returns[0] >= 1))
    return any(returns[seat] == max(returns) for seat in seats)
