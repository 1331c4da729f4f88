"""A visit to a static site."""

import asyncio
import gc
import json
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import parse_qsl

from bokeh.core.json_encoder import serialize_json

from playground.app.server import catalogue
from playground.app.server.catalogue import Listing
from playground.app.server.visit import Visit
from playground.app.static_site import own
from playground.app.static_site.bridge import Bridge
from playground.app.static_site.browser_store import BrowserStore
from playground.core.game import Game
from playground.runtime import web_workers
from playground.runtime.own_files import OWN_GAMES
from playground.ui.page import Page

# Which page an address opens on a static site, and why some of the served app's are not there.

ELSEWHERE = "so it is not on this site. It is in the app that “playground serve” starts."
ABSENT = {
    "campaign": f"The campaign needs a server for its leaderboard, {ELSEWHERE}",
    "table": f"A shared table needs a server, {ELSEWHERE}",
    "lab": f"The balance lab needs pandas, {ELSEWHERE}",
}


def games_and_listings(own: Sequence[type[Game]]) -> tuple[dict[str, type[Game]], dict[str, Listing]]:
    games = catalogue.GAMES | {game.key: game for game in own}
    listings = catalogue.LISTINGS | {game.key: catalogue.of_game(game) for game in own}
    return games, {key: listing for key, listing in listings.items() if key not in ABSENT}


def loaded_on_opening(listing: Listing) -> Page:
    """A visit opens one page, and need not wait for the others' imports."""
    return Page(listing.title, lambda arrival: listing.load().open(arrival))


# In the page's worker: one visit, as the served app would open it.

UNSAVED = "Nothing is being saved: this browser's storage is full or blocked. Download a game to keep it."
DRAWING_SECONDS = 1


def open_page(opening: str, post: Callable[[str], None]) -> Callable[[str], None]:
    """Open the page, and return the function that takes its messages. All messages are JSON."""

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
