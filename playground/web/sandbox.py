"""A game's own page: one dashboard, with nothing at stake."""

from playground.core.entries import parse_seed
from playground.core.game import HUMAN, Game
from playground.core.record import Record
from playground.core.registry import own_bots
from playground.lab.driver import Driver
from playground.ui.board import Board
from playground.ui.dashboard import Dashboard
from playground.ui.page import Arrival, Later, Page


def sandbox(kind: type[Game]) -> Page:
    view = kind.view() or Board  # now, so that it is defined before any page opens
    # A game that names no bots would start against `random`, which is not worth playing.
    opponent = kind.usual_bot() if kind.opponent or own_bots(kind) else "alphabeta"

    def new_game(arrival: Arrival) -> Game:
        if "recent" in arrival.query:
            return arrival.recent.open(kind, arrival.query["recent"])  # which says why it was not resumed
        if "game" in arrival.query:
            return kind.from_record(Record.unpack(arrival.query["game"]))
        if "seed" in arrival.query:
            game = kind(seed=parse_seed(arrival.query["seed"]))
        else:
            game = kind(kind.Rules(**view.opening_rules(arrival.profile)))
        game.take_seats([HUMAN] + [opponent] * (game.position.seats - 1))
        return game

    def dashboard(arrival: Arrival, game: Game) -> Dashboard:
        shown = Dashboard(
            Driver(game, opponent),
            served=True,
            profile=arrival.profile,
            links=arrival.links,
            recent=arrival.recent,
        )
        shown.review.open_when_shown(arrival.query.get("review"))
        return shown

    def open_page(arrival: Arrival) -> Later[Game]:
        return Later(
            lambda: arrival.resume(kind, lambda: new_game(arrival)),
            lambda game: dashboard(arrival, game),
        )

    return Page(kind.title, open_page)
