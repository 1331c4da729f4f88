"""Which page an address opens."""

import warnings
from pathlib import Path

import panel as pn
import panel.io.resources

from playground.carjam.game import CarJam
from playground.eel.game import Eel
from playground.shamano.game import Shamano
from playground.store.store import STORE
from playground.web.visit import Visit

PAGES = {game.key: game for game in [CarJam, Eel, Shamano]}
TEMPLATE = panel.io.resources.parse_template(
    Path(__file__).with_name("page.html").read_text(encoding="utf-8")
)

# A browser learns the kinds of component when its page loads, so every view must be defined by then.
for _game in PAGES.values():
    _game.view()

# The first message from a part that was added after loading repeats the part itself, which is harmless.
warnings.filterwarnings("ignore", message="reference already known")


def serve() -> None:
    """Fill the document of the session that is being opened."""
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    visit = Visit(PAGES, query, STORE)
    assert pn.state.curdoc, "serve() runs under `panel serve`"
    pn.state.curdoc.template = TEMPLATE
    visit.servable(title=visit.title, location=False)
