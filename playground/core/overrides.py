"""Checking, as a user's class is defined, that what it puts under one of our names fits there."""

import inspect
from collections.abc import Collection, Iterator
from typing import Any


def check_overrides(subclass: type, base: type, reserved: Collection[str] = ()) -> None:
    """Refuse a method or property of `base` that is replaced by something unlike it, or is `reserved`."""
    for owner, name in _users_names(subclass):
        ours, theirs = inspect.getattr_static(base, name, None), vars(owner)[name]
        if name in reserved:
            raise ValueError(f"{owner.__name__}.{name}: {name_is_taken(name, base)}")
        if isinstance(ours, property) and inspect.isfunction(theirs):
            raise ValueError(f"{owner.__name__}.{name} is read without a call, so put @property above it.")
        if inspect.isfunction(ours) or isinstance(ours, classmethod):
            arguments = _positional(getattr(base, name))
            own = theirs.__get__(None, owner) if isinstance(theirs, classmethod | staticmethod) else theirs
            if not takes(own, arguments):
                kind = "@classmethod" if isinstance(ours, classmethod) else "method"
                written = ", ".join(["cls"] * isinstance(ours, classmethod) + arguments)
                raise ValueError(
                    f"{owner.__name__}.{name} does not fit: in a {base.__name__}, that is the {kind} "
                    f"{name}({written}). Write it so. If yours means something else, rename it, to "
                    f"my_{name} for example."
                )


def name_is_taken(name: str, base: type) -> str:
    return f"{name} is a name that pg.{base.__name__} uses itself. Rename yours, to my_{name} for example."


def takes(function: Any, arguments: Collection[str]) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True


def _users_names(subclass: type) -> Iterator[tuple[type, str]]:
    """Each public name that a user's class or mixin defines, with that class."""
    for owner in subclass.__mro__:
        if owner.__module__.partition(".")[0] not in ("playground", "param"):
            yield from ((owner, name) for name in vars(owner) if not name.startswith("_"))


def _positional(function: Any) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
