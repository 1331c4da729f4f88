"""Processes for work that takes long. In a thread, it would slow every visitor's page."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.util import Finalize
from typing import Any

import loky

from playground.core import own_files
from playground.lab import background

# Nothing is ever sent. The writing end closes when this process ends, however it ends.
_PARENT_ALIVE, _HELD = Pipe(duplex=False)

CORES: int = loky.cpu_count()
SPARE_CORES = max(1, min(4, CORES - 1))
"""What a server can give away and still answer."""

IDLE_SECONDS = 600


class Pool(Executor):
    """Starts on first use, and again after a worker has died. The nicer, the more it yields to others."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size = size
        self._niceness = niceness
        self._processes: Any = None
        self._lock = threading.Lock()
        # At its end, a process of multiprocessing's waits for its children, and idle workers would keep it.
        Finalize(None, self.kill, exitpriority=20)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with self._lock:
            if self._processes:
                with suppress(BrokenExecutor):
                    return self._processes.submit(function, *args, **kwargs)  # type: ignore[no-any-return]
            self._processes = loky.ProcessPoolExecutor(
                self.size,
                timeout=IDLE_SECONDS,
                initializer=_set_up_worker,
                initargs=(_PARENT_ALIVE, self._niceness, own_files.LOADED),
            )
            return self._processes.submit(function, *args, **kwargs)  # type: ignore[no-any-return]

    def kill(self) -> None:
        """End whatever the workers are doing. The next task starts new ones."""
        with self._lock:
            processes, self._processes = self._processes, None
        if processes:
            processes.shutdown(kill_workers=True)


BOT_WORKERS = Pool(max(2, SPARE_CORES), niceness=5)
"""Where a dashboard's bots think. At least two, so that one long thought holds up no other."""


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
