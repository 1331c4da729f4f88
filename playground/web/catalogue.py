"""The built-in games and pages. A page is imported only when it is loaded."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from playground.core.game import Game
from playground.games.carjam.game import CarJam
from playground.games.eel.game import Eel
from playground.games.shamano.game import Shamano
from playground.ui.page import Page
from playground.web import front


class Listing(NamedTuple):
    title: str
    load: Callable[[], Page]


def of_game(game: type[Game]) -> Listing:
    def load() -> Page:
        from playground.web.sandbox import sandbox

        return sandbox(game)

    return Listing(game.title, load)


def _of_package(title: str, name: str) -> Listing:
    return Listing(title, lambda: import_module(f"playground.pages.{name}.page").PAGE)


_FIRST: list[type[Game]] = [CarJam, Eel, Shamano]

GAMES = {game.key: game for game in [*_FIRST, *front.EXAMPLES]}
LISTINGS = {
    "front": Listing(front.PAGE.title, lambda: front.PAGE),
    **{game.key: of_game(game) for game in _FIRST},
    "campaign": _of_package("Campaign", "campaign"),
    "table": _of_package("Play together", "tables"),
    "pathfinding": _of_package("Pathfinding lab", "pathfinding"),
    "trees": _of_package("Game tree lab", "trees"),
    "lab": _of_package("Balance lab", "balance"),
    **{game.key: of_game(game) for game in front.EXAMPLES},
}
"""In the order of the menu."""
