"""Checks for values that come from outside: arguments, starts and saved games."""

import numbers
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from playground.core.errors import quoted, unknown

MAX_COUNT = 10**9
"""For a count that no rule bounds. A far larger one could not be divided, or even printed."""


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; True and False do not."""
    whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if whole and low <= (number := int(value)) and (high is None or number <= high):  # type: ignore[call-overload]
        return int(number)
    span = f"from {low} up" if high is None else f"from {low} to {high}"
    raise ValueError(f"{name} must be a whole number {span}, not {quoted(value)}.")


def fields(data: object, name: str, needs: Collection[str], allows: Collection[str] = ()) -> dict[str, Any]:
    """`data` as a dict with every key that it needs, and none that is unknown."""
    if not isinstance(data, Mapping):
        raise ValueError(f"{name} must be a dictionary, not {quoted(data)}.")
    for key in data:
        if key not in needs and key not in allows:
            raise ValueError(f"{name}: {unknown('key', key, [*needs, *allows])}")
    for key in needs:
        if key not in data:
            raise ValueError(f"{name} has no {key!r}.")
    return dict(data)


def shallow(data: Any, depth: int = 50) -> Any:
    """`data`, unless it nests so deeply that copying or printing it might overflow the stack."""
    level = [data]
    for _ in range(depth):
        inside = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        if not (level := [item for items in inside for item in items]):
            return data
    raise ValueError(f"This nests more than {depth} deep.")


# What a player may be called.

LONGEST = 24
MOST_CODE_POINTS = 8 * LONGEST


def checked_name(typed: object) -> str:
    """A person's name in any script, or a ValueError.

    Accents, vowel signs and joiners belong to a character, and are not counted.
    """
    if not isinstance(typed, str):
        raise ValueError(f"A name must be text, not {quoted(typed)}.")
    too_long = ValueError(f"A name can have up to {LONGEST} characters.")
    if len(typed) > MOST_CODE_POINTS:
        raise too_long
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    kinds = [unicodedata.category(character) for character in name]
    if "Cc" in kinds or "Cs" in kinds:
        raise ValueError("A name cannot hold control characters.")
    length = sum(not kind.startswith(("M", "Cf")) for kind in kinds)
    if not any(kind[0] in "LNSP" or kind == "Cn" for kind in kinds):  # Cn: newer than this Python
        raise ValueError("A name needs at least one letter, digit or symbol.")
    if length > LONGEST:
        raise too_long
    return name
