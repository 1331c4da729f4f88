"""Judging a student's answer."""

import io
import math
import os
import re
import site
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from numbers import Real
from pathlib import Path
from random import Random
from typing import Literal, TypeVar

import numpy as np

from playground.core.errors import quoted
from playground.core.words import counted
from playground.course.checking.exercise import CheckResult, Exercise, Wrong
from playground.course.checking.signatures import signature
from playground.course.pictures import pictures_of
from playground.runtime import background
from playground.runtime.time_limit import TICK, OutOfTime, TimeLimit

# Running a student's code, and stopping it if it never ends.

T = TypeVar("T")

WATCH_SECONDS = 10
SECONDS_TO_STOP = 2


def within(seconds: float, work: Callable[[], T]) -> T:
    """What `work` returns or raises, or `OutOfTime`. Code that cannot be stopped is left in its thread."""
    limit = TimeLimit(seconds)

    def limited() -> T:
        with limit.enforced():
            return work()

    if not background.HAS_THREADS:
        return limited()
    outcome = background.start(limited)
    try:
        while not (outcome.done() or limit.passed):
            wait([outcome], TICK)
    finally:  # also when the kernel is interrupted
        limit.expire()
        wait([outcome], SECONDS_TO_STOP)
    if not outcome.done():
        raise OutOfTime
    return outcome.result()


def run_to_watch(function: Callable[..., T], *arguments: object) -> T:
    """Run a student's function for the stepper, within a time limit.

    All the positions that it reaches are kept, so it may not run long.
    """
    try:
        return within(WATCH_SECONDS, partial(function, *arguments))
    except OutOfTime:
        raise ValueError(
            f"It was stopped after {WATCH_SECONDS} seconds. Watch it on something smaller."
        ) from None


# Trying an answer on an exercise's cases, and putting whatever happens into words.

_FOLDERS = Path(__file__).parents[2], sysconfig.get_path("stdlib"), *site.getsitepackages(), site.USER_SITE
LIBRARIES = (*(f"{folder}{os.sep}" for folder in _FOLDERS), "<frozen")

FAILS = "It fails on this case."
FAILS_A_HIDDEN_CASE = "It fails on a hidden case."
WORKSHEETS_FAULT = "The worksheet is at fault."
"""How a verdict starts when the teacher must look at it."""

MOST_SLOW = 3
"""After this many cases have run out of time, the rest count as failed."""

Hidden = Literal["shown", "secret", "left out"]
"""What becomes of hidden cases: in the teacher's notebook, in marking, and in a hand-in's own `check`."""

NEEDS_A_NAME = (
    'This question is made for you. Put your full name in `Checker(..., student="")` at the top, '
    "and run the cells again."
)


def judge_answer(
    exercise: Exercise, answer: object, seed: int = 0, student: str = "", hidden: Hidden = "shown"
) -> CheckResult:
    """Judge an answer on its exercise's cases, and tell of the first that fails, which is the smallest.

    Marking gives another seed.
    """
    if exercise.personal and not signature(student):
        return CheckResult("to do", exercise.title, NEEDS_A_NAME)
    rng = Random(f"{signature(student)}: {exercise.name}" if exercise.personal else seed)
    if answer is ...:
        question = exercise.draw(next(iter(exercise.cases(rng)), None)) if exercise.personal else None
        what = f"Put your answer in `{exercise.name}`, and run the cell again."
        return CheckResult("to do", exercise.title, what, pictures=pictures_of(question))
    verdicts: list[CheckResult] = []
    slow = 0
    for case, is_hidden in _cases(exercise, rng, hidden):
        # An endless answer would otherwise use up its time on each of hundreds of cases.
        verdict, timed_out = (
            _on_one_case(exercise, answer, case) if slow < MOST_SLOW else (verdicts[-1], False)
        )
        slow += timed_out
        if is_hidden and hidden == "secret":
            verdict = CheckResult(verdict.state, exercise.title, "" if verdict else FAILS_A_HIDDEN_CASE)
        verdicts.append(verdict)
        if not (verdict or exercise.partial):
            return verdict
    tried, passed = len(verdicts), sum(map(bool, verdicts))
    if (failed := next((each for each in verdicts if not each), None)) is None:
        count = f"`{exercise.name}` passes all {tried:,} cases." if tried > 1 else ""
        return CheckResult(
            "right", exercise.title, f"{count} {verdicts[-1].what if verdicts else ''}".strip()
        )
    if failed.state == "to do" and not passed:
        return failed
    what = f"It passes {passed:,} of {tried:,} cases. {failed.what}"
    return replace(failed, state="wrong", what=what, part=passed / tried)


def _cases(exercise: Exercise, rng: Random, hidden: Hidden) -> Iterator[tuple[object, bool]]:
    yield from ((case, False) for case in exercise.cases(rng))
    if exercise.hidden and hidden != "left out":
        yield from ((case, True) for case in exercise.hidden(rng))


def _on_one_case(exercise: Exercise, answer: object, case: object) -> tuple[CheckResult, bool]:
    """The verdict, and whether the answer ran out of time."""
    drawn = pictures_of(exercise.draw(case))  # first, since an answer may change its case
    printed = _Tail()
    try:
        with redirect_stdout(printed):
            remark = within(exercise.seconds, partial(_judged, exercise, answer, case))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if stub := _unwritten(error):
            return CheckResult("to do", exercise.title, f"Complete `{stub}`, and run the cell again."), False
        wrong = error if isinstance(error, Wrong) else _explained(error, exercise, answer)
        pictures = drawn if wrong.picture is None else pictures_of(wrong.picture)
        hint = wrong.hint or exercise.hint
        verdict = CheckResult("wrong", exercise.title, wrong.what, hint, pictures, printed.last_lines())
        return verdict, isinstance(error, OutOfTime)
    return CheckResult("right", exercise.title, remark or ""), False


def _judged(exercise: Exercise, answer: object, case: object) -> str | None:
    """The judge's remark. One that returns its verdict, and does not raise it, must not pass everything."""
    returned: object = exercise.judge(answer, case)
    if returned is None or isinstance(returned, str):
        return returned
    if isinstance(returned, Wrong):
        raise returned
    is_number = isinstance(returned, Real | np.bool_)
    if is_number and returned == 1:
        return None
    if not isinstance(returned, np.ndarray) and not returned:
        raise Wrong(FAILS)
    why = "Part marks go by cases, with `partial=True`: a" if is_number else "A"
    raise Wrong(
        f"{WORKSHEETS_FAULT} Its judge returned {quoted(returned)}, which does not count as right. "
        f"{why} judge raises `Wrong`, or returns `True` or `False`."
    )


def _unwritten(error: BaseException) -> str | None:
    """The function that is still to be written, which may be that of an earlier exercise."""
    stubs = (cause for cause in _causes(error) if isinstance(cause, NotImplementedError))
    return next(
        (traceback.extract_tb(stub.__traceback__)[-1].name for stub in stubs if stub.__traceback__), None
    )


def _explained(error: BaseException, exercise: Exercise, answer: object) -> Wrong:
    causes = list(_causes(error))
    theirs = [(cause, line) for cause in causes if (line := _their_line(cause, exercise, answer))]
    cause, line = theirs[-1] if theirs else (error, "")
    if isinstance(error, OutOfTime):
        limit = counted(math.ceil(exercise.seconds), "second")
        return Wrong(
            f"It was still running after {limit}, and was stopped{line}.",
            f"Look for a loop that never ends, or work that is done again and again. {exercise.hint}",
        )
    if line:
        return Wrong(f"It raised an error{line}. {said(cause)}")
    if isinstance(error, AssertionError):
        return Wrong(str(error).strip() or f"{FAILS} {_asserted(error)}".strip())
    if isinstance(error, PermissionError):
        return Wrong(f"{WORKSHEETS_FAULT} Its judge cannot open a file. {said(error)}")
    return Wrong(f"The check could not use `{exercise.name}`, or what it returned. {said(error)}")


def _asserted(error: AssertionError) -> str:
    line = traceback.extract_tb(error.__traceback__)[-1].line or ""
    return f"The check was `{line}`." if re.match(r"assert .*[^(\\]$", line) else ""


def said(error: BaseException) -> str:
    """The error's kind and its first line."""
    text = str(error)
    if isinstance(error, SyntaxError) and error.lineno:  # without the file name that a cell is given
        text = f"{error.msg}, at line {error.lineno}"
    message = text.strip().partition("\n")[0][:300]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _their_line(error: BaseException, exercise: Exercise, answer: object) -> str:
    """The last line of the student's own that was running."""
    judge = (exercise.judge.__code__.co_filename, exercise.name)
    beside_the_judge = getattr(answer, "__module__", None) == exercise.judge.__module__
    not_theirs = LIBRARIES if beside_the_judge else (*LIBRARIES, judge[0])
    frames = traceback.extract_tb(error.__traceback__)[:]
    frames = [f for f in frames if not f.filename.startswith(not_theirs) and (f.filename, f.name) != judge]
    if not frames:
        return ""
    last = frames[-1]
    return f" at `{last.line}`" if last.line else f" in line {last.lineno}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """A game wraps a bot's error in one of its own."""
    while error is not None:
        yield error
        error = error.__cause__


class _Tail(io.TextIOBase):
    """The end of what was printed. A `print` in an endless loop would otherwise drown the page."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-600:]
        return len(text)

    def last_lines(self) -> str:
        return "\n".join(self.text.splitlines()[-8:])
