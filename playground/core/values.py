"""The kinds of value that a rule can hold: how each is checked, written and read."""

import math
import re
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

import param

from playground.core.errors import quoted, unknown

SWITCH = {"true": True, "on": True, "false": False, "off": False}


class Names(param.Parameter[tuple[str, ...]]):
    """A rule that holds different names out of `objects`, as a tuple."""

    __slots__ = ["fewest", "objects"]

    def __init__(
        self, default: Sequence[str], *, objects: Iterable[str], fewest: int = 1, **params: Any
    ) -> None:
        super().__init__(tuple(default), **params)
        self.objects = tuple(objects)
        self.fewest = fewest


class Order(Names):
    """A rule that holds all of its names, in any order."""


class Lineup(Names):
    """A name for each place, up to `LONGEST_LINEUP`. The same one may come again."""


LONGEST_LINEUP = 6
NONE = "none"

KINDS = (param.Boolean, param.Integer, param.Number, param.Selector, Names, Order, Lineup)


def whole_rule(default: int, low: int, high: int, label: str, doc: str) -> "param.Integer[int]":
    return param.Integer(default, bounds=(low, high), label=label, doc=doc)


def tidy(text: str) -> str:
    """Text in lower case and with single spaces, since notation ignores both."""
    return " ".join(text.lower().split())


def checked(rule: Any, value: Any) -> Any:
    """`value` as the rule stores it, or an error that says what would be right."""
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        value = value.tolist()
    if isinstance(rule, Names):
        return _names(rule, value)
    if isinstance(rule, param.Selector):
        return _option(rule, value)
    if isinstance(rule, param.Number):
        return _number(rule, value)
    if not isinstance(value, bool):
        raise ValueError(f"{rule.name} must be true or false, not {quoted(value)}.")
    return value


def written(value: object) -> str:
    return (", ".join(map(str, value)) or NONE) if isinstance(value, tuple) else str(value).lower()


def as_json(value: object) -> object:
    """A rule's value as a saved game holds it, for `checked` to read back."""
    if isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple):
        return [*map(as_json, value)]
    return str(value) if isinstance(value, Enum) else value


def shown(value: object) -> str:
    """A rule's value as a page shows it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else written(value)


def read(rule: Any, text: str) -> Any:
    """The inverse of `written`."""
    if isinstance(rule, param.Boolean):
        return checked(rule, SWITCH.get(text, text))
    if isinstance(rule, param.Number):
        for number in (int, float):
            try:
                value = number(text)
            except ValueError:
                continue
            return checked(rule, value)
    return checked(rule, text)


def within_bounds(rule: Any, value: float) -> bool:
    (low, high), (from_low, to_high) = rule.bounds or (None, None), rule.inclusive_bounds
    above = low is None or value > low or (from_low and value == low)
    below = high is None or value < high or (to_high and value == high)
    return bool(above and below)


def _number(rule: Any, value: Any) -> float:
    whole = isinstance(rule, param.Integer)
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and -math.inf < value < math.inf
        and within_bounds(rule, value)
        and (not whole or value % 1 == 0)
    ):
        return int(value) if whole else float(value)
    kind = "whole number" if whole else "number"
    raise ValueError(f"{rule.name} must be a {kind}{_span(rule)}, not {quoted(value)}.")


def _span(rule: Any) -> str:
    (low, high), (from_low, to_high) = rule.bounds or (None, None), rule.inclusive_bounds
    ends = [("from" if from_low else "above", low), ("to" if to_high else "to below", high)]
    return "".join(f" {word} {bound}" for word, bound in ends if bound is not None)


def _option(rule: Any, value: object) -> Any:
    """The choice that `value` is, or names as `str`, `written` or `as_json` would."""
    name = _spelling(value)
    found = [option for option in rule.objects if name in (_spelling(option), tidy(str(option)))]
    if not found:
        raise ValueError(f"{rule.name}: {unknown('choice', value, (tidy(str(o)) for o in rule.objects))}")
    if other := [option for option in found if option != found[0]]:
        raise ValueError(
            f"{rule.name}: a saved game could not tell the choice {quoted(found[0])} from "
            f"{quoted(other[0])}, since notation ignores letter case and spaces. Rename one."
        )
    return found[0]


def _spelling(value: object) -> str:
    data = as_json(value)
    return tidy(written(tuple(data) if isinstance(data, list) else data))


def choices(rule: Any) -> list[str]:
    """A rule's choices, as notation spells them. Empty for a number or a switch."""
    return [_spelling(option) for option in getattr(rule, "objects", ())]


def split(text: str, separator: str, choices: Iterable[str]) -> list[str]:
    """Tidy text in pieces. A separator inside one of the choices, as in "fast; risky", separates nothing."""
    for choice in sorted((each for each in choices if separator in each), key=len, reverse=True):
        whole = rf"(?<![^ ,]){re.escape(choice)}(?= ?(?:[;,]|$))"
        # Tidy text has no line break, so one can stand in for the separator.
        text = re.sub(whole, lambda found: found[0].replace(separator, "\n"), text)
    return [piece.replace("\n", separator) for piece in text.split(separator)]


def _names(rule: Names, value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        text, known = tidy(value), choices(rule)
        value = [] if text == NONE and NONE not in known else split(text, ",", known)
    if not isinstance(value, list | tuple) or len(value) < rule.fewest:
        raise ValueError(
            f"{rule.name} must list one or more of {written(rule.objects)}, not {quoted(value)}."
        )
    names: list[str] = []
    for item in value:
        if (name := _option(rule, item)) in names and not isinstance(rule, Lineup):
            raise ValueError(f"{rule.name} lists {name} twice; name each once.")
        names.append(name)
    if isinstance(rule, Order) and len(names) < len(rule.objects):
        raise ValueError(f"{rule.name} must list all of {written(rule.objects)}, in any order.")
    if isinstance(rule, Lineup) and len(names) > LONGEST_LINEUP:
        raise ValueError(f"{rule.name} lists {len(names)} names; the limit is {LONGEST_LINEUP}.")
    return tuple(names)
