"""Keeping a notebook's messages whole, though it runs cells, clicks and bots in different threads.

Panel sends a message in three pieces, which two threads would mix. And while it reads one, it would
drop a change that another thread had made and not yet sent.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from panel.reactive import Reactive

_WIRE = threading.RLock()
_WAITING: ContextVar[list[Callable[[], object]] | None] = ContextVar("waiting", default=None)


class OneAtATime(Reactive):
    def _apply_update(self, *args: Any, **kwargs: Any) -> bool:
        with _WIRE:
            return super()._apply_update(*args, **kwargs)

    def _send_event(self, *args: Any, **kwargs: Any) -> None:
        with _WIRE:
            super()._send_event(*args, **kwargs)

    def _on_msg(self, *args: Any, **kwargs: Any) -> None:
        waiting: list[Callable[[], object]] = []
        reading = _WAITING.set(waiting)
        try:
            with _WIRE:
                super()._on_msg(*args, **kwargs)
        finally:
            _WAITING.reset(reading)
        for call in waiting:
            call()


def off_the_wire(call: Callable[[], object]) -> None:
    """A click may wait for a game's lock, whose holder may be waiting for the wire."""
    if (waiting := _WAITING.get()) is None:
        call()
    else:
        waiting.append(call)
