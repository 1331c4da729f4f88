"""Which page an address opens."""

import gc
import logging
import sys
import warnings
from pathlib import Path

import panel as pn
import panel.io.resources
from tornado.websocket import WebSocketClosedError

from playground.games.carjam.game import CarJam
from playground.games.eel.game import Eel
from playground.games.shamano.game import Shamano
from playground.pages.balance import page as lab
from playground.pages.campaign import page as campaign
from playground.pages.pathfinding import page as pathfinding
from playground.pages.tables import page as tables
from playground.store.store import STORE
from playground.web import front
from playground.web.sandbox import sandbox
from playground.web.visit import Visit

GAMES = {game.key: game for game in [CarJam, Eel, Shamano]}
PAGES = {
    "front": front.PAGE,
    **{key: sandbox(game) for key, game in GAMES.items()},
    "campaign": campaign.PAGE,
    "table": tables.PAGE,
    "pathfinding": pathfinding.PAGE,
    "lab": lab.PAGE,
}
TEMPLATE = panel.io.resources.parse_template(
    Path(__file__).with_name("page.html").read_text(encoding="utf-8")
)

# The first message from a part that was added after loading repeats the part itself, which is harmless.
warnings.filterwarnings("ignore", message="reference already known")

# A visitor may leave while an update is on its way to them, which Panel would log as an error.
logging.getLogger("asyncio").addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], WebSocketClosedError))
)

# A thread that computes would otherwise keep the event loop waiting 5 ms at every socket call.
sys.setswitchinterval(0.0005)
# A full collection would otherwise walk all of Panel and pandas, and stall every page for over 100 ms.
gc.collect()
gc.freeze()


def serve() -> None:
    """Fill the document of the session that is being opened."""
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    visit = Visit(PAGES, GAMES, query, STORE)
    assert pn.state.curdoc, "serve() runs under `panel serve`"
    pn.state.curdoc.template = TEMPLATE
    visit.servable(title=visit.title, location=False)
