"""In the page's worker: one visit, as the served app would open it."""

import gc
import json
import warnings
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from bokeh.core.json_encoder import serialize_json

from playground.core.own_files import OWN_GAMES
from playground.lab import web_workers
from playground.site import own
from playground.site.bridge import Bridge
from playground.site.browser_store import BrowserStore
from playground.site.pages import ABSENT, games_and_pages
from playground.ui.dashboard import Dashboard
from playground.web.visit import Visit

UNSAVED = "Nothing is being saved: this browser's storage is full or blocked. Download a game to keep it."


def open_page(opening: str, post: Callable[[str], None]) -> Callable[[str], None]:
    """All messages are JSON. The result takes those from the page."""
    # The first message from a part that was added after loading repeats the part itself, which is harmless.
    warnings.filterwarnings("ignore", message="reference already known")

    def send(**message: Any) -> None:
        post(serialize_json(message))

    def receive(text: str) -> None:
        match json.loads(text):
            case {"kind": "patch", "patch": patch}:
                bridge.apply(patch)
            case {"kind": "stored", "key": key, "text": stored}:  # by another tab
                store.stored[key] = stored
            case {"kind": "saving", "works": works}:
                visit.warn("storage", "" if works else UNSAVED)

    def start_a_worker_for_the_bots(event: object) -> None:
        """Only once the game has opened, so that two Pythons do not start at once."""
        if isinstance(visit.dashboard, Dashboard):
            web_workers.start_one_ahead()

    given = json.loads(opening)
    own.run()
    games, pages = games_and_pages(OWN_GAMES)
    store = BrowserStore(given["stored"], lambda key, text: send(kind="store", key=key, text=text))
    query = dict(parse_qsl(given["search"].removeprefix("?"), keep_blank_values=True))
    visit = Visit(pages, games, query, store, ABSENT)
    visit.param.watch(start_a_worker_for_the_bots, "dashboard")
    bridge = Bridge(visit, visit.title, send)
    gc.freeze()  # or a full collection would walk all of Panel, in the middle of a click
    return receive
