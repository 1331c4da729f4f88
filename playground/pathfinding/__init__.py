"""The pathfinding lab."""

from typing import Any


def pathfinding_lab(*args: Any, **kwargs: Any) -> Any:
    raise NotImplementedError
