"""Every reach into Panel's and Bokeh's private names, so that a new release can break only this module.

Each says which versions need it, and has a test in tests/ui/test_workarounds.py.
"""

import asyncio
import re
import sys
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, ClassVar

import bokeh
import panel as pn
import param
from bokeh.document import Document
from bokeh.embed.bundle import URL
from panel.custom import JSComponent
from panel.io import document
from panel.io.state import set_curdoc
from panel.reactive import Reactive
from panel.viewable import Child

from playground.runtime.background import running_loop

# Getting onto the event loop. All pages share that one thread, so tables and drivers need no locks.


def one_message() -> AbstractContextManager[object]:
    """Send a served page all that changes in this block together. Each message costs as much as a move."""
    return document.unlocked() if running_loop() else nullcontext()


def call_on_loop(doc: Any, call: Callable[[], object]) -> None:
    """Make a call on the loop, holding this page's lock. From Bokeh 3.10, only a coroutine is run there."""

    async def with_page() -> None:
        with set_curdoc(doc), one_message():
            call()

    doc.add_next_tick_callback(with_page)


def call_soon(doc: Any, call: Callable[[], object]) -> None:
    """The same without the lock, as a bot's move is drawn. Taking it costs as much as drawing a board."""

    def with_page() -> None:
        with set_curdoc(doc), one_message():
            call()

    if loop := running_loop():
        loop.call_soon(with_page)
    else:
        call_on_loop(doc, call)


def is_connected(doc: Any) -> bool:
    """Whether a page is still open. Bokeh ends a closed one's session up to half a minute later."""
    context = doc.session_context if doc else None
    session = getattr(context, "session", None)  # only a server's context has one
    return session is None or session.connection_count > 0


# Panel's components, mended.

_COMM_LOCK = threading.RLock()
_DEFERRED: ContextVar[list[Callable[[], object]] | None] = ContextVar("deferred", default=None)


class LockedComm(Reactive):
    """Keeps a notebook's messages whole, though it runs cells, clicks and bots in different threads.

    Panel 1.9 to 1.12 send a message in three pieces, which two threads would mix. And while they read
    one, they would drop a change that another thread had made and not yet sent.
    """

    def _apply_update(self, *args: Any, **kwargs: Any) -> bool:
        with _COMM_LOCK:
            return super()._apply_update(*args, **kwargs)

    def _send_event(self, *args: Any, **kwargs: Any) -> None:
        with _COMM_LOCK:
            super()._send_event(*args, **kwargs)

    def _on_msg(self, *args: Any, **kwargs: Any) -> None:
        deferred: list[Callable[[], object]] = []
        reading = _DEFERRED.set(deferred)
        try:
            with _COMM_LOCK:
                super()._on_msg(*args, **kwargs)
        finally:
            _DEFERRED.reset(reading)
        for call in deferred:
            call()


def _call_outside_comm_lock(call: Callable[[], object]) -> None:
    """A click may wait for a game's lock, whose holder may be waiting for this one."""
    if (deferred := _DEFERRED.get()) is None:
        call()
    else:
        deferred.append(call)


class OwnStyles(LockedComm):
    """Leaves out the stylesheet files of Panel 1.9 to 1.12.

    For whatever is added once displayed, a notebook would ask a CDN for them.
    """

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties = super()._process_param_change(params)
        if "stylesheets" in properties:
            properties["stylesheets"] = [
                sheet for sheet in properties["stylesheets"] if isinstance(sheet, str)
            ]
        return properties


def _sockets(doc: Document | None) -> list[Any]:
    session = getattr(getattr(doc, "session_context", None), "session", None)
    return [connection._socket for connection in getattr(session, "_subscribed_connections", ())]


class Component(OwnStyles, JSComponent):
    """Panel's component, with public names for its messages and for being shown and closed."""

    # One JSON string is sent much faster than Bokeh's encoding of nested dictionaries.
    state = param.String()

    def on_shown(self, doc: Document) -> None:
        """Called just before it is displayed, unless it is on display somewhere already."""

    def on_closed(self) -> None:
        """Called once it is displayed nowhere."""

    def on_message(self, message: Any) -> None:
        """Called with what the script sent."""

    def send_message(self, message: dict[str, Any]) -> None:
        """The script gets it through `model.on("msg:custom", ...)`."""
        self._send_msg(message)

    # Panel 1.9 to 1.12 have no public names for those.

    def _handle_msg(self, data: Any) -> None:
        self.on_message(data)

    def _get_model(self, doc: Any, root: Any = None, parent: Any = None, comm: Any = None) -> Any:
        if not self._models:
            self.on_shown(doc)
        return super()._get_model(doc, root, parent, comm)

    def _cleanup(self, root: Any = None) -> None:
        was_shown = bool(self._models)
        # Panel 1.9 to 1.12 look for the children in the Bokeh model, which a closed session has emptied.
        for name, kind in self.param.objects("existing").items():
            if isinstance(kind, Child) and (child := getattr(self, name)) is not None:
                child._cleanup(root)
        super()._cleanup(root)
        if was_shown and not self._models:
            self.on_closed()

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        """Mark our scripts as bundles.

        Panel 1.9 to 1.12 have the browser translate all but a bundle from TypeScript. Ours need none.
        """
        properties = super()._get_properties(doc)
        if type(self).__module__.startswith("playground."):
            properties["bundle"] = f"{type(self).__name__}-{len(properties['esm'])}"  # the key of its cache
        return properties

    # A state goes one way, as plain text. Panel 1.9's general way of syncing it takes three times as long.

    @property
    def _linked_properties(self) -> tuple[str, ...]:
        return tuple(name for name in super()._linked_properties if name != "state")

    def _update_properties(self, *events: Any, doc: Any) -> dict[str, Any]:
        if [event.name for event in events] == ["state"]:
            return {"state": self.state}
        return super()._update_properties(*events, doc=doc)

    def _update_model(self, events: Any, msg: Any, root: Any, model: Any, doc: Any, comm: Any) -> None:
        if list(msg) == ["state"]:
            model.data.state = self.state  # the latest: an update that had to wait may have been overtaken
        else:
            super()._update_model(events, msg, root, model, doc, comm)

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        """Handle a script's message directly.

        Panel 1.9 to 1.12 mark the whole server busy and idle again, which takes longer than most moves.
        """

        def handle() -> None:
            with set_curdoc(doc), one_message():
                _send_in_order(doc)
                self._process_event(event)

        if doc.session_context and not running_loop():  # Bokeh 3.10 and later call this in a thread
            call_on_loop(doc, handle)
        else:
            _call_outside_comm_lock(handle)


class FigurePerView(LockedComm):
    """Builds a Bokeh figure for each view of it.

    A figure belongs to one document, and the Bokeh pane of Panel 1.9 to 1.12 gives all views the same.
    """

    _rename: ClassVar = {"name": None}

    def new_figure(self) -> Any:
        raise NotImplementedError

    def update_figure(self, plot: Any) -> None:
        """Called for each view's figure when a parameter has changed."""
        raise NotImplementedError

    def _get_model(self, doc: Any, root: Any = None, parent: Any = None, comm: Any = None) -> Any:
        plot = self.new_figure()
        self._models[(root or plot).ref["id"]] = (plot, parent)
        return plot

    def _update_model(self, events: Any, msg: Any, root: Any, model: Any, doc: Any, comm: Any) -> None:
        self.update_figure(model)


def send_at_once() -> None:
    """Turn off TCP's delay on this page's sockets.

    Bokeh 3.9 and 3.10 write a message in three pieces, and TCP would delay the last two by 40 ms.
    """
    for socket in _sockets(pn.state.curdoc):
        if getattr(socket, "ws_connection", None):
            socket.set_nodelay(True)


def _send_in_order(doc: Document) -> None:
    """Make a served page's messages leave in the order in which they were made.

    Bokeh 3.9 and 3.10 write one some time after making it, and Panel at once, so a chart's change could
    overtake the chart.
    """
    if not ((loop := running_loop()) and bokeh.__version__.startswith(("3.9.", "3.10."))):
        return
    for socket in _sockets(doc):
        if hasattr(socket, "ws_connection") and "send_message" not in vars(socket):
            socket.send_message = partial(_write_now, socket, socket.send_message, doc, loop)


def _write_now(
    socket: Any, write_later: Callable[[Any], Awaitable[object]], doc: Document, loop: object, message: Any
) -> Awaitable[object]:
    from tornado.websocket import WebSocketClosedError  # a static site has no Tornado

    if not socket.write_lock._block._value or doc in document._WRITE_BLOCK or running_loop() is not loop:
        return write_later(message)
    written: Sequence[Any] = []
    with suppress(WebSocketClosedError):  # the visitor may leave at any moment
        written = document.dispatch_tornado(socket.connection, msg=message)
    return asyncio.gather(*written, return_exceptions=True)


def mark_connected(doc: Document) -> None:
    """Tell Panel that a document is connected.

    Panel 1.9 holds back a document's changes until its server says so, and a static site has none.
    """
    pn.state._loaded[doc] = pn.state._connected[doc] = True


def load_scripts_from(addresses: Mapping[str, str]) -> None:
    """Have a notebook load only these of Bokeh's and Panel's scripts, by their files' names.

    In a browser's Python, Panel 1.9 asks a CDN for them, even with `inline=True`.
    """
    from panel.io import notebook

    module: Any = notebook
    bundle_resources = module.bundle_resources

    def from_our_addresses(*args: Any, **kwargs: Any) -> Any:
        bundle = bundle_resources(*args, **kwargs)
        names = [re.sub(r"-\d[\d.]*(?=\.min)", "", str(url).rpartition("/")[2]) for url in bundle.js_files]
        bundle.js_files = [URL(addresses[name]) for name in names if name in addresses]
        return bundle

    module.bundle_resources = from_our_addresses


def retry_without_tornado() -> None:
    """Let a change wait until its output is on screen, in a browser's Python too.

    Panel 1.9 schedules that on Tornado's loop. Without one, it drops the change and warns.
    """
    stand_in: Any = SimpleNamespace(IOLoop=SimpleNamespace(current=asyncio.get_event_loop))
    sys.modules["tornado.ioloop"] = stand_in


@cache
def match_origins_in_any_case() -> None:
    """Make allowed origins match in any letter case.

    Bokeh 3.9 and 3.10 put a page's origin in lower case, but not the allowed ones that it must match.
    """
    from bokeh.server import util  # which needs Tornado, and a static site has none

    hosts: Any = util
    match = hosts.match_host
    hosts.match_host = lambda host, pattern: match(host, pattern.lower())


def _send_every_queued_message() -> None:
    """A served page's messages wait in a queue while its socket is busy.

    Panel 1.9 marks the queue as done once a write has ended, even if a message has joined it meanwhile.
    That one would wait for the next click, with the page stuck on "thinking". Not needed from 1.11 on.
    """
    panel: Any = document
    if not hasattr(panel, "_WRITE_MSGS"):
        return
    dispatch = panel._dispatch_msgs

    async def dispatch_what_waits(doc: Any) -> None:
        if doc in panel._WRITE_MSGS:
            panel._WRITE_BLOCK[doc] = True
        await dispatch(doc)

    panel._dispatch_msgs = dispatch_what_waits


_send_every_queued_message()
