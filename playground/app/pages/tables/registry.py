"""Opening, finding and expiring a server's tables. One is in memory only while somebody is at it."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from playground.app.pages.tables import limits
from playground.app.pages.tables.codes import new_code, read_code
from playground.app.pages.tables.results import results_csv
from playground.app.pages.tables.seating import Seat, Seating
from playground.app.pages.tables.table import Table, bots_of
from playground.app.pages.tables.table_store import ClosedTable, SavedTable, TableStore
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history.record import Record
from playground.core.registry import GAMES, missing_game
from playground.store.database import StoreError, decoding
from playground.store.store import STORE, Store

EXPIRY = f"A table expires when nothing has happened at it for {limits.IDLE_SECONDS // 3600} hours."
KEPT = f"Its host keeps its results and ratings for {limits.RESULTS_DAYS} days, unless they delete them."


def stored_game(key: str, record: str, what: str) -> Game:
    """A table's game, replayed. A user's game may be missing or have changed, which is no damage."""
    if key not in GAMES:
        raise ValueError(f"{missing_game(key)} Meanwhile, {what} is kept.")
    kind: type[Game] = GAMES[key]
    with decoding(what):
        stored = Record.from_store(record)
        if kind.__module__.startswith("playground."):
            return kind.from_record(stored)
    return kind.from_record(stored)


class Registry:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self._store = TableStore(store)
        self._clock = clock
        self.in_memory: dict[str, Table] = {}

    def open(self, kind: type[Game], rules: Mapping[str, Any], host: str, name: str | None = None) -> Table:
        """A new table, with its host in the first seat."""
        game = kind.AtTable(kind).deal(rules)
        seating = Seating(game.key, host, [Seat(next(iter(bots_of(game))), host)])
        seating.resize(game.position.seats)
        seating.name_newcomer(host, name)
        seating.say(f"{seating.names[host]} opens the table.")
        self._expire()
        code = new_code()
        self._store.add(code, SavedTable(seating, game.record().to_json(compact=True), 0, self._clock()))
        return self.find(code)

    def replay_stored(self, typed: str) -> dict[str, Game]:
        """The slow part of `find`, for another thread: the table's game, by its record."""
        with suppress(ValueError):  # `find` will say what is wrong
            if (code := read_code(typed)) not in self.in_memory and (saved := self._store.load(code)):
                return {saved.record: stored_game(saved.seating.game, saved.record, f"table {code}")}
        return {}

    def find(self, typed: str, replayed: Mapping[str, Game] = {}) -> Table:
        code = read_code(typed)
        self._forget_closed()
        if code not in self.in_memory:
            self._expire()
            saved = self._store.load(code)
            if not saved or saved.touched < self._idle_since():
                raise ValueError(f"There is no table {code}. Check the code with its host. {EXPIRY} {KEPT}")
            game = replayed.get(saved.record) or stored_game(
                saved.seating.game, saved.record, f"table {code}"
            )
            with decoding(f"table {code}"):
                self.in_memory[code] = Table(code, saved, game, self._store, self._clock)
        return self.in_memory[code]

    def close(self, table: Table, person: str) -> None:
        table.check_host(person, "A table is closed")
        if table.warning and not table.save_again():
            raise ValueError(f"It was not closed, since its latest results would be lost. {table.warning}")
        self._store.close(table.code)
        table.close("The host has closed this table.")

    def tables_of(self, person: str) -> dict[str, Seating]:
        self._expire()
        return self._store.tables_of(person, self._idle_since())

    def closed_tables_of(self, host: str) -> list[ClosedTable]:
        """A host's closed tables that have results, expired ones included."""
        self._expire()
        return self._store.closed_tables_of(host)

    def results_of(self, host: str, code: str | None = None) -> str:
        """A CSV of one of their closed tables, or of every table that they host, open or closed."""
        if code is None:
            codes = [code for code, seating in self.tables_of(host).items() if seating.host == host]
            codes += [table.code for table in self.closed_tables_of(host)]
        else:
            codes = [self._closed_table(host, code)]
        return results_csv({code: self._store.results(code) for code in codes})

    def delete_results(self, host: str, code: str) -> None:
        self._store.delete(self._closed_table(host, code))

    def _closed_table(self, host: str, code: str) -> str:
        if code not in [table.code for table in self.closed_tables_of(host)]:
            raise ValueError(f"You have no closed table {quoted(code)}. Its results may have been deleted.")
        return code

    def tick(self) -> None:
        """Call this every second or so, while there are tables in memory."""
        self._forget_closed()
        for table in self.in_memory.values():
            if table.warning and not table.save_again():
                break  # the others would fail too
        for code, table in list(self.in_memory.items()):
            table.tick()
            if len(table.tabs) == 0 and not table.warning:
                table.close("Reload the page.")
                del self.in_memory[code]

    def _forget_closed(self) -> None:
        for code, table in list(self.in_memory.items()):
            if table.touched < self._idle_since():
                table.close(f"This table has expired. {EXPIRY} {KEPT}")
            if table.closed:
                del self.in_memory[code]

    def _expire(self) -> None:
        with suppress(StoreError):  # a database that cannot be written may still be read
            self._store.expire(self._idle_since(), self._clock() - limits.RESULTS_DAYS * 24 * 3600)

    def _idle_since(self) -> float:
        return self._clock() - limits.IDLE_SECONDS


REGISTRY = Registry(STORE)
