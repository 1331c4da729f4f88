"""A part of a page: Python sends it a state to draw, and it sends back what the user did."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import param
from panel.custom import JSComponent

from playground.ui import notebook


class Part(JSComponent):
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

    def do_mount(self, number: int) -> None:
        """Under Run All, a state sent before the part was on screen never arrives. So it asks."""
        if number != self._number:
            self._send()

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
