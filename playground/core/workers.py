"""Processes for bots that think for long. In a thread, they would slow every visitor's page."""

import os
import threading
from concurrent.futures import Executor
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from loky import get_reusable_executor

# Nothing is ever sent. The writing end closes when this process ends, however it ends.
_LIFELINE, _HELD = Pipe(duplex=False)


def workers() -> Executor:
    """The shared pool. It starts on first use, and is replaced if a worker has died."""
    pool: Executor = get_reusable_executor(
        max_workers=max(1, min(4, (os.cpu_count() or 2) - 1)),
        timeout=600,
        initializer=_exit_with_parent,
        initargs=(_LIFELINE,),
    )
    return pool


def _exit_with_parent(lifeline: Any) -> None:
    """Left alone, loky's workers outlive a killed server."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
