from contextlib import contextmanager

import pytest

from playground.pages.tables.guests import Guest
from playground.pages.tables.kinds import KINDS

ANA, BEN, CY, DEE = PEOPLE = ["key of Ana", "key of Ben", "key of Cy", "key of Dee"]


def enter(table, person):
    guest = Guest(person)
    table.enter(guest, person.removeprefix("key of "))
    return guest


def gathered(hall, people=2, game="shamano", **rules):
    """Ana hosts, and the first few people sit in order."""
    table = hall.open(KINDS[game], rules, ANA, "Ana")
    for seat, person in enumerate(PEOPLE[:people]):
        enter(table, person)
        if seat:
            table.sit(person, seat)
    return table


def started(hall, people=2, game="shamano", **rules):
    table = gathered(hall, people, game, **{"players": people} | rules)
    table.start(ANA)
    return table


def leave(table, person):
    for guest in table.guests:
        if guest.person == person:
            table.leave(guest)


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
        kept = table._shelf.load(table.code)
        return table.game.revision, table.game.record(), table.company.to_json(), results, kept

    before = everything()
    with pytest.raises(ValueError, match=why):
        yield
    assert everything() == before
