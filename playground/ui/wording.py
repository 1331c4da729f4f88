"""Entries as a page shows them: by a rule's label, never its name in the code."""

from functools import lru_cache

from playground.core import values
from playground.core.entries import Set, parse_entry
from playground.core.history import Frame
from playground.core.rules import Rules


def worded(frame: Frame) -> str:
    return _change(frame.entry, frame.position.rules._model) if frame.kind == "set" else frame.entry


@lru_cache(maxsize=1024)
def _change(entry: str, model: type[Rules]) -> str:
    change = parse_entry(entry, model)
    assert isinstance(change, Set)
    return "; ".join(
        f"{model.rule(name).label} {values.shown(value)}" for name, value in change.changes.items()
    )
