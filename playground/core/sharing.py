"""Fitting a game, or a moment of it as a task, into a link."""

from dataclasses import replace

from playground.core.history import History
from playground.core.record import Record
from playground.core.recording import recorded
from playground.core.task import Task, task_text

PRESENT_LINE_ALONE = "All the lines are too long for a link, so it holds the present line alone."


def game_link(record: Record, base: str) -> tuple[str, bool]:
    """The link, and whether it holds every line."""
    try:
        return record.to_link(base), True
    except ValueError:
        return record.present_line().to_link(base), False


def task_link(history: History, text: str, game: str, seats: list[str], base: str) -> str:
    """From the cursor. If the entries that lead there are too many, it holds the position alone."""
    if history.now.position.over:
        raise ValueError("The game is over here, so it is no task. Go back to where it should start.")
    history = history.cut(history.cursor)
    history.task = Task(task_text(text), history.cursor)
    try:
        return recorded(history, game, seats).to_link(base)
    except ValueError:
        alone = History(replace(history.now, entry="", kind="start", dealt=False, unplayed=False))
        alone.task = replace(history.task, start=0)
        return recorded(alone, game, seats).to_link(base)
