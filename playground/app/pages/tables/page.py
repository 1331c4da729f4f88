"""The pages of shared tables."""

import asyncio
import contextvars
import secrets
from contextlib import suppress
from functools import cache, partial
from typing import Any

from playground.app.pages.tables.classes import pages as classes
from playground.app.pages.tables.classes.store import ClassStore
from playground.app.pages.tables.codes import person_with
from playground.app.pages.tables.registry import EXPIRY, KEPT, REGISTRY, Registry, stored_game
from playground.app.pages.tables.table import Table
from playground.app.pages.tables.view import TableView
from playground.core.errors import quoted, unknown
from playground.core.faults import FAULTS
from playground.core.game import Game
from playground.core.history.timeline import parse_changes
from playground.core.position import Position
from playground.ui.assets import script, styles
from playground.ui.dashboard import Dashboard
from playground.ui.page import Arrival, Later, Page
from playground.ui.part import Part

# The page without a table: open one, type a code, or go back to one's own, or fetch their results.

PHASES = {"gathering": "taking seats", "playing": "in play", "over": "game over"}


class TableMenu(Part):
    _esm = script(__file__, "door.js")
    _stylesheets = styles(__file__, "../../../ui/toolbar/menu.css", "door.css")

    def __init__(self, registry: Registry, person: str, arrival: Arrival, refusal: str = "") -> None:
        super().__init__(self._refuse)
        self._registry = registry
        self._person = person
        self._scene = {
            "links": arrival.links,
            "typed": arrival.query.get("code", "")[:200],
            "games": [offer for kind in arrival.games.values() if (offer := _offer(kind))],
            "expiry": f"{EXPIRY} {KEPT}",
            "tables": [],
            "closed": [],
            "classes": [],
        }
        self._titles = {key: kind.AtTable(kind).title for key, kind in arrival.games.items()} | {
            "": "Damaged"
        }
        self._list_tables(refusal)

    def _list_tables(self, refusal: str = "") -> None:
        registry, person = self._registry, self._person
        with self.reporting():
            self._scene["tables"] = [
                {
                    "code": code,
                    "title": self._titles.get(seating.game, seating.game),
                    "phase": PHASES[seating.phase],
                    "hosting": seating.host == person,
                }
                for code, seating in registry.tables_of(person).items()
            ]
            self._scene["closed"] = [
                table._asdict() | {"title": self._titles.get(table.game, table.game)}
                for table in registry.closed_tables_of(person)
            ]
            self._scene["classes"] = ClassStore(registry.store).classes_of(person)
            self._refuse(refusal)

    def _refuse(self, text: str) -> None:
        self.draw(self._scene | {"refusal": text})

    def do_download(self, code: str | None = None) -> None:
        name = f"table-{code}.csv" if code else "tables.csv"
        self.send_message({"name": name, "file": self._registry.results_of(self._person, code)})

    def do_delete(self, code: str) -> None:
        self._registry.delete_results(self._person, code)
        self._list_tables()

    def do_delete_class(self, code: str) -> None:
        classes.delete(self._registry.store, self._person, code)
        self._list_tables()


@cache
def _offer(kind: type[Game]) -> dict[str, str] | None:
    """A game's card in the menu, if it has a table under its usual rules."""
    at_table = kind.AtTable(kind)
    with suppress(*FAULTS):  # a fault in somebody's own game is told on its page
        if kind.Engine.seats is not Position.seats and at_table.deal({}):
            return {"key": kind.key, "title": at_table.title, "blurb": at_table.blurb}
    return None


# `?page=table`: the menu, a new table (`open`, `rules`), a table (`code`) or one of its games (`replay`).
# A class has a code too, and a new one is set from a `game` or a `pack`.

TITLE = "Play together"
TICK_SECONDS = 1

_ticking: dict[Registry, asyncio.Task[None]] = {}


def open_page(arrival: Arrival, registry: Registry = REGISTRY) -> Part | Later[Any]:
    with suppress(ValueError):  # the menu will say what is wrong
        if page := classes.page_for(arrival, registry.store):
            return page
    if code := arrival.query.get("code"):
        return Later(partial(registry.replay_stored, code), partial(_page, arrival, registry))
    return _page(arrival, registry, {})


def _page(arrival: Arrival, registry: Registry, replayed: dict[str, Game]) -> Part | Later[Game]:
    query = arrival.query
    person = person_with(arrival.secret or secrets.token_hex())
    try:
        if "code" not in query and "open" not in query:
            return TableMenu(registry, person, arrival)
        table = (
            registry.find(query["code"], replayed) if "code" in query else _open(registry, person, arrival)
        )
        _keep_ticking(registry)
        return _replay(table, arrival) if "replay" in query else TableView(registry, table, person, arrival)
    except ValueError as error:
        return TableMenu(registry, person, arrival, str(error))


def _open(registry: Registry, host: str, arrival: Arrival) -> Table:
    if not arrival.secret:
        raise ValueError(
            "This browser blocks local storage, so it cannot host a table. Allow it, and try again."
        )
    key = arrival.query["open"].strip().lower()
    if key not in arrival.games:
        raise unknown("table game", key, [key for key, kind in arrival.games.items() if _offer(kind)])
    changes = parse_changes(arrival.query.get("rules", ""), arrival.games[key].Rules)
    return registry.open(arrival.games[key], changes, host, arrival.profile.recall("name"))


def _replay(table: Table, arrival: Arrival) -> Later[Game]:
    """A copy of the game in a sandbox of one's own, at its start and with every hand on show."""
    number = arrival.query["replay"].strip()
    if not (number.isdecimal() and len(number) < 9):
        raise ValueError(f"A replay is a game’s number, not {quoted(number)}.")
    result = table.result(int(number))

    def rewound() -> Game:
        game = stored_game(table.seating.game, result.record, f"game {result.number}")
        game.seek(0)
        return game

    links = {f"?page=table&code={table.code}": f"Table {table.code}", "?page=table": TITLE} | arrival.links

    def show(game: Game) -> Dashboard:
        dashboard = arrival.dashboard(game, reveal=True, links=links)
        dashboard.notify(
            f"This is your own copy of game {result.number}. Step through it on the timeline below."
        )
        return dashboard

    return Later(lambda: arrival.resume(type(table.game), rewound), show)


def _keep_ticking(registry: Registry) -> None:
    """One timer for all tables, which ends with the last. Its own context keeps it clear of sessions."""

    async def tick() -> None:
        try:
            while registry.in_memory:
                await asyncio.sleep(TICK_SECONDS)
                registry.tick()
        finally:
            del _ticking[registry]

    if registry not in _ticking:
        with suppress(RuntimeError):  # no event loop, so no page either
            _ticking[registry] = asyncio.get_running_loop().create_task(tick(), context=contextvars.Context())


PAGE = Page(TITLE, open_page)
