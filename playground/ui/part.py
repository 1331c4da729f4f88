"""A part of a page: Python sends it a state to draw, and it sends back what the user did."""

import textwrap
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Literal

import panel as pn
from bokeh.document import Document
from panel.io.state import set_curdoc

from playground.core.faults import FAULTS, raised
from playground.core.pictures import Picture, text_picture
from playground.lab import background
from playground.ui import notebook
from playground.ui.states import as_json
from playground.ui.still import with_still
from playground.ui.workarounds import Component, send_at_once

Presence = Literal["shown", "mounted", "closed"]


class Part(Component):
    """`send("seek", {to: 3})` in a part's script calls its `do_seek(to=3)`. See part.js for the other end."""

    def __init__(self, report: Callable[[str], None] = print, **params: Any) -> None:
        notebook.load_panel()
        params = {"sizing_mode": "stretch_width", "margin": 0, "css_classes": ["playground-part"]} | params
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._report = report
        self.guard: Callable[[Any], None] = lambda message: None
        """Sees each message first, and refuses one by raising ValueError."""
        self.on_presence: Callable[[Part, Presence], None] = lambda part, presence: None
        """Tells whoever keeps it up to date when it is on screen."""
        self._shown = ""
        self._number = 0

    def draw(self, state: dict[str, Any]) -> None:
        if (text := as_json(state)) != self._shown:
            self._shown = text
            self._send()

    def _send(self) -> None:
        self._number += 1
        self.state = f"[{self._number},{self._shown}]"

    def do_mount(self, number: int) -> None:
        """Under Run All, a state sent before the part was on screen never arrives. So it asks."""
        send_at_once()
        if number != self._number:
            self._send()
        self.on_presence(self, "mounted")

    def on_shown(self, doc: Document) -> None:
        self.on_presence(self, "shown")

    def on_closed(self) -> None:
        self.on_presence(self, "closed")

    def picture(self) -> Picture | None:
        """What it shows, as a still picture, if it can be one."""
        return None

    def needs_python(self) -> bool:
        """Whether its script has to ask before it can draw."""
        return False

    def send_picture(self, name: str, draw: Callable[[], Picture]) -> None:
        """For the script to offer as a download. It is drawn in the background."""
        doc = pn.state.curdoc

        def send(drawing: Future[Picture]) -> None:
            with set_curdoc(doc), self.reporting():
                self.send_message({"name": f"{name}.svg", "file": drawing.result().svg})

        background.start(draw, then=send)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        shown = super()._repr_mimebundle_(include, exclude)  # type: ignore[no-untyped-call]
        try:
            picture = self.picture()
        except ValueError as error:
            picture = text_picture(textwrap.fill(str(error)))
        return (with_still(shown[0], picture, self.needs_python()), shown[1]) if shown and picture else shown

    def do_ping(self) -> None:
        self.send_message({"pong": True})

    def on_message(self, message: Any) -> None:
        with self.reporting():
            self.guard(message)
            as_json(message)  # what could not be shown again must not get into a model
            getattr(self, f"do_{message['do']}")(**message["with"])

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Our errors are ValueErrors written for people, so they go on screen."""
        try:
            yield
        except ValueError as error:
            self._report(str(error))
        except FAULTS as error:
            self._report(raised(error))
            if isinstance(error, Exception):
                raise  # for the log
