"""Errors, and the words to put in them."""

import difflib
import os
import re
import reprlib
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

UPGRADE = (
    "Upgrade Playground from where you got it: `git pull` in a clone, or `pip install` the newer wheel or "
    "git address. The package called playground on PyPI is unrelated."
)

FAULTS = (Exception, SystemExit)
"""What to catch around a user's code: its `exit()` must not end the server."""

_NOT_THEIRS = (
    "<frozen",
    f"{Path(__file__).parents[1]}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib")),
)


class Stopped(ValueError):
    """A user's code has run out of time. The message names the method and the line."""


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid."""


def quoted(value: object, longest: int = 80) -> str:
    """A value's repr, cut short: it may be megabytes of somebody's file."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = longest
    return brief.repr(value)


def raised(error: BaseException, who: str = "The game") -> str:
    """A sentence for an error in a user's code, which was not written for people: what it was, and where."""
    if isinstance(error, Stopped):
        return str(error)
    if isinstance(error, SystemExit):
        what = "called exit()"
    elif isinstance(error, MemoryError):
        what = "ran out of memory"
    else:
        what = f"raised {type(error).__name__}: {error}".removesuffix(".")
    calls = list(traceback.walk_tb(error.__traceback__))
    theirs = [call for call in calls if not call[0].f_code.co_filename.startswith(_NOT_THEIRS)]
    where = [f", at line {line} in {function_in(frame)}" for frame, line in (theirs or calls)[-1:]]
    return f"{who} {what}{''.join(where)}."


def function_in(frame: FrameType) -> str:
    """The name of the function that a frame runs, with its class. A comprehension counts as its function."""
    name = re.sub(r"(\.<locals>)?\.<(listcomp|dictcomp|setcomp|genexpr)>", "", frame.f_code.co_qualname)
    return "the file" if name == "<module>" else name.rpartition("<locals>.")[2]


def unknown(kind: str, name: object, known: Iterable[str]) -> ValueError:
    """The error for a mistyped name, with the nearest real one."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name)[:80].lower(), names, n=1, cutoff=0.5)
    guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return ValueError(f"There is no {kind} {quoted(name)}.{guess} Choose from: {', '.join(names) or 'none'}.")
