"""A task: a line of text that comes with a game, whose rules and hints are then locked."""

import unicodedata
from dataclasses import dataclass

from playground.core.errors import quoted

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
