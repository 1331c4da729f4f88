"""Stopping somebody's own code that has got stuck, in any thread and on any system."""

import threading

from playground.core.time_limit import raise_in

PATIENCE = 3.0
"""Seconds that the code may go without a sign of life."""
TICK = 0.05


class Stuck(BaseException):
    """Not an Exception, so that the stuck code's own `except Exception` lets it pass."""


class Watchdog:
    """Until it is stopped, raises Stuck in the thread that made it, unless `fed` is set every so often."""

    def __init__(self) -> None:
        self.fed = True
        self._watched = threading.get_ident()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """May itself be interrupted by a Stuck that was on its way, but none comes afterwards."""
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        hungry = 0.0  # counted in ticks, so that a machine that was asleep is not taken for a loop
        while not self._stopped.wait(TICK):
            hungry, self.fed = (0 if self.fed else hungry + TICK), False
            if hungry >= PATIENCE:
                hungry = 0
                raise_in(self._watched, Stuck)
