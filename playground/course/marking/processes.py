"""A process for each student's code, so that whatever it does costs nobody else."""

import json
import multiprocessing
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil

from playground.course.checking.cells import only_definitions
from playground.course.marking import student
from playground.course.marking.unpacking import copy_files, is_clutter
from playground.runtime.time_limit import TICK, TimeLimit

MAX_MEMORY = 2 * 2**30
MOST_ERRORS = 3
"""One cell's error tends to bring more, which say nothing new."""
STARTUP = 120
"""Seconds for Python to start, which do not count against the student."""

ENVIRONMENT = {
    "LOKY_MAX_CPU_COUNT": "1",  # a student's simulations keep to their own process
    "PYTHONWARNINGS": "ignore:resource_tracker",  # which tidies up after one that is ended, and would say so
    "PYTHONSAFEPATH": "1",  # a hand-in called random.py, in the teacher's folder, is not imported
}

FILES_FOR_EACH, SPARE_FILES = 3, 64
"""How many open files a running process costs this one, and how many are left for other uses."""

LONGEST_TEMPORARY_FOLDER = 70
"""A fork server has a socket in it, and a socket's path is limited."""


class ProcessEnded(ValueError):
    """The process has been ended, and this is why."""


class CellStopped(ProcessEnded):
    def __init__(self, why: str, index: int) -> None:
        super().__init__(why)
        self.index = index


class StudentProcess:
    """One student's process. It works in a scratch folder, with a copy of their own if they handed one in."""

    def __init__(self, provisions: student.Provisions, own_folder: Path | None) -> None:
        self._provisions = provisions
        self._folder = tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True)
        copy_files(provisions.copies, Path(self._folder.name))
        if own_folder:
            with suppress(OSError):  # a file that cannot be copied matters only if their code asks for it
                # A link stays a link, or it could bring in a file that they may not read.
                shutil.copytree(
                    own_folder, self._folder.name, symlinks=True, ignore=_clutter, dirs_exist_ok=True
                )
        context = _context()
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=student.serve, args=(theirs, self._folder.name))
        with _environment(
            ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(str(Path(p).resolve()) for p in sys.path)}
        ):
            self._process.start()
        theirs.close()
        self._watched = psutil.Process(self._process.pid)
        self._closing = threading.Lock()
        self.passed: list[str] = []
        """The exercises that were right when the notebook last checked them."""
        self._closed = False
        self._status: int | None = None
        self._left, self._allowed = 0.0, 0.0

    def allow(self, seconds: float) -> None:
        """Give the process this long. Time passes only while the process is being waited for."""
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
            self.close()
            asked = self._status == student.KEPT_ASKING
            raise ProcessEnded("kept waiting for input()" if asked else "made Python quit or crash") from None

    def begin(self, topic: str | None, seed: int) -> None:
        """Set the process up for a hand-in.

        With a `topic`, what the notebook checks is judged on this seed's cases.
        """
        self.allow(STARTUP)
        try:
            error = self.ask("start", self._provisions, topic, seed)
        except ProcessEnded as why:
            raise ProcessEnded(f"Starting Python, with any files of --with, {why}.") from None
        if error:
            raise self._end(f"The worksheet's files could not be run. {error}")

    def run(self, cells: list[str], seconds: float) -> list[str]:
        """Run all the cells, and say what went wrong in any. Then `seconds` are allowed once more."""
        errors = []
        self.allow(seconds)
        for index, cell in enumerate(cells):
            place = f"Code cell {index + 1}" if len(cells) > 1 else "Its code"
            try:
                error, self.passed = self.ask("run", cell)
            except ProcessEnded as why:
                raise CellStopped(f"{place} {why}.", index) from None
            if error:
                errors.append(f"{place} raised {error}")
        self.allow(seconds)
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
                self._status = self._process.exitcode
                self._process.close()  # or a large class runs out of open files
                self._pipe.close()
                self._folder.cleanup()


def most_at_once(wanted: int) -> int:
    """How many of these processes can run together. It raises the limit on open files as far as it may."""
    if sys.platform == "win32":
        return wanted
    import resource

    needed = SPARE_FILES + FILES_FOR_EACH * wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit, most = (needed if each == resource.RLIM_INFINITY else each for each in (soft, hard))
    if limit < needed:
        with suppress(ValueError, OSError):  # macOS has a lower limit than it tells
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(needed, most), hard))
            limit = min(needed, most)
    return min(wanted, max(1, (limit - SPARE_FILES) // FILES_FOR_EACH))


def _context() -> Any:
    """How students' processes are started.

    Where it is safe, each is forked from one clean process that has done the slow imports.
    """
    if sys.platform != "linux" or len(os.fsencode(tempfile.gettempdir())) > LONGEST_TEMPORARY_FOLDER:
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["playground.cli", student.__name__])
    return context


@contextmanager
def _environment(values: dict[str, str]) -> Iterator[None]:
    """Set these environment variables inside this block.

    `multiprocessing` has no other way to give a process its environment.
    """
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
    """Starts students' processes, and ends them all when its `with` is left, however that happens."""

    def __init__(self, provisions: student.Provisions) -> None:
        self._provisions = provisions
        self._started: list[StudentProcess] = []
        self._lock = threading.Lock()
        self._open = True

    def run(
        self,
        cells: list[str],
        own_folder: Path | None,
        seconds: float,
        topic: str | None = None,
        seed: int = 0,
    ) -> tuple[StudentProcess, list[str]]:
        """A process that has run the cells, and what went wrong in any.

        When a cell has to be stopped, all is run afresh with only that cell's definitions. When a second one
        has to be, all is run up to that one. What an earlier run passed stays passed.
        """
        cells = list(cells)
        stops: dict[int, str] = {}
        earned: list[str] = []
        while True:
            process = self._start(own_folder)
            process.begin(topic, seed)
            try:
                errors = process.run(cells, seconds)
            except CellStopped as stop:
                earned += process.passed
                if not stops:
                    stops[stop.index] = str(stop)
                    cells[stop.index] = only_definitions(cells[stop.index])
                elif stop.index in stops and cells[stop.index]:
                    cells[stop.index] = ""
                elif len(stops) == 1 and stop.index not in stops:
                    stops[stop.index] = f"{stop} Nothing from there on was run."
                    del cells[stop.index :]
                else:
                    stops.setdefault(stop.index, f"{stop} Only what had been checked by then counts.")
                    cells = []
            else:
                process.passed += earned
                return process, [*stops.values(), *errors[:MOST_ERRORS]]

    def _start(self, own_folder: Path | None) -> StudentProcess:
        with self._lock:
            if not self._open:
                raise ProcessEnded("It was interrupted.")
            self._started.append(StudentProcess(self._provisions, own_folder))
            return self._started[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._open = False
        for process in self._started:
            process.close()
