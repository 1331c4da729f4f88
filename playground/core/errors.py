"""Errors, and the words to put in them."""

import difflib
import reprlib
from collections.abc import Iterable

UPGRADE = (
    "Upgrade Playground from where you got it: `git pull` in a clone, or `pip install` the newer wheel or "
    "git address. The package called playground on PyPI is unrelated."
)


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid."""


def quoted(value: object, longest: int = 80) -> str:
    """A value's repr, cut short: it may be megabytes of somebody's file."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = longest
    return brief.repr(value)


def unknown(kind: str, name: object, known: Iterable[str]) -> ValueError:
    """The error for a mistyped name, with the nearest real one."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name)[:80].lower(), names, n=1, cutoff=0.5)
    guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return ValueError(f"There is no {kind} {quoted(name)}.{guess} Choose from: {', '.join(names) or 'none'}.")


class Unsuited(ValueError):
    """A method cannot be used on this game, such as one that has too many states for it."""
