"""A part of a page: Python sends it a state to draw, and it sends back what the user did."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import panel as pn
import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.viewable import Child

from playground.core.errors import raised
from playground.lab.background import running_loop
from playground.ui import backlog, notebook
from playground.ui.loop import in_its_turn
from playground.ui.wire import OneAtATime, off_the_wire

backlog.leave_none_waiting()


class OwnStyles(OneAtATime):
    """Leaves out Panel's stylesheets: for whatever is added once displayed, a notebook would ask a CDN."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        properties = super()._process_param_change(params)
        if "stylesheets" in properties:
            properties["stylesheets"] = [
                sheet for sheet in properties["stylesheets"] if isinstance(sheet, str)
            ]
        return properties


class Part(OwnStyles, JSComponent):
    """`send("seek", {to: 3})` in a part's script calls its `do_seek(to=3)`. See part.js for the other end."""

    # One JSON string crosses the wire much faster than Bokeh's encoding of nested dictionaries.
    state = param.String()

    def __init__(self, report: Callable[[str], None] = print, **params: Any) -> None:
        notebook.load_panel()
        params = {"sizing_mode": "stretch_width", "margin": 0} | params
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._report = report
        self.guard: Callable[[Any], None] = lambda message: None
        """Sees each message first, and refuses one by raising ValueError."""
        self._shown = ""
        self._number = 0

    def draw(self, state: dict[str, Any]) -> None:
        if (text := json.dumps(state, separators=(",", ":"))) != self._shown:
            self._shown = text
            self._send()

    def _send(self) -> None:
        self._number += 1
        self.state = f"[{self._number},{self._shown}]"

    # A state goes one way, as plain text. Panel's general way of syncing it took three times as long.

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
        """Without marking the whole server busy and idle again, which took longer than most moves."""

        def handle() -> None:
            with set_curdoc(doc):
                self._process_event(event)

        if doc.session_context and not running_loop():  # Bokeh 3.10 and later call this in a thread
            in_its_turn(doc, handle)
        else:
            off_the_wire(handle)

    def _cleanup(self, root: Any = None) -> None:
        """Panel looks for the children in the Bokeh model, which a closed session has already emptied."""
        for name, kind in self.param.objects("existing").items():
            if isinstance(kind, Child) and (child := getattr(self, name)) is not None:
                child._cleanup(root)
        super()._cleanup(root)

    def do_mount(self, number: int) -> None:
        """Under Run All, a state sent before the part was on screen never arrives. So it asks."""
        send_at_once()
        if number != self._number:
            self._send()

    def do_ping(self) -> None:
        self._send_msg({"pong": True})

    def _handle_msg(self, data: Any) -> None:
        with self.reporting():
            self.guard(data)
            getattr(self, f"do_{data['do']}")(**data["with"])

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Our errors are ValueErrors written for people, so they go on screen."""
        try:
            yield
        except ValueError as error:
            self._report(str(error))
        except Exception as error:
            self._report(raised(error))
            raise  # for the log


def send_at_once() -> None:
    """Bokeh writes a message in three pieces, and TCP would hold back the last two for up to 40 ms."""
    session = getattr(getattr(pn.state.curdoc, "session_context", None), "session", None)
    for connection in getattr(session, "_subscribed_connections", ()):
        if getattr(connection._socket, "ws_connection", None):
            connection._socket.set_nodelay(True)
