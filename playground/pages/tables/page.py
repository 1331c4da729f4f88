"""`?page=table`: the door, a new table (`open`, `rules`), a table (`code`) or one of its games (`replay`)."""

import asyncio
import contextvars
import secrets
from contextlib import suppress

from playground.core.entries import parse_changes
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.record import Record
from playground.lab.driver import Driver
from playground.pages.tables.door import Door
from playground.pages.tables.hall import HALL, Hall, person_with
from playground.pages.tables.kinds import KINDS
from playground.pages.tables.room import Room
from playground.pages.tables.table import Table
from playground.ui.dashboard import Dashboard
from playground.ui.page import Arrival, Page
from playground.ui.part import Part

TITLE = "Play together"
TICK_SECONDS = 1

_ticking: dict[Hall, asyncio.Task[None]] = {}


def open_page(arrival: Arrival, hall: Hall = HALL) -> Part:
    query = arrival.query
    person = person_with(arrival.secret or secrets.token_hex())
    try:
        if "code" not in query and "open" not in query:
            return Door(hall, person, arrival)
        table = hall.find(query["code"]) if "code" in query else _open(hall, person, arrival)
        _keep_ticking(hall)
        return _replay(table, arrival) if "replay" in query else Room(hall, table, person, arrival)
    except ValueError as error:
        return Door(hall, person, arrival, str(error))


def _open(hall: Hall, host: str, arrival: Arrival) -> Table:
    if not arrival.secret:
        raise ValueError(
            "This browser blocks local storage, so it cannot host a table. Allow it, and try again."
        )
    key = arrival.query["open"].strip().lower()
    if key not in KINDS:
        raise unknown("table game", key, KINDS)
    changes = parse_changes(arrival.query.get("rules", ""), KINDS[key].game.Rules)
    return hall.open(KINDS[key], changes, host, arrival.profile.recall("name"))


def _replay(table: Table, arrival: Arrival) -> Dashboard:
    """A copy of the game in a sandbox of one's own, at its start and with every hand on show."""
    number = arrival.query["replay"].strip()
    if not (number.isdecimal() and len(number) < 9):
        raise ValueError(f"A replay is a game’s number, not {quoted(number)}.")
    result = table.result(int(number))

    def rewound() -> Game:
        game = table.kind.game.from_record(Record.from_json(result.record))
        game.seek(0)
        return game

    links = {f"?page=table&code={table.code}": f"Table {table.code}", "?page=table": TITLE} | arrival.links
    game = arrival.resume(table.kind.game, rewound)
    dashboard = Dashboard(Driver(game), reveal=True, served=True, profile=arrival.profile, links=links)
    dashboard.notify(f"This is your own copy of game {result.number}. Step through it on the timeline below.")
    return dashboard


def _keep_ticking(hall: Hall) -> None:
    """One timer for all tables, which ends with the last. Its own context keeps it clear of sessions."""

    async def tick() -> None:
        try:
            while hall.tables:
                await asyncio.sleep(TICK_SECONDS)
                hall.tick()
        finally:
            del _ticking[hall]

    if hall not in _ticking:
        with suppress(RuntimeError):  # no event loop, so no page either
            _ticking[hall] = asyncio.get_running_loop().create_task(tick(), context=contextvars.Context())


PAGE = Page(TITLE, open_page)
