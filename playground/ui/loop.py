"""Getting onto the event loop. All pages share that one thread, so tables and drivers need no locks."""

from collections.abc import Callable
from typing import Any

from panel.io.state import set_curdoc

from playground.core.event_loop import running_loop


def call_on_loop(doc: Any, call: Callable[[], object]) -> None:
    """On the loop, holding this page's lock. From Bokeh 3.10, only a coroutine is run there."""

    async def with_page() -> None:
        with set_curdoc(doc):
            call()

    doc.add_next_tick_callback(with_page)


def call_soon(doc: Any, call: Callable[[], object]) -> None:
    """The same without the lock, as a bot's move is drawn. Taking it costs as much as drawing a board."""

    def with_page() -> None:
        with set_curdoc(doc):
            call()

    if loop := running_loop():
        loop.call_soon(with_page)
    else:
        call_on_loop(doc, call)


def is_connected(doc: Any) -> bool:
    """False as soon as a served page is closed. Bokeh ends its session up to half a minute later."""
    context = doc.session_context if doc else None
    session = getattr(context, "session", None)  # only a server's context has one
    return session is None or session.connection_count > 0
