"""Entries and refusals as a page shows them: by a rule's label, never its name in the code."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from playground.core import values
from playground.core.history.timeline import Frame, Set, in_words, parse_entry
from playground.core.rules import Rules, rules_class


def worded(frame: Frame) -> str:
    return _change(frame.entry, rules_class(frame.position.rules)) if frame.kind == "set" else frame.entry


def in_a_phrase(before: Frame, frame: Frame) -> str:
    """An entry as a phrase, in the game's own words if it has them."""
    return in_words(before, frame) or worded(frame)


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
