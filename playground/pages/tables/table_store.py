"""The tables' part of the store."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from playground.pages.tables import limits
from playground.pages.tables.results import Result
from playground.pages.tables.seating import Seating
from playground.store.database import DamagedRow, decoding
from playground.store.store import Store


class SavedTable(NamedTuple):
    seating: Seating
    record: str
    version: int
    touched: float


class VersionConflict(Exception):
    """The stored table is not the one that was loaded: another process has changed or removed it."""


class TableStore:
    """Every method raises StoreError if the database cannot be used."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, code: str, table: SavedTable) -> None:
        host = table.seating.host
        with self._store.transaction() as database:
            counts = "SELECT count(*), total(host = ?) FROM shared_tables"
            every, own = database.execute(counts, [host]).fetchone()
            if own >= limits.TABLES_A_HOST:
                raise ValueError(
                    f"You host {limits.TABLES_A_HOST} tables, which is the limit. Close one first."
                )
            if every >= limits.TABLES:
                raise ValueError(
                    f"This server has {limits.TABLES} tables, which is the limit. Try again when a host has "
                    "closed one, or one has expired."
                )
            database.execute(
                "INSERT INTO shared_tables VALUES (?, ?, ?, ?, ?, ?)",
                [code, host, table.seating.to_json(), table.record, table.version, table.touched],
            )

    def save(self, code: str, table: SavedTable, results: Iterable[Result]) -> None:
        """Write the version that follows the stored one."""
        seating, record, version, touched = table
        with self._store.transaction() as database:
            updated = database.execute(
                "UPDATE shared_tables SET company = ?, record = ?, version = ?, touched = ? "
                "WHERE code = ? AND version = ?",
                [seating.to_json(), record, version, touched, code, version - 1],
            )
            if not updated.rowcount:
                raise VersionConflict
            database.executemany(
                "INSERT OR REPLACE INTO table_games VALUES (?, ?, ?)",
                [(code, result.number, result.to_json()) for result in results],
            )

    def load(self, code: str) -> SavedTable | None:
        with self._store.transaction() as database:
            query = "SELECT company, record, version, touched FROM shared_tables WHERE code = ?"
            row = database.execute(query, [code]).fetchone()
        if not row:
            return None
        with decoding(f"table {code}"):
            return SavedTable(Seating.from_json(row[0]), *msgspec.convert(row[1:], tuple[str, int, float]))

    def results(self, code: str) -> list[Result]:
        with self._store.transaction() as database:
            query = "SELECT result FROM table_games WHERE code = ? ORDER BY number"
            rows = database.execute(query, [code]).fetchall()
        with decoding(f"table {code}"):
            return [Result.from_json(text) for (text,) in rows]

    def tables_of(self, person: str, since: float) -> dict[str, Seating]:
        """Those that they host or sit at, the latest first."""
        with self._store.transaction() as database:
            rows = database.execute(
                "SELECT code, company FROM shared_tables WHERE instr(company, ?) AND touched >= ? "
                "ORDER BY touched DESC",
                [person, since],
            ).fetchall()
        found = {}
        for code, text in rows:
            with suppress(DamagedRow), decoding(f"table {code}"):  # it says so itself, when it is opened
                found[code] = Seating.from_json(text)
        return {code: seating for code, seating in found.items() if seating.belongs(person)}

    def remove(self, code: str) -> None:
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE code = ?", [code])

    def expire(self, before: float) -> None:
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE touched < ?", [before])
