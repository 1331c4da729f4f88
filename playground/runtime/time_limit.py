"""Time limits."""

import ctypes
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Interrupting running code in a browser's Python, which has neither threads nor timers for that.

# Pyodide keeps reading item 0 of its interrupt buffer for a signal. Real shared memory would need special
# headers from the site's host, but an object that looks at the clock does as well.
CLOCK_AS_BUFFER = """(milliseconds, signal) => {
  let due = performance.now() + milliseconds
  return {
    get 0() { return performance.now() < due ? 0 : (due = performance.now() + milliseconds, signal) },
    set 0(cleared) {},
  }
}"""

_calls: list[Callable[[], None]] = []


@contextmanager
def every(seconds: float, call: Callable[[], None]) -> Iterator[None]:
    """Call `call` this often inside this block. What it raises is raised in the code that is running."""
    import pyodide_js
    from pyodide.code import run_js

    signal.signal(signal.SIGTERM, _ring)
    pyodide_js.setInterruptBuffer(run_js(CLOCK_AS_BUFFER)(1000 * seconds, int(signal.SIGTERM)))
    _calls.append(call)
    try:
        yield
    finally:
        _calls.pop()
        if not _calls:
            pyodide_js.setInterruptBuffer(None)


def _ring(*details: object) -> None:
    for call in _calls:
        call()


# The one way to limit how long some work may take.

TICK = 0.05
WAITING = 15
"""A limit counts computing, so that a busy machine fails nobody. Waiting may take this many times it."""


class OutOfTime(BaseException):
    """Raised in code that has passed its limit. It is no Exception, so `except Exception` lets it pass."""


class TimeLimit:
    """A limit on time.

    Our own loops call `check`. Somebody else's code runs inside `with limit.enforced():`.
    """

    def __init__(self, seconds: float, clock: Callable[[], float] = time.process_time) -> None:
        self.seconds = seconds
        self._clock = clock
        self.restart()

    def restart(self) -> None:
        self._deadline = self._clock() + self.seconds
        self._waited = 0.0

    def tick(self) -> None:
        """Count `TICK` seconds of waiting. A machine that is asleep does not tick, and so has not waited."""
        self._waited += TICK

    def expire(self) -> None:
        self._deadline = -math.inf

    @property
    def left(self) -> float:
        return self._deadline - self._clock()

    @property
    def passed(self) -> bool:
        return self._clock() > self._deadline or self._waited > WAITING * self.seconds

    def check(self) -> None:
        if self.passed:
            raise OutOfTime

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Raise OutOfTime at the next line of Python after the limit, so not inside one long call of C."""
        if sys.platform == "emscripten":  # a browser's Python has no second thread to watch from
            with every(TICK, self.check):
                yield
            return
        ended = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(threading.current_thread(), ended), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def _watch(self, thread: threading.Thread, ended: threading.Event) -> None:
        # OutOfTime may land just before `ended` is set, and a later thread may get the same number.
        while not ended.wait(TICK) and thread.is_alive() and thread.ident:
            self.tick()
            if self.passed:  # again at every tick, since a bare `except` may swallow it
                raise_in(thread.ident, OutOfTime)


def thread_time() -> float:
    """A browser's Python has one thread, and no clock for it."""
    return time.process_time() if sys.platform == "emscripten" else time.thread_time()


def raise_in(thread: int, error: type[BaseException]) -> None:
    """Raise an error in another thread, at its next line of Python. A signal reaches only the main one."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))
