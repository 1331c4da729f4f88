"""Rules, values to try and bots, as they are typed or kept in a file."""

import json
import re
import tomllib
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import param

from playground.core import values
from playground.core.bots import NamedBot, bot
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history.record import MAX_FILE, Record
from playground.core.pack import MOST_LEVELS
from playground.lab.experiments import MOST_POINTS
from playground.lab.plan import Setup, setup_of
from playground.runtime import files

WANTED = "It must give rules by name, as TOML (`name = value` on each line) or JSON, or be a saved game."
DASHED_RANGE = re.compile(r"(-?\d*\.?\d+) ?(?:[-–—−…]|\.\.\.?|to) ?(-?\d*\.?\d+)")


def setups(
    game: type[Game], preset: str | None, file: str | None, changes: Sequence[str]
) -> tuple[Setup, Setup]:
    """The defaults, or a saved game's start; and that after the preset, the file, and each `name=value`."""
    plain = setup_of(game)
    chosen = plain.under(game.Rules.preset(preset).frozen()) if preset else plain
    kept = _read(game, file) if file else {}
    if isinstance(kept, Game):
        chosen = setup_of(kept)
        plain = plain if chosen.start is None else chosen
    else:
        try:
            chosen = chosen.changed(kept)
        except ValueError as error:
            raise ValueError(f"{file}: {error}") from None
    assignments = [_assignment(game, change, "--set name=value") for change in changes]
    return plain, chosen.changed({rule.name: values.read(rule, text) for rule, text in assignments})


def axes(game: type[Game], asked: Sequence[str]) -> dict[str, list[Any]]:
    assignments = [_assignment(game, each, "--vary name=value,value") for each in asked]
    return _once([(rule.name, values_to_try(rule, text)) for rule, text in assignments])


def values_to_try(rule: Any, text: str) -> list[Any]:
    """A rule's values from `3, 4, 5`; or `20:40:5`, from 20 to 40 in fives; or lists between slashes."""
    text = values.tidy(text)
    if isinstance(rule, param.Number) and (dashed := DASHED_RANGE.fullmatch(text)):
        raise ValueError(f"Write a range of {rule.name} as {dashed[1]}:{dashed[2]}, not {quoted(text)}.")
    if not (isinstance(rule, param.Number) and ":" in text):
        parts = text.split("/" if isinstance(rule, values.Names) else ",")
        return [values.read(rule, part.strip()) for part in parts]
    try:
        first, last, step = map(Decimal, text.split(":") if text.count(":") > 1 else [*text.split(":"), "1"])
        count = int((last - first) // step) + 1 if step > 0 and last >= first else 0
    except (ArithmeticError, ValueError):
        count = 0
    if not 0 < count <= MOST_POINTS:
        raise ValueError(
            f"Write a range of {rule.name} as first:last:step, rising, with at most {MOST_POINTS:,} values; "
            f"not {quoted(text)}."
        )
    return [values.read(rule, str(first + n * step)) for n in range(count)]


def goals(asked: Sequence[str]) -> dict[str, tuple[float | None, float | None]]:
    """Each is `turns=:60`, `win rate=45%:55%`, or with one end, `turns<=60`."""
    pairs = []
    for text in asked:
        name, equals, ends = (part.strip() for part in text.rpartition("="))
        if not equals:
            raise ValueError(f'Write --goal "measure=low:high", as in "moves=:60", not {quoted(text)}.')
        if name.endswith(("<", ">")):
            name, ends = name[:-1].strip(), f":{ends}" if name.endswith("<") else f"{ends}:"
        low, colon, high = ends.partition(":")
        if not colon:
            raise ValueError(
                f"Write the goal for {quoted(name)} as low:high, such as 45%:55% or :60; not {quoted(ends)}."
            )
        pairs.append((name, (goal_end(low), goal_end(high))))
    return _once(pairs)


def goal_end(text: str) -> float | None:
    """One end of a goal, from `0.25` or `25%`. An open end is left empty."""
    if not (text := text.strip()):
        return None
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else Decimal(text))
    except (ArithmeticError, ValueError):
        raise ValueError(f"A goal ends at a number, such as 60, 0.25 or 25%, not {quoted(text)}.") from None


def win_rates(text: str, count: int | None) -> list[float]:
    """Shares from `90%,70%` or `0.9,0.7`; or `count` of them, spread evenly along that curve."""
    try:
        rates = [goal_end(part) for part in re.split(r"[,;]|(?<=[\d%]) +(?=[\d.])", text.strip())]
    except ValueError:
        rates = [None]
    curve = [rate for rate in rates if rate is not None and 0 <= rate <= 1]
    if len(curve) < len(rates):
        raise ValueError(f"Write --win-rates as 90%,70%,40% or as 0.9,0.7,0.4, not {quoted(text)}.")
    if count is None:
        return curve
    places = np.linspace(0, len(curve) - 1, whole_number(count, "--levels", 1, MOST_LEVELS))
    return [round(float(rate), 4) for rate in np.interp(places, range(len(curve)), curve)]


def bots(text: str | None) -> NamedBot | list[NamedBot] | None:
    if text is None:
        return None
    named = [_bot(part) for part in values.tidy(text).split(",")]
    return named[0] if len(named) == 1 else named


def _bot(text: str) -> NamedBot:
    name, *settings = (part.strip() for part in text.split(":"))
    try:
        given = {key: json.loads(value) for key, _, value in (each.partition("=") for each in settings)}
    except ValueError:
        raise ValueError(f"Write a bot's setting as in mcts:playouts=50, not {quoted(text)}.") from None
    return bot(name, **given)


def _assignment(game: type[Game], text: str, form: str) -> tuple[Any, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"Write {form}, not {quoted(text)}.")
    return game.Rules.rule(name.strip()), values.tidy(value)


def _read(game: type[Game], file: str) -> dict[str, Any] | Game:
    """What a file holds: rules by name, alone or under `rules`; or a saved game."""
    content = files.read_up_to(file, MAX_FILE + 1)
    if len(content) > MAX_FILE:
        raise ValueError(f"{file} is too large to hold rules: the limit is {MAX_FILE // 2**20} MB.")
    if not content.strip():
        raise ValueError(f"{file} is empty. {WANTED}")
    try:
        text = content.decode(json.detect_encoding(content))
        as_json = file.lower().endswith(".json") or text.lstrip().startswith("{")
        data = json.loads(text, object_pairs_hook=_once) if as_json else tomllib.loads(text)
    except UnicodeError:
        what = "not text" if b"\0" in content else "not Unicode text. Save it as UTF-8"
        raise ValueError(f"{file} is {_other_kind(file) or what}. {WANTED}") from None
    except (ValueError, RecursionError) as error:
        what = f"is {kind}, and " if (kind := _other_kind(file)) else ""
        form = "JSON" if as_json else "TOML"
        raise ValueError(f"{file} {what}cannot be read as {form}: {error}. {WANTED}") from None
    if isinstance(data, dict) and "entries" in data:
        return game.from_record(Record.read(file))
    if isinstance(data, dict) and "nbformat" in data:
        raise ValueError(f"{file} is a notebook. {WANTED}")
    if isinstance(data, dict) and "rules" in data and (len(data) == 1 or "format" in data):
        data = data["rules"]
    if not (data and isinstance(data, dict)):
        raise ValueError(f"{file} holds {quoted(data) if data else 'no rules'}. {WANTED}")
    return data


def _other_kind(file: str) -> str | None:
    """What its name says that it is, if that is nothing that holds rules."""
    suffix = Path(file).suffix.lower()
    return None if suffix in ("", ".toml", ".json", ".txt") else f"a {suffix} file"


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise ValueError(f"{quoted(name)} is given twice; name it once.")
        found[name] = value
    return found
