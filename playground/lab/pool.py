"""Workers for work that takes long. In a thread, it would slow every visitor's page."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from multiprocessing.util import Finalize
from typing import Any

from playground.lab import background

if background.HAS_THREADS:
    from playground.lab import processes as workers
else:
    from playground.lab import web_workers as workers  # type: ignore[no-redef]

CORES = workers.CORES
SPARE_CORES = max(1, min(4, CORES - 1))
"""What a server can give away and still answer."""


class Pool(Executor):
    """Starts on first use, and again after a worker has died. The nicer, the more it yields to others."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size = size
        self._niceness = niceness
        self._workers: Any = None
        self._lock = threading.Lock()
        # At its end, a process of multiprocessing's waits for its children, and idle workers would keep it.
        Finalize(None, self.kill, exitpriority=20)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with self._lock:
            if self._workers:
                with suppress(BrokenExecutor):
                    return self._workers.submit(function, *args, **kwargs)  # type: ignore[no-any-return]
            self._workers = workers.executor(self.size, self._niceness)
            return self._workers.submit(function, *args, **kwargs)  # type: ignore[no-any-return]

    def kill(self) -> None:
        """End whatever the workers are doing. The next task starts new ones."""
        with self._lock:
            running, self._workers = self._workers, None
        if running:
            running.shutdown(kill_workers=True)


BOT_WORKERS = Pool(max(2, SPARE_CORES), niceness=5)
"""Where a dashboard's bots think. At least two, so that one long thought holds up no other."""
