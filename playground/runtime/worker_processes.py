"""A `Pool`'s workers, as processes."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import suppress
from functools import cache
from multiprocessing.util import is_exiting
from typing import Any

import loky
from loky.backend import get_context

from playground.runtime import background, own_files, watchdog

# Nothing is ever sent. The writing end closes when this process ends, however it ends.
_PARENT_ALIVE, _HELD = multiprocessing.Pipe(duplex=False)

CORES: int = loky.cpu_count()

IDLE_SECONDS = 600


class Worker:
    """A process that does one task at a time. Unlike the standard kind, it does not run `__main__` again."""

    def __init__(self, niceness: int) -> None:
        if is_exiting():
            raise RuntimeError("The program is ending, and starts no more workers.")
        self._pipe, theirs = multiprocessing.Pipe()
        setup = (theirs, _PARENT_ALIVE, niceness, own_files.LOADED, watchdog.seconds_in_force)
        self._process = get_context("loky").Process(target=_work, args=setup, daemon=True)
        self._process.start()
        theirs.close()

    async def run(self, task: bytes) -> bytes:
        """What `background.answer(task)` returns there. It raises if the worker has died."""
        return await asyncio.wrap_future(background.THREADS.submit(self._exchange, task))

    def end(self) -> None:
        if self._process.is_alive():
            with suppress(OSError):  # it has just ended by itself
                os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._process.join()

    def _exchange(self, task: bytes) -> bytes:
        self._pipe.send_bytes(task)
        return self._pipe.recv_bytes()


def idle_workers() -> list[Worker]:
    """Each pool keeps its own, since a process cannot be made less nice again."""
    return []


@cache
def loop() -> asyncio.AbstractEventLoop:
    """Where the pools hand out their tasks: a thread of its own, since a script has no event loop."""
    started = asyncio.new_event_loop()
    background.THREADS.submit(started.run_forever)
    return started


def _work(
    pipe: Any, parent_alive: Any, niceness: int, files: list[own_files.OwnFile], seconds: float | None
) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent_alive.recv()
        os._exit(0)

    background.start(end_with_parent)
    multiprocessing.current_process().daemon = False  # or a bot could start no process of its own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent deals with it
    if hasattr(os, "nice"):
        os.nice(niceness)
    with background.all_inline():
        own_files.run_in_worker(files)
    paths = [file.path for file in files]
    with watchdog.watching(paths, seconds, in_worker=True), suppress(EOFError, ConnectionError):
        while pipe.poll(IDLE_SECONDS):
            pipe.send_bytes(background.answer(pipe.recv_bytes()))
