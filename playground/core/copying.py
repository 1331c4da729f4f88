"""Copying an engine's state. A search does so at every node, and `deepcopy` takes ten times as long."""

from copy import deepcopy
from typing import Any

UNCHANGING = frozenset({type(None), bool, int, float, str})


def copied(value: Any, copies: dict[int, Any]) -> Any:
    """What `deepcopy(value, copies)` gives: an object that is held twice is copied once."""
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
