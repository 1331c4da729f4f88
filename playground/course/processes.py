"""A process for each student's code, so that whatever it does costs nobody else. It is no sandbox."""

import json
import multiprocessing
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil

from playground.core import own_files
from playground.core.time_limit import TICK, TimeLimit
from playground.course import student
from playground.course.submissions import is_clutter

MAX_MEMORY = 2 * 2**30
STARTUP = 120
"""Seconds for Python to start, which do not count against the student."""

ENVIRONMENT = {
    "LOKY_MAX_CPU_COUNT": "1",  # a student's simulations keep to their own process
    "PYTHONWARNINGS": "ignore:resource_tracker",  # which tidies up after one that is ended, and would say so
}


class ProcessEnded(ValueError):
    """The process has been ended, and this is why."""


class StudentProcess:
    """One student's process. It works in a scratch folder, with a copy of their own if they handed one in."""

    def __init__(self, own_folder: Path | None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True)
        if own_folder:
            with suppress(OSError):  # a file that cannot be copied matters only if their code asks for it
                shutil.copytree(own_folder, self._folder.name, dirs_exist_ok=True, ignore=_clutter)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=student.serve, args=(theirs, self._folder.name))
        with _environment(ENVIRONMENT):
            self._process.start()
        theirs.close()
        self._watched = psutil.Process(self._process.pid)
        self._closing = threading.Lock()
        self._closed = False
        self._left, self._allowed = 0.0, 0.0

    def allow(self, seconds: float) -> None:
        """Time passes only while the process is being waited for."""
        self._left = self._allowed = seconds

    def ask(self, request: str, *arguments: object) -> Any:
        """What the method of `student.Student` returns. Answers come as JSON, so reading one runs no code."""
        limit = TimeLimit(self._left, time.monotonic)
        try:
            self._pipe.send((request, arguments, self._left))
            while not self._pipe.poll(TICK) and not limit.passed:
                if self._watched.memory_info().rss > MAX_MEMORY:
                    raise self._end(f"took more than {MAX_MEMORY / 2**30:g} GB of memory")
            self._left = limit.left
            if self._left <= 0:
                raise self._end(f"was still running at the limit of {self._allowed:g} s")
            return json.loads(self._pipe.recv_bytes())
        except (EOFError, OSError, psutil.Error):
            raise self._end("made Python quit or crash") from None

    def run(self, cells: list[str], seconds: float) -> list[str]:
        """Run all the cells, and say what went wrong in any. What is left of `seconds` stays allowed."""
        errors, place = [], "Starting Python"
        try:
            self.allow(STARTUP)
            self.ask("start", own_files.LOADED)
            self.allow(seconds)
            for number, cell in enumerate(cells, 1):
                place = f"Code cell {number}" if len(cells) > 1 else "Its code"
                if error := self.ask("run", cell):
                    errors.append(f"{place} raised {error}")
        except ProcessEnded as why:
            raise ProcessEnded(f"{place} {why}.") from None
        return errors

    def _end(self, why: str) -> ProcessEnded:
        self.close()
        return ProcessEnded(why)

    def close(self) -> None:
        with self._closing:
            if not self._closed:
                self._closed = True
                student.end_with_children(self._watched)
                self._process.join()
                self._pipe.close()
                self._folder.cleanup()


@contextmanager
def _environment(values: dict[str, str]) -> Iterator[None]:
    """`multiprocessing` has no other way to give a process its environment."""
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)


def _clutter(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if is_clutter(name)]


class StudentProcesses:
    """Ends all that it has started when its `with` is left, however that happens."""

    def __init__(self) -> None:
        self._started: list[StudentProcess] = []
        self._lock = threading.Lock()
        self._open = True

    def start(self, own_folder: Path | None) -> StudentProcess:
        with self._lock:
            if not self._open:
                raise ProcessEnded("It was interrupted.")
            self._started.append(StudentProcess(own_folder))
            return self._started[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._open = False
        for process in self._started:
            process.close()
