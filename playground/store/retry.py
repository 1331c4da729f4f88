"""Trying a write again while the database is locked, without making the event loop wait."""

from collections.abc import Callable
from contextvars import Context

from playground.core.event_loop import running_loop

RETRY_SECONDS = 0.25


class Retry:
    """One call at a time, on the event loop that made this. Without a loop, it does nothing."""

    def __init__(self) -> None:
        self._loop = running_loop()
        self._due = False

    def soon(self, write: Callable[[], None]) -> None:
        """From any thread."""

        def run() -> None:
            self._due = False
            write()

        if self._loop and not self._due and not self._loop.is_closed():
            self._due = True
            # Its own context, since the caller's says that a page's lock is held.
            self._loop.call_soon_threadsafe(self._loop.call_later, RETRY_SECONDS, run, context=Context())
