"""A game's own page: one dashboard, with nothing at stake."""

from playground.core.entries import parse_seed
from playground.core.game import Game
from playground.core.record import Record
from playground.lab.driver import Driver
from playground.ui.board import Board
from playground.ui.dashboard import Dashboard
from playground.ui.page import Arrival, Later, Page


def sandbox(kind: type[Game]) -> Page:
    # A browser learns the kinds of component when its page loads, so every view must be defined by then.
    view = kind.view() or Board

    def new_game(arrival: Arrival) -> Game:
        if "game" in arrival.query:
            return kind.from_record(Record.unpack(arrival.query["game"]))
        if "seed" in arrival.query:
            return kind(seed=parse_seed(arrival.query["seed"]))
        return kind(kind.Rules(**view.opening_rules(arrival.profile)))

    def open_page(arrival: Arrival) -> Later[Game]:
        return Later(
            lambda: arrival.resume(kind, lambda: new_game(arrival)),
            lambda game: Dashboard(Driver(game), served=True, profile=arrival.profile, links=arrival.links),
        )

    return Page(kind.title, open_page)
