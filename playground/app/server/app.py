"""Which page an address opens."""

from pathlib import Path

import panel as pn
import panel.io.resources

from playground.app.server import catalogue, cookie
from playground.app.server.hooks import prepare
from playground.app.server.visit import Visit
from playground.core.game import Game
from playground.store.store import STORE

GAMES = dict(catalogue.GAMES)
# A browser learns the kinds of component when its page loads, so every view must be defined by then.
PAGES = {key: listing.load() for key, listing in catalogue.LISTINGS.items()}
TEMPLATE = panel.io.resources.parse_template(
    Path(__file__).with_name("page.html").read_text(encoding="utf-8")
)


def add_game(game: type[Game]) -> None:
    """Give it a page, a place on the front page and one in the lab."""
    if game.key in PAGES:
        raise ValueError(
            f"The game {game.__name__} would take the place of the page {game.key!r}. "
            f'Rename its class, or give it a key of its own, as in key = "my-{game.key}".'
        )
    GAMES[game.key], PAGES[game.key] = game, catalogue.of_game(game).load()


def serve() -> None:
    """Fill the document of the session that is being opened."""
    prepare()
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    visit = Visit(PAGES, GAMES, query, STORE)
    assert pn.state.curdoc, "serve() runs under `panel serve`"
    pn.state.curdoc.template = TEMPLATE
    pn.state.curdoc.template_variables["secret_cookie"] = cookie.has_route()
    visit.servable(title=visit.title, location=False)
