"""Copying and comparing whatever an engine keeps in its attributes."""

from collections.abc import Hashable
from copy import deepcopy
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

UNCHANGING = frozenset({type(None), bool, int, float, str})
_ONE_OF_A_KIND = (Enum, bytes, complex, range, type, FunctionType, BuiltinFunctionType, ModuleType)


def copied(value: Any, copies: dict[int, Any]) -> Any:
    """What `deepcopy(value, copies)` gives: an object that is held twice is copied once.

    A search copies at every node, and `deepcopy` takes ten times as long.
    """
    kind = type(value)
    if kind in UNCHANGING:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if kind is list:
        twin = copies[id(value)] = value.copy()
        if not UNCHANGING.issuperset(map(type, value)):
            twin[:] = [copied(item, copies) for item in value]
        return twin
    if kind is dict and UNCHANGING.issuperset(map(type, value)):
        twin = copies[id(value)] = {}
        twin.update({key: copied(item, copies) for key, item in value.items()})
        return twin
    if kind is tuple and UNCHANGING.issuperset(map(type, value)):
        return value
    return deepcopy(value, copies)


def frozen(value: Any, met: dict[int, tuple[int, object]] | None = None) -> Hashable:
    """A hashable stand-in for a value, equal to another's if the two hold the same.

    It goes by contents, since an array's `==` gives no truth and a plain object's asks only who it is. `met`
    numbers the objects that have been frozen, so that they may refer to each other.
    """
    kind = type(value)
    if kind in UNCHANGING:
        return value  # type: ignore[no-any-return]
    if (kind is list or kind is tuple) and UNCHANGING.issuperset(map(type, value)):
        return tuple(value)
    met = {} if met is None else met
    if kind is list or kind is tuple:
        return tuple([frozen(item, met) for item in value])
    if kind is dict:
        return frozenset([(frozen(key, met), frozen(item, met)) for key, item in value.items()])
    if kind is set or kind is frozenset:
        return frozenset([frozen(item, met.copy()) for item in value])
    if kind is np.ndarray:
        return (
            value.shape,
            value.dtype,
            frozen(value.tolist(), met) if value.dtype.hasobject else value.tobytes(),
        )
    if isinstance(value, np.generic):
        return frozen(value.item(), met)
    if isinstance(value, _ONE_OF_A_KIND):
        return value
    return _frozen_object(value, met)


def _frozen_object(value: Any, met: dict[int, tuple[int, object]]) -> Hashable:
    """An object by the parts from which `deepcopy` would rebuild it."""
    # Which equal values are one and the same object matters only if they can change.
    kind: Any = type(value)
    changeable = kind.__hash__ in (None, object.__hash__)
    if id(value) in met:
        return "the same as", met[id(value)][0]
    met[id(value)] = len(met), value  # held, or its id could be used again
    try:
        parts = value.__reduce_ex__(4)
    except TypeError:  # it copies itself, and does not say of what
        return kind, id(value)
    if isinstance(parts, str):
        return kind, parts
    _, arguments, state, items, entries = (*parts, None, None, None)[:5]
    contents = frozen([arguments, state, list(items or ()), dict(entries or ())], met)
    if not changeable:
        del met[id(value)]
    return kind, contents
