from contextlib import contextmanager

import pytest

from playground.app.pages.tables.seating import OpenTab
from playground.core.registry import GAMES

ANA, BEN, CY, DEE = PEOPLE = ["key of Ana", "key of Ben", "key of Cy", "key of Dee"]


def enter(table, person):
    tab = OpenTab(person)
    table.enter(tab, person.removeprefix("key of "))
    return tab


def gathered(registry, people=2, game="shamano", **rules):
    """Ana hosts, and the first few people sit in order."""
    table = registry.open(GAMES[game], rules, ANA, "Ana")
    for seat, person in enumerate(PEOPLE[:people]):
        enter(table, person)
        if seat:
            table.sit(person, seat)
    return table


def started(registry, people=2, game="shamano", **rules):
    table = gathered(registry, people, game, **{"players": people} | rules)
    table.start(ANA)
    return table


def leave(table, person):
    for tab in table.tabs:
        if tab.person == person:
            table.leave(tab)


def move(table, text=None):
    game = table.game
    table.move(PEOPLE[game.turn], text or str(game.legal_moves()[0]), game.revision)


def finish(table):
    while not table.game.over:
        move(table)
    return table


@contextmanager
def refused(table, why):
    """With that reason, and nothing changes, in memory or in the store."""

    def everything():
        results = [result.to_json() for result in table.results]
        saved = table._store.load(table.code)
        return table.game.revision, table.game.record(), table.seating.to_json(), results, saved

    before = everything()
    with pytest.raises(ValueError, match=why):
        yield
    assert everything() == before
