"""An engine's state as JSON data and back, with its types. See docs/formats.md.

Plain data stays as it is. Anything else is a dictionary of one key, such as {"$tuple": [1, 2]}.
"""

import dataclasses
import json
import math
import re
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, Flag
from fractions import Fraction
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from playground.core.errors import quoted
from playground.core.faults import is_users_code
from playground.core.state import UNCHANGING

_TAG = re.compile(r"\$[^\W\d]\w*")
_DTYPE = re.compile(r"bool|u?int(8|16|32|64)|float(16|32|64)|object|<U\d{1,3}")
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_MAPPINGS: dict[str, Any] = {"dict": dict, "Counter": Counter, "OrderedDict": OrderedDict}
_FACTORIES = {kind.__name__: kind for kind in (int, float, str, bool, list, set, dict)}
MOST_CELLS = 1_000_000


class NotData(ValueError):
    """The state holds an object that cannot be written as JSON."""


class StateJson:
    """Writes and reads the states of one engine.

    It knows only the classes that the engine's code names, so reading imports nothing and calls none of them.
    """

    def __init__(self, engine: type) -> None:
        self._engine = engine

    @cached_property
    def _classes(self) -> dict[str, type]:
        return {kind.__name__: kind for kind in _classes_named_by(self._engine)}

    def written(self, state: Mapping[str, Any], *, or_named: bool = False) -> dict[str, Any]:
        """A state as JSON data. With `or_named`, an attribute that is no data stands as its class's name."""
        data = {}
        for name, value in state.items():
            try:
                data[name] = self._written(value)
            except (NotData, RecursionError) as error:
                if not or_named:
                    what = error if isinstance(error, NotData) else "itself"
                    raise NotData(
                        f"This needs the position as data, but {self._engine.__name__}.{name} holds {what}. "
                        "Give the engine a state() that returns JSON data, and a classmethod "
                        "from_state(state, rules) that reads it back."
                    ) from None
                data[name] = {"$object": type(value).__name__}
        return data

    def read(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The state that `written` wrote. Python's own values pass through, as in a `start` typed by hand."""
        state = {}
        for name, value in data.items():
            try:
                state[name] = self._read(value)
            except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
                raise ValueError(f"The position's {quoted(name)} cannot be read: {error}") from None
        return state

    def _written(self, value: Any) -> Any:
        kind = type(value)
        if kind in UNCHANGING:
            return value
        if kind is list:
            return [self._written(item) for item in value]
        if kind is dict and all(type(key) is str for key in value) and not _is_tagged(value):
            return {key: self._written(item) for key, item in value.items()}
        name, contents = self._tagged(value)
        return {f"${name}": contents}

    def _tagged(self, value: Any) -> tuple[str, Any]:
        kind, name, written = type(value), type(value).__name__, self._written
        if _COLLECTIONS.get(name) is kind:
            items = written(list(value))
            return name, items if kind is tuple else sorted(items, key=json.dumps)
        if _MAPPINGS.get(name) is kind:
            return name, [written(list(pair)) for pair in value.items()]
        if kind is defaultdict and value.default_factory in _FACTORIES.values():
            return name, [value.default_factory.__name__, [written(list(pair)) for pair in value.items()]]
        if kind is deque:
            return name, [written(list(value)), value.maxlen]
        if kind is Fraction:
            return name, [value.numerator, value.denominator]
        if kind is np.ndarray and _DTYPE.fullmatch(dtype := str(value.dtype)):
            return "array", {"dtype": dtype, "shape": list(value.shape), "cells": written(value.tolist())}
        if isinstance(value, np.generic) and (kind is np.str_ or _DTYPE.fullmatch(name)):
            return name, value.item()
        if _is_record(kind) and self._classes.get(name) is kind:
            return name, written(_contents(value))
        raise NotData(f"a {name}")

    def _read(self, data: Any) -> Any:
        if type(data) is list:
            return [self._read(item) for item in data]
        if type(data) is not dict:
            return data
        if not _is_tagged(data):
            return {key: self._read(item) for key, item in data.items()}
        [(tag, contents)] = data.items()
        return self._untagged(tag[1:], self._read(contents))

    def _untagged(self, name: str, contents: Any) -> Any:
        if name in self._classes:
            return _made(self._classes[name], contents)
        if name in _COLLECTIONS:
            return _COLLECTIONS[name](contents)
        if name in _MAPPINGS:
            return _MAPPINGS[name](dict(contents))
        if name in _READERS:
            return _READERS[name](contents)
        if name == "str_" or _DTYPE.fullmatch(name):
            return getattr(np, name)(_atom(contents))
        raise ValueError(f"{self._engine.__name__} uses no enum, dataclass or named tuple called {name}.")


def names_an_object(data: Mapping[str, Any]) -> bool:
    """Whether `written(or_named=True)` had to leave something out."""
    return any(type(value) is dict and list(value) == ["$object"] for value in data.values())


def _is_tagged(data: dict[Any, Any]) -> bool:
    return len(data) == 1 and isinstance(key := next(iter(data)), str) and bool(_TAG.fullmatch(key))


def _atom(value: Any) -> Any:
    if type(value) not in UNCHANGING:
        raise ValueError(f"{quoted(value)} is no single value.")
    return value


def _array(contents: Mapping[str, Any]) -> Any:
    dtype, shape, cells = contents["dtype"], tuple(contents["shape"]), [contents["cells"]]
    if not _DTYPE.fullmatch(dtype) or math.prod(max(side, 1) for side in shape) > MOST_CELLS:
        raise ValueError(f"an array holds up to {MOST_CELLS:,} numbers, truths, texts or objects.")
    for side in shape:
        if any(len(row) != side for row in cells):
            raise ValueError(f"its cells do not have the shape {list(shape)}.")
        cells = [cell for row in cells for cell in row]
    return np.fromiter(cells, dtype, len(cells)).reshape(shape)


def _left_out(name: object) -> None:
    raise ValueError(f"it is a {name}, which only the same deal can bring back.")


_READERS: dict[str, Callable[[Any], Any]] = {
    "defaultdict": lambda contents: defaultdict(_FACTORIES[contents[0]], contents[1]),
    "deque": lambda contents: deque(*contents),
    "Fraction": lambda contents: Fraction(int(contents[0]), int(contents[1])),
    "array": _array,
    "object": _left_out,
}


# The engine's own classes: enums, dataclasses and named tuples.


def _is_record(kind: type) -> bool:
    return (
        issubclass(kind, Enum)
        or dataclasses.is_dataclass(kind)
        or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    )


def _contents(record: Any) -> Any:
    if isinstance(record, Enum):
        return record.value if isinstance(record, Flag) else record.name
    if isinstance(record, tuple):
        return list(record)
    fields = (field.name for field in dataclasses.fields(record))
    return {name: getattr(record, name) for name in fields if hasattr(record, name)} | getattr(
        record, "__dict__", {}
    )


def _made(kind: Any, contents: Any) -> Any:
    if issubclass(kind, Enum):
        if not issubclass(kind, Flag) and contents not in kind.__members__:
            raise ValueError(f"{kind.__name__} has no {quoted(contents)}.")
        return kind(contents) if issubclass(kind, Flag) else kind[contents]
    if issubclass(kind, tuple):
        return kind._make(contents)
    record = object.__new__(kind)
    for name, value in contents.items():
        if name.startswith("__"):
            raise ValueError(f"{kind.__name__} has no field {name}.")
        object.__setattr__(record, name, value)
    for field in dataclasses.fields(kind):
        if field.init and not hasattr(record, field.name):
            raise ValueError(f"a {kind.__name__} needs its {field.name}.")
    return record


def _classes_named_by(engine: type) -> Iterator[type]:
    """The enums, dataclasses and named tuples that an engine's code names, itself or through its helpers."""
    waiting: list[Any] = [engine]
    met = {id(engine): engine}
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, type) and thing is not engine and _is_record(thing):
            yield thing
        for part in _parts(thing):
            if type(part) not in UNCHANGING and id(part) not in met:
                met[id(part)] = part
                waiting.append(part)


def _parts(thing: Any) -> list[Any]:
    if isinstance(thing, type):
        members = [
            each
            for name, each in vars(thing).items()
            if name in ("__init__", "__post_init__") or name[:2] != "__"
        ]
        return [*thing.__bases__, *members]
    if isinstance(thing, FunctionType):
        return [getattr(thing, "__wrapped__", None), *_named_in(thing)]
    if isinstance(thing, classmethod | staticmethod | property):
        return [thing.fget if isinstance(thing, property) else thing.__func__]
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    if isinstance(thing, list | tuple | set | frozenset):
        return [type(thing), *thing]
    if isinstance(thing, ModuleType):
        return []
    attributes = getattr(thing, "__dict__", {})  # a constant such as a card, or a function under `cache`
    return [type(thing), *attributes.values()] if _is_record(type(thing)) else [attributes.get("__wrapped__")]


def _named_in(function: FunctionType) -> list[Any]:
    """What a user's function refers to: its globals, what it takes from modules, and its closure."""
    if not is_users_code(function.__code__):
        return []
    names = sorted(set(_names_in(function.__code__)))
    named = [function.__globals__.get(name) for name in names]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not assigned yet
            named.append(cell.cell_contents)
    modules = [each for each in named if isinstance(each, ModuleType)]
    return named + [vars(module).get(name) for module in modules for name in names]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
