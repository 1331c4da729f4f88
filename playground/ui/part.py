"""`Part`, the base class of everything on a page."""

import json
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, Literal

import msgspec
import panel as pn
from bokeh.document import Document
from panel.io.state import set_curdoc

from playground.core.faults import FAULTS, raised
from playground.drawing.pictures import Picture, as_image, text_picture
from playground.runtime import background
from playground.ui.assets import script
from playground.ui.workarounds import Component, send_at_once

# A part's state as JSON. The standard library takes several times as long, at every move.


def _plain(value: object) -> object:
    """A value as plain JSON data.

    msgspec leaves subclasses to this, such as a card or a NumPy number, and keys that are no text.
    """
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent to a page.")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


def as_json(state: object) -> str:
    try:
        return _encode(state).decode()
    except UnicodeEncodeError as error:
        half = error.object[error.start]
        raise ValueError(f"This text holds half of a character, {half!a}. Take it out.") from None


# A notebook's output that reads without a kernel too.

CHOOSER = "{\n" + script(__file__, "still.js").replace("export ", "") + "}"
"""A plain script in a block, since a module could not tell which output it is in."""


def with_still(bundle: dict[str, Any], picture: Picture, needs_python: bool) -> dict[str, Any]:
    """A notebook's output with a still picture added.

    Most viewers take the HTML, so that holds both, and a script leaves the one that works there. Where
    scripts are taken out, the live part is empty. LaTeX and other viewers without HTML take the SVG. A part
    that `needs_python` to draw anything gives way to the picture in a reopened notebook too.
    """
    bundle = bundle | {"image/svg+xml": picture.svg}
    if "text/html" in bundle:
        still, live = as_image(picture.svg, "A still picture of this output"), bundle["text/html"]
        parts = f'<div class="still">{still}</div><div class="live">{live}</div>'
        made = f' data-made="{1000 * time.time():.0f}"' if needs_python else ""
        bundle["text/html"] = f"<div{made}>{parts}<script>{CHOOSER}</script></div>"
    return bundle


# Loading Panel into a notebook page, so that a bare `game` shows its dashboard.

_loaded_in: set[str] = set()


def is_served() -> bool:
    """Whether this runs for a page of a server or of a static site, and not for a notebook."""
    on_a_site = sys.platform == "emscripten" and "IPython" not in sys.modules
    return on_a_site or bool(pn.state.curdoc and pn.state.curdoc.session_context)


def load_panel() -> None:
    """Load Panel's scripts once for each browser page, since a reload keeps the kernel but loses them."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel") or is_served():
        return
    page = shell.kernel.get_parent().get("header", {}).get("session", "")  # type: ignore[union-attr]
    if page not in _loaded_in:
        _loaded_in.add(page)
        if "google.colab" in sys.modules:  # each output is a page of its own, which must load Panel again
            pn.extension(comms="colab", inline=False)
        else:
            pn.extension(inline=True)  # which works offline


# A part of a page: Python sends it a state to draw, and it sends back what the user did.

Presence = Literal["shown", "mounted", "closed"]


class Part(Component):
    """One part of a page: Python draws its state, and its script sends back actions.

    `send("seek", {to: 3})` in a part's script calls its `do_seek(to=3)`. See part.js for the other end.
    """

    def __init__(self, report: Callable[[str], None] = print, **params: Any) -> None:
        load_panel()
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
        """Send the state to a part that has just appeared.

        Under Run All, a state sent before the part was on screen never arrives. So it asks.
        """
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
        """Send a picture for the script to offer as a download. It is drawn in the background."""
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
        """Put any error from this block on screen. Ours are ValueErrors written for people."""
        try:
            yield
        except ValueError as error:
            self._report(str(error))
        except FAULTS as error:
            self._report(raised(error))
            if isinstance(error, Exception):
                raise  # for the log
