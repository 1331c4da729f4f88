"""Entries and refusals as a page shows them: by a rule's label, never its name in the code."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from playground.core import values
from playground.core.history.timeline import Frame, Set, in_public, in_words, parse_entry
from playground.core.rules import Rules, rules_class


def worded(frame: Frame) -> str:
    return _change(frame.entry, rules_class(frame.position.rules)) if frame.kind == "set" else frame.entry


class Told(NamedTuple):
    """An entry as somebody may be told it. Either part may be empty."""

    words: str
    """The game's own, for a move."""
    notation: str

    def __str__(self) -> str:
        return self.words or self.notation


def told(before: Frame | None, frame: Frame, may_see: Callable[[int], bool]) -> Told:
    """An entry for a screen that shows only some seats' secrets. Every move on a page goes through it."""
    if not before:
        return Told("", worded(frame))
    if frame.kind == "move" and before.position.has_secrets and not may_see(before.position.turn):
        return Told(in_public(before, frame), "")
    return Told(in_words(before, frame), worded(frame))


@lru_cache(maxsize=1024)
def _change(entry: str, model: type[Rules]) -> str:
    change = parse_entry(entry, model)
    assert isinstance(change, Set)
    return "; ".join(
        f"{model.rule(name).label} {values.shown(value)}" for name, value in change.changes.items()
    )


@contextmanager
def by_label(rule: Any) -> Iterator[None]:
    """A refusal of a rule's value names the rule as the page does."""
    try:
        yield
    except ValueError as error:
        raise ValueError(
            re.sub(rf"\b{rule.name}\b", lambda _: f"“{rule.label}”", str(error), count=1)
        ) from None
