"""Opening the lab: served, with limits, or in a notebook, with the machine to itself."""

import threading
from typing import Any

from playground.core.errors import unknown
from playground.core.game import Game
from playground.lab.job import Limits
from playground.lab.pool import CORES, SPARE_CORES, TURN_SECONDS, Pool
from playground.lab.setup import setup_of
from playground.pages.balance.address import settings_from
from playground.pages.balance.settings import Settings
from playground.pages.balance.view import BalanceLab
from playground.ui.page import Arrival, Later, Page

SERVED = Limits(
    Pool(SPARE_CORES, niceness=15, turn_seconds=TURN_SECONDS),
    games=100_000,
    seconds=600,
    game_seconds=30,
    places=threading.Semaphore(8),
)
IN_A_NOTEBOOK = Limits(Pool(CORES, niceness=15))


def in_a_notebook(rules: Any, bots: Any) -> BalanceLab:
    own = [bots] if callable(bots) or isinstance(bots, str) else bots
    return BalanceLab(Settings(setup_of(rules), own), IN_A_NOTEBOOK)


def _served(arrival: Arrival) -> Later[Game | None]:
    """`of` names the game."""
    with_studies = [key for key, game in arrival.games.items() if game.studies]
    key = arrival.query.get("of", [*with_studies, *arrival.games][0]).strip().lower()
    if key not in arrival.games:
        raise unknown("game", key, arrival.games)
    settings = settings_from(arrival.query, arrival.games[key])

    def show(game: Game | None) -> BalanceLab:
        lab = BalanceLab(settings, SERVED, arrival.games, arrival.links, arrival.recent)
        if game:
            lab.resume(game)
        return lab

    return Later(lambda: arrival.recent.resume(settings.game), show)


PAGE = Page("Balance lab", _served)
