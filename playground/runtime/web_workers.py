"""A `Pool`'s workers in a browser: Web Workers, each with a Python of its own.

The other end is app/static_site/worker.js.
"""

import asyncio

CORES = 2
"""However many there are: each worker takes seconds to start, and a phone has little memory."""


class Worker:
    """A Web Worker that does one task at a time. A browser has no niceness."""

    any_started = False

    def __init__(self, niceness: int = 0) -> None:
        import browser

        self._worker = browser.startWorker()
        Worker.any_started = True

    async def run(self, task: bytes) -> bytes:
        """What `background.answer(task)` returns there. It raises if the worker has died."""
        from pyodide.ffi import to_js

        return bytes((await self._worker.run(to_js(task))).to_bytes())

    def end(self) -> None:
        self._worker.end()


_IDLE: list[Worker] = []


def idle_workers() -> list[Worker]:
    """The workers that have nothing to do, which all pools share."""
    return _IDLE


def loop() -> asyncio.AbstractEventLoop:
    """Where the pools hand out their tasks: a browser's Python has only the page's."""
    return asyncio.get_running_loop()


def start_one_ahead() -> None:
    """Start the first worker now, so that the first bot or estimate need not wait for it."""
    if not Worker.any_started:
        _IDLE.append(Worker())
