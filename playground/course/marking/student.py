"""What happens inside a student's process: their cells run, and their answers and their bot are asked."""

import builtins
import faulthandler
import json
import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import psutil

from playground.core.bots import GAME_BOTS, ask
from playground.core.faults import BotFault
from playground.course.checking.checker import WATCHERS, Checker
from playground.course.checking.exercise import CheckResult, Exercise
from playground.course.checking.judging import WORKSHEETS_FAULT, judge_answer, said
from playground.course.checking.worksheet import worksheet_to_mark
from playground.course.marking.confinement import confine
from playground.course.marking.shell import Shell
from playground.runtime import background, own_files

BOT = "my_bot"
GRACE = 5
MOST_INPUTS = 100
KEPT_ASKING = 86
"""The exit status of a process that would ask for input for ever."""


@dataclass(frozen=True)
class Provisions:
    """What a student's process is given of the teacher's."""

    scripts: list[own_files.OwnFile]
    """They are run first."""
    python_path: list[str]
    """Without the teacher's folders. Running a script adds its own."""
    copies: dict[Path, Path]
    """The files to put in its scratch folder, by their places there."""
    readable: list[Path] | None = None
    """All that it may read outside that folder, or None if it is not confined."""
    listable: list[Path] = field(default_factory=list)


class Student:
    def __init__(self) -> None:
        self._inputs = 0
        self._exercises: dict[str, Exercise] = {}
        self._seed = 0
        self._signed = ""
        self._checked: dict[str, tuple[object, CheckResult]] = {}
        """Each answer that the notebook last checked, with its verdict on fresh cases."""

    def start(self, provisions: Provisions, topic: str | None, seed: int) -> str | None:
        """Run the teacher's scripts, and then confine this process. It gives their error, if any."""
        sys.path[:] = provisions.python_path
        # Before their folder is on the path, so that no file of theirs stands in for one of the teacher's.
        try:
            own_files.run_in_worker(provisions.scripts)
        except ValueError as error:
            return " ".join(str(error).split())
        scratch = Path.cwd()
        tempfile.tempdir = tempfile.mkdtemp(prefix=".tmp", dir=scratch)
        os.environ.update(TMPDIR=tempfile.tempdir, IPYTHONDIR=str(scratch / ".ipython"), MPLBACKEND="Agg")
        if provisions.readable is not None:
            confine(scratch, provisions.readable, provisions.listable)
        background.start(_end_with_parent)  # only now, since an older Linux confines no earlier thread
        sys.path.insert(0, str(scratch))
        self._shell = Shell.instance()
        vars(builtins)["input"] = self._input
        if topic:
            self._exercises, self._seed = worksheet_to_mark(topic).exercises, seed
            WATCHERS.append(self._note_check)
        return None

    def _input(self, prompt: object = "") -> str:
        self._inputs += 1
        if self._inputs > MOST_INPUTS:  # a loop is catching the error
            os._exit(KEPT_ASKING)
        raise EOFError("input() gets no answer in marking")

    def run(self, cell: str) -> tuple[str | None, list[str]]:
        """Run a cell, and return its error and all the exercises that were right when last checked."""
        self._inputs = 0
        result = self._shell.run_cell(cell, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        passed = [name for name, (_, verdict) in self._checked.items() if verdict]
        return None if error is None else said(error), passed

    def _note_check(self, checker: Checker, name: str, answer: object, verdict: CheckResult) -> None:
        """Judge a checked answer at once, since a later cell may reuse its name or that of a helper."""
        if checker.worksheet.exercises[name] is self._exercises.get(name):
            self._signed = checker.student
            self._checked[name] = answer, self._judge(name, answer) if verdict.share else verdict

    def signed(self) -> str:
        """The name that they gave their Checker."""
        checkers = (each for each in self._shell.user_ns.values() if isinstance(each, Checker))
        return self._signed or next((checker.student for checker in checkers), "")

    def check(self, name: str) -> dict[str, Any]:
        """What the name holds in the end. If that is wrong too, the verdict is on what was checked."""
        checked, earlier = self._checked.get(name, (None, None))
        if name not in self._shell.user_ns:
            undefined = "The notebook does not define it, or its cell did not run."
            verdict = CheckResult("wrong", self._exercises[name].title, undefined)
        else:
            verdict = self._judge(name, self._shell.user_ns[name])
        replaced = self._shell.user_ns.get(name) is not checked
        if (
            not verdict
            and replaced
            and earlier is not None
            and earlier.state == "wrong"
            and earlier.share >= verdict.share
        ):
            verdict = earlier
        return verdict.as_json()

    def _judge(self, name: str, answer: object) -> CheckResult:
        """Judge an answer by the teacher's exercise, whatever the notebook's `check` has become."""
        exercise = self._exercises[name]
        try:
            return judge_answer(exercise, answer, self._seed, self.signed(), "secret")
        except Exception as error:
            what = type(error).__name__ if exercise.hidden else said(error)  # its message may quote a case
            return CheckResult(
                "wrong", exercise.title, f"{WORKSHEETS_FAULT} Its `cases` or `draw` raised {what}"
            )

    def has_bot(self) -> bool:
        return callable(self._shell.user_ns.get(BOT))

    def move(self, game: str, position: Any, seed: int) -> dict[str, str]:
        try:
            return {"move": str(ask(self._shell.user_ns[BOT], position, GAME_BOTS[game], Random(seed)).move)}
        except BotFault as fault:
            if isinstance(fault.__cause__, NotImplementedError):
                return {"fault": f"{BOT} has not been written yet."}
            return {"fault": str(fault).partition("\n")[0][:300]}


def serve(pipe: Any, folder: str) -> None:
    if sys.platform != "win32":
        os.setsid()  # whatever it starts can then be found, even once its parent has gone
    os.chdir(folder)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    student = Student()
    try:
        while True:
            request, arguments, seconds = pipe.recv()
            # Should the teacher's process be killed, this ends even code that lets no other thread run.
            faulthandler.dump_traceback_later(max(seconds, 0) + GRACE, exit=True, file=nowhere)
            answer = getattr(student, request)(*arguments)
            faulthandler.cancel_dump_traceback_later()
            pipe.send_bytes(json.dumps(answer).encode())
    finally:
        end_with_children(psutil.Process())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_with_children(psutil.Process())


def end_with_children(process: psutil.Process) -> None:
    """End a student's process, and all that it started."""
    with suppress(psutil.Error):
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        process.kill()
