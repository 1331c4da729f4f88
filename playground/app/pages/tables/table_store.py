"""The tables' part of the store."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from playground.app.pages.tables import limits
from playground.app.pages.tables.results import Result
from playground.app.pages.tables.seating import Seating
from playground.store.database import DamagedRow, decoding
from playground.store.store import Store


class SavedTable(NamedTuple):
    seating: Seating
    record: str
    version: int
    touched: float


class ClosedTable(NamedTuple):
    """A table that is kept only for its results."""

    code: str
    game: str
    """Its key, or "" if the row is damaged."""
    games: int
    touched: float


class VersionConflict(Exception):
    """The stored table is not the one that was loaded: another process has changed or closed it."""


class TableStore:
    """Every method raises StoreError if the database cannot be used."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, code: str, table: SavedTable) -> None:
        host = table.seating.host
        with self._store.transaction() as database:
            counts = "SELECT count(*), total(host = ?) FROM shared_tables WHERE closed = ?"
            every, own = database.execute(counts, [host, False]).fetchone()
            _, closed = database.execute(counts, [host, True]).fetchone()
            if closed >= limits.CLOSED_TABLES_A_HOST:
                raise ValueError(
                    f"You keep the results of {closed:.0f} closed tables, and the limit is "
                    f"{limits.CLOSED_TABLES_A_HOST}. Download and delete some first."
                )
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
                "INSERT INTO shared_tables VALUES (?, ?, ?, ?, ?, ?, 0)",
                [code, host, table.seating.to_json(), table.record, table.version, table.touched],
            )

    def save(self, code: str, table: SavedTable, results: Iterable[Result]) -> None:
        """Write the version that follows the stored one."""
        seating, record, version, touched = table
        with self._store.transaction() as database:
            updated = database.execute(
                "UPDATE shared_tables SET company = ?, record = ?, version = ?, touched = ? "
                "WHERE code = ? AND version = ? AND NOT closed",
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
            query = (
                "SELECT company, record, version, touched FROM shared_tables WHERE code = ? AND NOT closed"
            )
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
        """The tables that a person hosts or sits at, the latest first."""
        with self._store.transaction() as database:
            rows = database.execute(
                "SELECT code, company FROM shared_tables WHERE touched >= ? AND NOT closed "
                "AND instr(company, ?) ORDER BY touched DESC",
                [since, person],
            ).fetchall()
        found = {}
        for code, text in rows:
            with suppress(DamagedRow), decoding(f"table {code}"):  # it says so itself, when it is opened
                found[code] = Seating.from_json(text)
        return {code: seating for code, seating in found.items() if seating.belongs(person)}

    def closed_tables_of(self, host: str) -> list[ClosedTable]:
        """The latest first."""
        with self._store.transaction() as database:
            rows = database.execute(
                "SELECT code, iif(json_valid(company), json_extract(company, '$.game'), ''), count(*), "
                "CAST(touched AS REAL) FROM shared_tables JOIN table_games USING (code) "
                "WHERE host = ? AND closed GROUP BY code ORDER BY touched DESC",
                [host],
            ).fetchall()
        return [ClosedTable(*row) for row in rows]

    def close(self, code: str) -> None:
        self._close("code = ?", code)

    def expire(self, idle_since: float, forgotten_since: float) -> None:
        """Close the tables that have been idle since the one time, and delete those from before the other."""
        self._close("touched < ?", idle_since)
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE touched < ?", [forgotten_since])

    def _close(self, condition: str, value: object) -> None:
        """Close the tables that meet a condition. Only a table with results is kept."""
        which = f"NOT closed AND {condition}"
        with self._store.transaction() as database:
            database.execute(
                f"DELETE FROM shared_tables WHERE {which} AND code NOT IN (SELECT code FROM table_games)",
                [value],
            )
            database.execute(f"UPDATE shared_tables SET closed = 1 WHERE {which}", [value])

    def delete(self, code: str) -> None:
        """Delete a table, with its results."""
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE code = ?", [code])
