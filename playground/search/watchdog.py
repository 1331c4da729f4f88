"""Stopping somebody's own code that has got stuck, in any thread and on any system."""

import ctypes
import threading
from typing import Self

PATIENCE = 3.0
"""Seconds that the code may go without a sign of life."""
TICK = 0.05


class Stuck(BaseException):
    """Not an Exception, so that the stuck code's own `except Exception` lets it pass."""


class Watchdog:
    """Raises Stuck inside its `with` block unless `fed` is set every so often."""

    def __enter__(self) -> Self:
        self.fed = True
        self._watched = ctypes.c_ulong(threading.get_ident())
        self._done = threading.Event()
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._done.set()
            self._interrupt(None)  # takes back one that is on its way

    def _watch(self) -> None:
        hungry = 0.0  # counted in ticks, so that a machine that was asleep is not taken for a loop
        while not self._done.wait(TICK):
            hungry, self.fed = (0 if self.fed else hungry + TICK), False
            with self._lock:
                if hungry >= PATIENCE and not self._done.is_set():
                    self._interrupt(ctypes.py_object(Stuck))

    def _interrupt(self, error: object) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(self._watched, error)
