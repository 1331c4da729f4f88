"""Which games and pages the app has."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from playground.app.server import front
from playground.core.game import Game
from playground.core.history.record import Record
from playground.core.history.timeline import parse_seed
from playground.games.carjam.game import CarJam
from playground.games.eel.game import Eel
from playground.games.shamano.game import Shamano
from playground.ui.board import Board
from playground.ui.page import Arrival, Later, Page

# A game's own page: one dashboard, with nothing at stake.


def sandbox(kind: type[Game]) -> Page:
    view = kind.view() or Board  # now, so that it is defined before any page opens

    def new_game(arrival: Arrival) -> Game:
        if "recent" in arrival.query:
            return arrival.recent.open(kind, arrival.query["recent"])  # which says why it was not resumed
        if "game" in arrival.query:
            return kind.from_record(Record.unpack(arrival.query["game"]))
        if "seed" in arrival.query:
            game = kind(seed=parse_seed(arrival.query["seed"]))
        else:
            game = kind(kind.Rules(**view.opening_rules(arrival.profile)))
        return game

    def open_page(arrival: Arrival) -> Later[Game]:
        return Later(lambda: arrival.resume(kind, lambda: new_game(arrival)), arrival.dashboard)

    return Page(kind.title, open_page)


# The built-in games and pages. A page is imported only when it is loaded.


class Listing(NamedTuple):
    title: str
    load: Callable[[], Page]


def of_game(game: type[Game]) -> Listing:
    return Listing(game.title, lambda: sandbox(game))


def _of_package(title: str, name: str) -> Listing:
    return Listing(title, lambda: import_module(f"playground.app.pages.{name}.page").PAGE)


def _pathfinding() -> Page:
    """On a grid, or with `space=` on a puzzle or a graph, where a search is a tree."""
    grids = import_module("playground.app.pages.pathfinding.page").PAGE

    def open_page(arrival: Arrival) -> Any:
        if "space" in arrival.query:
            return import_module("playground.app.pages.trees.page").open_paths(arrival)
        return grids.open(arrival)

    return Page(grids.title, open_page)


_FIRST: list[type[Game]] = [CarJam, Eel, Shamano]

GAMES = {game.key: game for game in [*_FIRST, *front.EXAMPLES]}
LISTINGS = {
    "front": Listing(front.PAGE.title, lambda: front.PAGE),
    **{game.key: of_game(game) for game in _FIRST},
    "campaign": _of_package("Campaign", "campaign"),
    "table": _of_package("Play together", "tables"),
    "pack": _of_package("Packs", "packs"),
    "pathfinding": Listing("Pathfinding lab", _pathfinding),
    "trees": _of_package("Game tree lab", "trees"),
    "lab": _of_package("Balance lab", "balance"),
    **{game.key: of_game(game) for game in front.EXAMPLES},
}
"""In the order of the menu."""
