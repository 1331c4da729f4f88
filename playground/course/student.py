"""What happens inside a student's process: their cells run, and their answers and their bot are asked."""

import faulthandler
import json
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import psutil

from playground.core import own_files
from playground.core.bots import BotFault, ask
from playground.course.exercise import exercises_of
from playground.course.judging import judge_answer, said
from playground.games.shamano.game import Shamano
from playground.lab import background

BOT = "my_bot"
GRACE = 5


class Student:
    shell: Any

    def start(self, teachers_files: list[own_files.OwnFile]) -> None:
        """IPython runs the cells, so that magics work. Nothing is displayed, so no bot starts to play."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        own_files.run_in_worker(teachers_files)
        os.environ.update(IPYTHONDIR=str(Path(".ipython").resolve()), MPLBACKEND="Agg")
        sys.path.insert(0, str(Path.cwd()))
        self.shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        vars(self.shell.display_formatter)["format"] = lambda *shown, **options: ({}, {})
        for needs_a_screen in ("enable_gui", "showtraceback"):
            setattr(self.shell, needs_a_screen, lambda *arguments, **options: None)

    def run(self, cell: str) -> str | None:
        result = self.shell.run_cell(cell, store_history=True)
        return None if result.success else said(result.error_before_exec or result.error_in_exec)

    def check(self, topic: str, name: str, seed: int) -> tuple[str, str]:
        """By our own checks, whatever the notebook's `check` has become."""
        if name not in self.shell.user_ns:
            return "wrong", "The notebook does not define it, or its cell did not run."
        verdict = judge_answer(exercises_of(topic)[name], self.shell.user_ns[name], seed)
        return verdict.state, verdict.what

    def has_bot(self) -> bool:
        return callable(self.shell.user_ns.get(BOT))

    def move(self, position: Any, seed: int) -> dict[str, str]:
        try:
            return {"move": str(ask(self.shell.user_ns[BOT], position, Shamano.bots, Random(seed)).move)}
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
    background.start(_end_with_parent)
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
