"""Interrupting running code in a browser's Python, which has neither threads nor timers for that."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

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
    """Meanwhile `call` is called this often, and what it raises is raised in the code that is running."""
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
