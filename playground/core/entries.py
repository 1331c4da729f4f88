"""The entries that any game has beside its moves, and their notation."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playground.core import values
from playground.core.chance import checked_seed
from playground.core.errors import quoted
from playground.core.rules import FrozenRules, Rules

MOVE_MARK = "move: "
"""In a record, it goes before a move that would be read as a deal or a rule change."""


@dataclass(frozen=True)
class Set:
    changes: dict[str, Any]

    def __str__(self) -> str:
        return "set " + "; ".join(f"{name} {values.written(value)}" for name, value in self.changes.items())


@dataclass(frozen=True)
class Deal:
    seed: int

    def __str__(self) -> str:
        return f"deal {self.seed}"


def looks_like_entry(text: str) -> bool:
    """Whether `parse_entry` would take it for a rule change or a deal."""
    return values.tidy(text).partition(" ")[0] in ("set", "deal")


def parse_entry(text: str, model: type[Rules]) -> Set | Deal | str:
    """A rule change or a deal. Anything else is left as tidy text, for the engine to read as a move."""
    text = values.tidy(text)
    word, _, rest = text.partition(" ")
    if word == "set":
        return Set(_changes(rest, model))
    if word == "deal":
        return Deal(parse_seed(rest))
    return text


def parse_changes(text: str, model: type[Rules]) -> dict[str, Any]:
    """Rules as an address gives them: 'kinds 4; size 7', with or without 'set' in front."""
    text = values.tidy(text).removeprefix("set ")
    return _changes(text, model) if text else {}


def check_notation(change: Set, model: type[Rules]) -> None:
    """Refuse a change that a saved game would read back as another, or not at all."""
    meant = Set(model.checked(change.changes))
    with suppress(ValueError):
        if not meant.changes or parse_entry(str(change), model) == meant:
            return
    raise ValueError(
        f"This change could not be saved, since {quoted(str(change))} would be read back as something else. "
        "Give the rules and their choices plainer names."
    )


def written_changes(rules: FrozenRules) -> str:
    """How they differ from the defaults, for `parse_changes`."""
    return str(Set(rules.unusual())).removeprefix("set ")


def parse_seed(text: str) -> int:
    text = text.strip()
    return checked_seed(int(text) if text.isdecimal() and len(text) < 100 else text)


def _changes(text: str, model: type[Rules]) -> dict[str, Any]:
    declared = model.declared()
    names = {name.lower(): name for name in declared}
    choices = [choice for rule in declared.values() for choice in values.choices(rule)]
    changes = {}
    for change in values.split(text, ";", choices):
        name, _, value = change.strip().partition(" ")
        if not value and "" not in choices:
            raise ValueError(
                f"Write a rule change as 'set name value; name value', not {quoted('set ' + text)}."
            )
        rule = model.rule(names.get(name, name))
        if rule.name in changes:
            raise ValueError(f"This change sets {rule.name} twice; name each rule once.")
        changes[rule.name] = values.read(rule, value)
    return changes
