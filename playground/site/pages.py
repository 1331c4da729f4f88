"""Which page an address opens on a static site, and why some of the served app's are not there."""

from collections.abc import Iterable

from playground.core.game import Game
from playground.games.carjam.game import CarJam
from playground.games.eel.game import Eel
from playground.games.shamano.game import Shamano
from playground.pages.pathfinding import page as pathfinding
from playground.pages.trees import page as trees
from playground.ui.page import Page
from playground.web import front
from playground.web.sandbox import sandbox

ELSEWHERE = "so it is not on this site. It is in the app that “playground serve” starts."
ABSENT = {
    "campaign": f"The campaign needs a server for its leaderboard, {ELSEWHERE}",
    "table": f"A shared table needs a server, {ELSEWHERE}",
    "lab": f"The balance lab needs pandas, {ELSEWHERE}",
}


def games_and_pages(own: Iterable[type[Game]]) -> tuple[dict[str, type[Game]], dict[str, Page]]:
    first: dict[str, type[Game]] = {CarJam.key: CarJam, Eel.key: Eel, Shamano.key: Shamano}
    last = {game.key: game for game in [*front.EXAMPLES, *own]}
    return first | last, {
        "front": front.PAGE,
        **{key: sandbox(game) for key, game in first.items()},
        "pathfinding": pathfinding.PAGE,
        "trees": trees.PAGE,
        **{key: sandbox(game) for key, game in last.items()},
    }
