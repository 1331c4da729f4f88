"""In the page's worker: one visit, as the served app would open it."""

import asyncio
import gc
import json
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from bokeh.core.json_encoder import serialize_json

from playground.core.own_files import OWN_GAMES
from playground.lab import web_workers
from playground.site import own
from playground.site.bridge import Bridge
from playground.site.browser_store import BrowserStore
from playground.site.pages import ABSENT, games_and_listings, loaded_on_opening
from playground.web.visit import Visit

UNSAVED = "Nothing is being saved: this browser's storage is full or blocked. Download a game to keep it."
DRAWING_SECONDS = 1


def open_page(opening: str, post: Callable[[str], None]) -> Callable[[str], None]:
    """All messages are JSON. The result takes those from the page."""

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

    def page_opened(event: object) -> None:
        gc.freeze()  # or a full collection would walk all of Panel, in the middle of a click
        if visit.page in games:  # a second Python that started now would slow the first drawing
            asyncio.get_running_loop().call_later(DRAWING_SECONDS, web_workers.start_one_ahead)

    given = json.loads(opening)
    own.run()
    games, listings = games_and_listings(OWN_GAMES)
    pages = {key: loaded_on_opening(listing) for key, listing in listings.items()}
    store = BrowserStore(given["stored"], lambda key, text: send(kind="store", key=key, text=text))
    query = dict(parse_qsl(given["search"].removeprefix("?"), keep_blank_values=True))
    visit = Visit(pages, games, query, store, ABSENT)
    visit.param.watch(page_opened, "dashboard")
    if visit.page in listings:
        listings[visit.page].load()  # the browser learns the kinds of component from the first message
    bridge = Bridge(visit, visit.title, send)
    return receive
