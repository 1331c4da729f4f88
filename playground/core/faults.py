"""Reporting that a user's code failed: whose code it was, what it did, and at which line."""

import os
import re
import sysconfig
import traceback
from pathlib import Path
from types import CodeType, FrameType

FAULTS = (Exception, SystemExit)
"""What to catch around a user's code: its `exit()` must not end the server."""

IN_POSITION = "\nin this position:\n"

AS_UTF_8 = "Save it as plain text, in UTF-8."

_NOT_THEIRS = (
    "<frozen",
    f"{Path(__file__).parents[1]}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib")),
)


class Stopped(ValueError):
    """A user's code has run out of time. The message names the method and the line."""


class Fault(ValueError):
    """A mistake in a user's code. Its message ends with the position, if there is one."""

    def __init__(self, message: str, position: object = None) -> None:
        super().__init__(
            message if position is None else f"{message.removesuffix('.')}{IN_POSITION}{position}"
        )

    def without_position(self) -> str:
        """The message for a screen, where the position is on show anyway, except for what it hides."""
        message, has_position, _ = str(self).partition(IN_POSITION)
        return f"{message} in the position on the board." if has_position else message


class BotFault(Fault):
    """A fault while a bot was thinking, which a tournament holds against that bot."""


def explained(error: BaseException, who: str = "The game") -> str:
    """A sentence for any error. A ValueError has been written for people already."""
    return str(error) if isinstance(error, ValueError) else raised(error, who)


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
    return f"{who} {what}{where(error)}."


def is_users_code(code: CodeType) -> bool:
    """Whether code is neither ours, nor Python's, nor an installed library's."""
    return not code.co_filename.startswith(_NOT_THEIRS)


def where(error: BaseException) -> str:
    """The end of a sentence that names the last line of the user's own code to run, and its function."""
    calls = list(traceback.walk_tb(error.__traceback__))
    theirs = [call for call in calls if is_users_code(call[0].f_code)]
    return "".join(f", at line {line} in {function_in(frame)}" for frame, line in (theirs or calls)[-1:])


def function_in(frame: FrameType) -> str:
    """The name of the function that a frame runs, with its class. A comprehension counts as its function."""
    name = re.sub(r"(\.<locals>)?\.<(listcomp|dictcomp|setcomp|genexpr)>", "", frame.f_code.co_qualname)
    return "the file" if name == "<module>" else name.rpartition("<locals>.")[2]


def fault_in_file(error: BaseException, path: Path) -> Fault:
    """The error, at the last line of the user's own code: in the file at `path`, or in a neighbour."""
    frames = [(f.filename, f.lineno, f.line) for f in traceback.extract_tb(error.__traceback__)]
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno, error.text))
        advice = f". {AS_UTF_8}" if "can't decode" in error.msg or "Non-UTF-8" in error.msg else ""
        what = f"{type(error).__name__}: {error.msg}{advice}"
    elif isinstance(error, SystemExit):
        what = 'It ends the program. Put that under `if __name__ == "__main__":`.'
    elif isinstance(error, Stopped):
        what = str(error)
    own = [frame for frame in frames if frame[0] == str(path) or Path(frame[0]).parent == path.parent]
    if not own:
        return Fault(f"{path}: {what}")
    name, number, line = own[-1]
    return Fault(f"{name}, line {number}:\n    {(line or '').strip()[:200]}\n{what}")
