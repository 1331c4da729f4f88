"""Fitting a game, or a moment of it as a task, into a link."""

from contextlib import suppress
from dataclasses import replace

from playground.core.history import History
from playground.core.record import Record
from playground.core.recording import recorded
from playground.core.task import Task, task_text
from playground.core.timeline import Timeline

PRESENT_LINE_ALONE = "All the lines are too long for a link, so it holds the present line alone."
PRESENT_DEAL_ALONE = "The whole history is too long for a link, so it holds the deal in play alone."


def game_link(record: Record, timeline: Timeline, base: str) -> tuple[str, str]:
    """A link to as much of a game as fits, and a note of what it leaves out, if anything."""

    def link_to_part(start: int, end: int) -> str:
        first, *later = timeline.frames[start:end]
        part = History(replace(first, entry="", kind="start"))
        part.add(*later)
        part.cursor = timeline.cursor - start
        part.task = Task(record.task["text"], record.task["start"] - start) if record.task else None
        return recorded(part, record.game, record.seats).to_link(base)

    with suppress(ValueError):
        return record.to_link(base), ""
    end = len(timeline.frames)
    with suppress(ValueError):
        return link_to_part(0, end), PRESENT_LINE_ALONE
    next_deal = next((n for n in range(timeline.cursor + 1, end) if timeline.frames[n].dealt), end)
    return link_to_part(timeline.last_deal(), next_deal), PRESENT_DEAL_ALONE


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
