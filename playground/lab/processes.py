"""A `Pool`'s workers, as processes."""

import os
import signal
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

import loky

from playground.core import own_files
from playground.lab import background

# Nothing is ever sent. The writing end closes when this process ends, however it ends.
_PARENT_ALIVE, _HELD = Pipe(duplex=False)

CORES: int = loky.cpu_count()

IDLE_SECONDS = 600


def executor(size: int, niceness: int) -> Any:
    return loky.ProcessPoolExecutor(
        size,
        timeout=IDLE_SECONDS,
        initializer=_set_up_worker,
        initargs=(_PARENT_ALIVE, niceness, own_files.LOADED),
    )


def _set_up_worker(parent_alive: Any, niceness: int, files: list[own_files.OwnFile]) -> None:
    """Left alone, loky's workers outlive a killed server."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            parent_alive.recv()
        os._exit(0)

    background.start(wait)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent deals with it
    if hasattr(os, "nice"):
        os.nice(niceness)
    with background.all_inline():
        own_files.run_in_worker(files)
