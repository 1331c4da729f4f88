"""A process for each student's code, so that whatever it does costs nobody else. It is no sandbox."""

import json
import multiprocessing
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

from playground.course import student
from playground.course.submissions import is_clutter

T = TypeVar("T")
R = TypeVar("R")

MAX_MEMORY = 2 * 2**30
STARTUP = 120
"""Seconds for Python to start, which do not count against the student."""

SURROUNDINGS = {
    "LOKY_MAX_CPU_COUNT": "1",  # a student's simulations keep to their own process
    "PYTHONWARNINGS": "ignore:resource_tracker",  # which tidies up after one that is ended, and would say so
}


class Gone(ValueError):
    """The process has been ended, and this is why."""


class Desk:
    """One student's process. It works in a scratch folder, with a copy of their own if they handed one in."""

    def __init__(self, own_folder: Path | None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True)
        if own_folder:
            with suppress(OSError):  # a file that cannot be copied matters only if their code asks for it
                shutil.copytree(own_folder, self._folder.name, dirs_exist_ok=True, ignore=_clutter)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=student.serve, args=(theirs, self._folder.name))
        with _environment(SURROUNDINGS):
            self._process.start()
        theirs.close()
        self._watched = psutil.Process(self._process.pid)
        self._closing = threading.Lock()
        self._closed = False
        self.left, self._limit = 0.0, 0.0

    def allow(self, seconds: float) -> None:
        """Wind the clock, which runs only while the process is being waited for."""
        self.left = self._limit = seconds

    def ask(self, request: str, *arguments: object) -> Any:
        """What the method of `student.Student` returns. Answers come as JSON, so reading one runs no code."""
        deadline = time.monotonic() + self.left
        try:
            self._pipe.send((request, arguments, self.left))
            while not self._pipe.poll(0.05) and time.monotonic() < deadline:
                if self._watched.memory_info().rss > MAX_MEMORY:
                    raise self._gone(f"took more than {MAX_MEMORY / 2**30:g} GB of memory")
            self.left = deadline - time.monotonic()
            if self.left <= 0:
                raise self._gone(f"was still running at the limit of {self._limit:g} s")
            return json.loads(self._pipe.recv_bytes())
        except (EOFError, OSError, psutil.Error):
            raise self._gone("made Python quit or crash") from None

    def run(self, cells: list[str], seconds: float) -> list[str]:
        """Run all the cells, and say what went wrong in any. The clock then has what is left of `seconds`."""
        errors, place = [], "Starting Python"
        try:
            self.allow(STARTUP)
            self.ask("start")
            self.allow(seconds)
            for number, cell in enumerate(cells, 1):
                place = f"Code cell {number}" if len(cells) > 1 else "Its code"
                if error := self.ask("run", cell):
                    errors.append(f"{place} raised {error}")
        except Gone as why:
            raise Gone(f"{place} {why}.") from None
        return errors

    def _gone(self, why: str) -> Gone:
        self.close()
        return Gone(why)

    def close(self) -> None:
        with self._closing:
            if not self._closed:
                self._closed = True
                student.end_family(self._watched)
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


class Room:
    """Works on several students at a time, and ends all their processes when it is left, however it is."""

    def __init__(self, workers: int) -> None:
        self._threads = ThreadPoolExecutor(workers)
        self._desks: list[Desk] = []
        self._door = threading.Lock()
        self._open = True

    def desk(self, own_folder: Path | None) -> Desk:
        with self._door:
            if not self._open:
                raise Gone("It was interrupted.")
            self._desks.append(Desk(own_folder))
            return self._desks[-1]

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return self._threads.map(work, items)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._door:
            self._open = False
        for desk in self._desks:
            desk.close()
        self._threads.shutdown(cancel_futures=True)
