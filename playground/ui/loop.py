"""Getting onto the event loop. All pages share that one thread, so tables and drivers need no locks."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from panel.io.state import set_curdoc


def running_loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


def on_page(loop: asyncio.AbstractEventLoop | None, call: Callable[[], object]) -> None:
    """From any thread. With no loop, it is called here."""
    if loop is None:
        call()
        return
    with suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(call)


def in_its_turn(doc: Any, call: Callable[[], object]) -> None:
    """On the loop, holding this page's lock. From Bokeh 3.10, only a coroutine is run there."""

    async def turn() -> None:
        with set_curdoc(doc):
            call()

    doc.add_next_tick_callback(turn)
