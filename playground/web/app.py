"""Which page an address opens."""

from pathlib import Path

import panel as pn
import panel.io.resources

from playground.core.game import Game
from playground.games.carjam.game import CarJam
from playground.games.eel.game import Eel
from playground.games.shamano.game import Shamano
from playground.pages.balance import page as lab
from playground.pages.campaign import page as campaign
from playground.pages.pathfinding import page as pathfinding
from playground.pages.tables import page as tables
from playground.pages.trees import page as trees
from playground.store.store import STORE
from playground.web import cookie, front, process
from playground.web.sandbox import sandbox
from playground.web.visit import Visit

GAMES: dict[str, type[Game]] = {CarJam.key: CarJam, Eel.key: Eel, Shamano.key: Shamano}
PAGES = {
    "front": front.PAGE,
    **{key: sandbox(game) for key, game in GAMES.items()},
    "campaign": campaign.PAGE,
    "table": tables.PAGE,
    "pathfinding": pathfinding.PAGE,
    "trees": trees.PAGE,
    "lab": lab.PAGE,
}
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
    GAMES[game.key], PAGES[game.key] = game, sandbox(game)


for example in front.EXAMPLES:
    add_game(example)


def serve() -> None:
    """Fill the document of the session that is being opened."""
    process.prepare()
    query = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    visit = Visit(PAGES, GAMES, query, STORE)
    assert pn.state.curdoc, "serve() runs under `panel serve`"
    pn.state.curdoc.template = TEMPLATE
    pn.state.curdoc.template_variables["secret_cookie"] = cookie.has_route()
    visit.servable(title=visit.title, location=False)
