"""Opening the lab: served, with limits, or in a notebook, with the machine to itself."""

import threading
from typing import Any

from playground.core.entries import Set, parse_entry
from playground.core.errors import quoted, unknown
from playground.core.workers import CORES, SPARE_CORES, Pool
from playground.lab.plan import game_and_rules
from playground.ui.lab.job import Limits
from playground.ui.lab.lab import BalanceLab
from playground.ui.page import Arrival, Page

SERVED = Limits(
    Pool(SPARE_CORES, niceness=15), games=100_000, seconds=600, game_seconds=30, places=threading.Semaphore(8)
)
AT_HOME = Limits(Pool(CORES, niceness=15))


def in_a_notebook(rules: Any, bots: Any) -> BalanceLab:
    game, frozen = game_and_rules(rules)
    return BalanceLab(
        game, frozen.thaw(), AT_HOME, [bots] if callable(bots) or isinstance(bots, str) else bots
    )


def _served(arrival: Arrival) -> BalanceLab:
    """`of` names the game, and `rules` a change to make in B."""
    with_studies = [key for key, game in arrival.games.items() if game.studies]
    key = arrival.query.get("of", [*with_studies, *arrival.games][0]).strip().lower()
    if key not in arrival.games:
        raise unknown("game", key, arrival.games)
    game = arrival.games[key]
    change = parse_entry(arrival.query["rules"], game.Rules) if "rules" in arrival.query else Set({})
    if not isinstance(change, Set):
        raise ValueError(
            f"Write rules as 'set name value; name value', not {quoted(arrival.query['rules'])}."
        )
    return BalanceLab(game, game.Rules(**change.changes), SERVED, games=arrival.games, links=arrival.links)


PAGE = Page("Balance lab", _served)
