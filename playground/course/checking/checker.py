"""The `check` of a notebook."""

import os
from collections.abc import Callable

from playground.core.errors import quoted, unknown
from playground.core.words import listed
from playground.course.checking.exercise import LOOKS, CheckResult, CheckState
from playground.course.checking.judging import Hidden, judge_answer
from playground.course.checking.worksheet import worksheet_to_check

WATCHERS: list[Callable[["Checker", str, object, CheckResult], None]] = []
"""Each is told of every check: the exercise's name, the answer and the verdict. Marking adds one."""


class Checker:
    """Checks the answers of one notebook: `Checker("week3.py")`, or `Checker("a-star")` for the course's.

    Personal exercises are made from the `student`'s name.
    """

    def __init__(self, topic: str | os.PathLike[str], student: str = "") -> None:
        if not isinstance(topic, str | os.PathLike):
            raise ValueError(f'Name the exercises as in Checker("week3.py"), not by {quoted(topic)}.')
        self.student = str(student)
        self.worksheet = worksheet_to_check(os.fspath(topic))
        self._exercises = self.worksheet.exercises
        self._states: dict[str, CheckState] = dict.fromkeys(self._exercises, "to do")

    def __call__(self, answer: object = None, /, **named: object) -> CheckResult:
        """Check an answer: `check(my_function)`, or `check(my_guess=my_guess)` for a value."""
        if not named and hasattr(answer, "__name__"):
            named = {answer.__name__: answer}
        if len(named) != 1:
            raise ValueError(f"Write check(function) or check(name=value), not check({quoted(answer)}).")
        [(name, answer)] = named.items()
        # In marking, `passed` must open the cells that it opened for the student, who had no hidden cases.
        hidden: Hidden = "left out" if WATCHERS else "shown"
        verdict = judge_answer(self._exercises[self._known(name)], answer, 0, self.student, hidden)
        self._states[name] = verdict.state
        for watcher in WATCHERS:
            watcher(self, name, answer, verdict)
        return verdict

    def passed(self, *names: str) -> bool:
        """Whether these were right when last checked. If not, it says what the cell is waiting for."""
        if missing := [name for name in names if self._states[self._known(name)] != "right"]:
            print(f"Come back to this cell when the check has passed {listed(missing)}.")
        return not missing

    def progress(self) -> CheckResult:
        """What is done, and what is still to do."""
        lines = [
            f"{LOOKS[state][0]} {self._exercises[name].title} (`{name}`): {LOOKS[state][1].lower()}"
            for name, state in self._states.items()
        ]
        left, count = sum(state != "right" for state in self._states.values()), len(lines)
        title = f"{left} of {count} exercises" if left else f"all {count} exercises"
        return CheckResult("to do" if left else "right", title, "\n".join(lines))

    def _known(self, name: str) -> str:
        if name not in self._exercises:
            raise unknown("exercise", name, self._exercises)
        return name
