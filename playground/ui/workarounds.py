"""Every reach into Panel's and Bokeh's private names, so that a new release can break only this module.

Each says which versions need it, and has a test in tests/ui/test_workarounds.py.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, ClassVar

import bokeh
import panel as pn
import param
from bokeh.document import Document
from panel.custom import JSComponent
from panel.io import document
from panel.io.state import set_curdoc
from panel.reactive import Reactive
from panel.viewable import Child

from playground.core.event_loop import running_loop
from playground.ui import wire
from playground.ui.loop import call_on_loop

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


class _DirectLine:
    """Reads a served page's moves from its socket, and writes its parts' states there, all in one piece.

    Through Panel 1.9 to 1.12 and Bokeh 3.9 and 3.10, those two ways take twice as long as the move itself.
    All else goes the usual way, as does everything with another Bokeh, whose messages may differ.
    """

    def __init__(self, doc: Document, socket: Any) -> None:
        self.parts: dict[str, Component] = {}
        self._doc, self._socket, self._loop = doc, socket, asyncio.get_running_loop()
        self._pieces: list[str | bytes] = []
        self._unsent: dict[str, str] = {}
        self._writing: set[asyncio.Task[None]] = set()
        self._bokeh_reads, socket.on_message = socket.on_message, self._read
        self._bokeh_sends, socket.send_message = socket.send_message, self._send_in_order

    @classmethod
    def of(cls, doc: Document) -> "_DirectLine | None":
        """Only for a server's own websocket, and not if it was told to compress what it sends."""
        sockets = _sockets(doc)
        if len(sockets) != 1 or not running_loop() or not bokeh.__version__.startswith(("3.9.", "3.10.")):
            return None
        websocket: Any = getattr(socket := sockets[0], "ws_connection", None)
        if not hasattr(websocket, "stream") or websocket._compressor:
            return None
        if not hasattr(socket, "direct_line"):
            socket.direct_line = cls(doc, socket)
        line: _DirectLine = socket.direct_line
        return line

    def _read(self, piece: str | bytes) -> Awaitable[None] | None:
        """A move is made as a bot's is, without the page's lock. It gets no "OK": no browser awaits one."""
        receiver = self._socket.receiver
        if receiver._current_consumer != receiver._HEADER:  # Bokeh has begun to read a message
            return self._pass_on([piece])
        self._pieces.append(piece)
        if len(self._pieces) < 3:
            return None
        pieces, self._pieces = self._pieces, []
        model, message = wire.read_move(header=pieces[0], content=pieces[2]) or ("", None)
        session = self._socket.connection.session
        if model not in self.parts or session._pending_writes is not None or self._doc.session_callbacks:
            return self._pass_on(pieces)  # it is no move, or something that came before it is under way
        try:
            with set_curdoc(self._doc):
                self.parts[model].on_message(message)
        except Exception:  # which would otherwise close the socket
            logging.getLogger(__name__).exception("A move could not be made")
        self.flush()
        return None

    async def _pass_on(self, pieces: list[str | bytes]) -> None:
        for piece in pieces:
            await self._bokeh_reads(piece)

    def _send_in_order(self, message: Any) -> Awaitable[object]:
        """Bokeh writes a message some time after making it, and Panel at once, so they overtake each other.

        A chart's change could then come before the chart. Written at once too, all keep their order.
        """
        busy = not self._socket.write_lock._block._value or self._doc in document._WRITE_BLOCK
        if busy or running_loop() is not self._loop:
            later: Awaitable[object] = self._bokeh_sends(message)
            return later
        from tornado.websocket import WebSocketClosedError  # a static site has no Tornado

        written: Sequence[Any] = []
        with suppress(WebSocketClosedError):  # the visitor may leave at any moment
            written = document.dispatch_tornado(self._socket.connection, msg=message)
        return asyncio.gather(*written, return_exceptions=True)

    def send(self, model: Any, state: str) -> bool:
        """False if it must go the usual way: from a thread, behind other messages, or to another socket."""
        doc = self._doc
        if running_loop() is not self._loop or doc in document._WRITE_BLOCK or doc.callbacks.hold_value:
            return False
        if _sockets(doc) != [self._socket]:
            return False
        model._property_values["state"] = state  # for a browser that connects again
        if not self._unsent:
            self._loop.call_soon(self.flush)
        self._unsent[model.id] = state
        return True

    def flush(self) -> None:
        if not self._unsent or running_loop() is not self._loop:
            return
        (first, *others), self._unsent = self._unsent.items(), {}
        # The first is the board's, which the browser should draw before it reads the others.
        data = wire.state_message([first]) + (wire.state_message(others) if others else b"")
        if self._socket.write_lock._block._value and not self._writing:
            self._write(data)
        else:  # Bokeh is between the pieces of a message
            self._writing.add(task := self._loop.create_task(self._write_in_turn(data)))
            task.add_done_callback(self._writing.discard)

    async def _write_in_turn(self, data: bytes) -> None:
        async with self._socket.write_lock:
            self._write(data)

    def _write(self, data: bytes) -> None:
        if (websocket := self._socket.ws_connection) and not websocket.is_closing():
            websocket.stream.write(data)


def _sockets(doc: Document | None) -> list[Any]:
    session = getattr(getattr(doc, "session_context", None), "session", None)
    return [connection._socket for connection in getattr(session, "_subscribed_connections", ())]


class Component(OwnStyles, JSComponent):
    """Panel's component, with public names for its messages and for being shown and closed."""

    # One JSON string is sent much faster than Bokeh's encoding of nested dictionaries.
    state = param.String()

    _direct_line: _DirectLine | None = None
    _direct_model: Any = None

    def send_state(self, state: str) -> None:
        if self._direct_line and self._direct_line.send(self._direct_model.data, state):
            self._param__private.values["state"] = state
        else:
            self.state = state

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
        self._close_line()
        return super()._get_model(doc, root, parent, comm)

    def _cleanup(self, root: Any = None) -> None:
        was_shown = bool(self._models)
        self._close_line()
        # Panel 1.9 to 1.12 look for the children in the Bokeh model, which a closed session has emptied.
        for name, kind in self.param.objects("existing").items():
            if isinstance(kind, Child) and (child := getattr(self, name)) is not None:
                child._cleanup(root)
        super()._cleanup(root)
        if was_shown and not self._models:
            self.on_closed()

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        """Panel 1.9 to 1.12 have the browser translate all but a bundle from TypeScript. Ours need none."""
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
        """Panel 1.9 to 1.12 mark the whole server busy and idle again, which takes longer than most moves."""

        def handle() -> None:
            with set_curdoc(doc):
                self._open_line(doc)
                self._process_event(event)
            self._flush_line()

        if doc.session_context and not running_loop():  # Bokeh 3.10 and later call this in a thread
            call_on_loop(doc, handle)
        else:
            _call_outside_comm_lock(handle)

    # Once its script has spoken, the browser has its model, and its states can take the direct line.

    def _open_line(self, doc: Document) -> None:
        if len(self._models) == 1 and (line := _DirectLine.of(doc)):
            [(self._direct_model, _)] = self._models.values()
            self._direct_line, line.parts[self._direct_model.id] = line, self

    def _flush_line(self) -> None:
        if self._direct_line:
            self._direct_line.flush()

    def _close_line(self) -> None:
        if self._direct_line:
            self._direct_line.flush()
            del self._direct_line.parts[self._direct_model.id]
            self._direct_line = self._direct_model = None

    def _apply_update(self, *args: Any, **kwargs: Any) -> bool:
        self._flush_line()  # so that nothing overtakes a state
        return super()._apply_update(*args, **kwargs)

    def _send_event(self, *args: Any, **kwargs: Any) -> None:
        self._flush_line()
        super()._send_event(*args, **kwargs)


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
    """Bokeh 3.9 and 3.10 write a message in three pieces, and TCP would delay the last two by 40 ms."""
    for socket in _sockets(pn.state.curdoc):
        if getattr(socket, "ws_connection", None):
            socket.set_nodelay(True)


def mark_connected(doc: Document) -> None:
    """Panel 1.9 holds back a document's changes until its server says so, and a static site has none."""
    pn.state._loaded[doc] = pn.state._connected[doc] = True


@cache
def match_origins_in_any_case() -> None:
    """Bokeh 3.9 and 3.10 put a page's origin in lower case, but not the allowed ones that it must match."""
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
