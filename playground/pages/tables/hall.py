"""All of a server's tables. One is in memory only while somebody is at it."""

import hashlib
import time
from collections.abc import Callable, Mapping
from typing import Any

from playground.pages.tables import limits
from playground.pages.tables.codes import new_code, read_code
from playground.pages.tables.company import Company, Seat
from playground.pages.tables.kinds import Kind
from playground.pages.tables.results import results_csv
from playground.pages.tables.shelf import Kept, Shelf
from playground.pages.tables.table import Table, secret_deal
from playground.store.store import STORE, Store

EXPIRY = f"A table expires when nothing has happened at it for {limits.IDLE_SECONDS // 3600} hours."


def person_with(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Hall:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._shelf = Shelf(store)
        self._clock = clock
        self.tables: dict[str, Table] = {}

    def open(self, kind: Kind, rules: Mapping[str, Any], host: str, name: str | None = None) -> Table:
        """A new table, with its host in the first seat."""
        game = secret_deal(kind.game, kind.game.Rules(**{**rules, **kind.fixed}))
        company = Company(game.key, host, [Seat(next(iter(game.bots)), host)])
        company.resize(game.position.seats)
        company.welcome(host, name)
        company.say(f"{company.names[host]} opens the table.")
        self._expire()
        code = new_code()
        self._shelf.add(code, Kept(company, game.record().to_json(compact=True), 0, self._clock()))
        return self.find(code)

    def find(self, typed: str) -> Table:
        code = read_code(typed)
        self._forget_closed()
        if code not in self.tables:
            self._expire()
            if not (kept := self._shelf.load(code)):
                raise ValueError(f"There is no table {code}. Check the code with its host. {EXPIRY}")
            company = kept.company
            company.names = {who: name for who, name in company.names.items() if company.belongs(who)}
            self.tables[code] = Table(code, kept, self._shelf, self._clock)
        return self.tables[code]

    def close(self, table: Table, person: str) -> None:
        table.check_host(person, "A table is closed")
        self._shelf.remove(table.code)
        table.shut("The host has closed this table.")

    def tables_of(self, person: str) -> dict[str, Company]:
        self._expire()
        return self._shelf.tables_of(person)

    def results_of(self, host: str) -> str:
        """Those of every table that they host, as one CSV."""
        codes = [code for code, company in self.tables_of(host).items() if company.host == host]
        return results_csv({code: self._shelf.results(code) for code in codes})

    def tick(self) -> None:
        """Call this every second or so, while there are tables in memory."""
        self._forget_closed()
        for code, table in list(self.tables.items()):
            table.tick()
            if not len(table.guests) and not table.warning:
                table.shut("Reload the page.")
                del self.tables[code]

    def _forget_closed(self) -> None:
        for code, table in list(self.tables.items()):
            if table.touched < self._clock() - limits.IDLE_SECONDS:
                table.shut(f"This table has expired. {EXPIRY}")
            if table.closed:
                del self.tables[code]

    def _expire(self) -> None:
        self._shelf.expire(self._clock() - limits.IDLE_SECONDS)


HALL = Hall(STORE)
