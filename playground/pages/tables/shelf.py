"""The tables' part of the store."""

from collections.abc import Iterable
from typing import NamedTuple

from playground.pages.tables import limits
from playground.pages.tables.company import Company
from playground.pages.tables.results import Result
from playground.store.store import Store


class Kept(NamedTuple):
    company: Company
    record: str
    version: int
    touched: float


class Overtaken(Exception):
    """The stored table is not the one that was loaded: another process has changed or removed it."""


class Shelf:
    """Every method raises StoreError if the database cannot be used."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, code: str, kept: Kept) -> None:
        host = kept.company.host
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
                [code, host, kept.company.to_json(), kept.record, kept.version, kept.touched],
            )

    def save(self, code: str, kept: Kept, results: Iterable[Result]) -> None:
        """Write the version that follows the stored one."""
        with self._store.transaction() as database:
            saved = database.execute(
                "UPDATE shared_tables SET company = ?, record = ?, version = ?, touched = ? "
                "WHERE code = ? AND version = ?",
                [kept.company.to_json(), kept.record, kept.version, kept.touched, code, kept.version - 1],
            )
            if not saved.rowcount:
                raise Overtaken
            database.executemany(
                "INSERT OR REPLACE INTO table_games VALUES (?, ?, ?)",
                [(code, result.number, result.to_json()) for result in results],
            )

    def load(self, code: str) -> Kept | None:
        with self._store.transaction() as database:
            query = "SELECT company, record, version, touched FROM shared_tables WHERE code = ?"
            row = database.execute(query, [code]).fetchone()
        return Kept(Company.from_json(row[0]), *row[1:]) if row else None

    def results(self, code: str) -> list[Result]:
        with self._store.transaction() as database:
            rows = database.execute("SELECT result FROM table_games WHERE code = ? ORDER BY number", [code])
            return [Result.from_json(text) for (text,) in rows]

    def tables_of(self, person: str) -> dict[str, Company]:
        """Those that they host or sit at, the latest first."""
        with self._store.transaction() as database:
            query = "SELECT code, company FROM shared_tables WHERE instr(company, ?) ORDER BY touched DESC"
            known = {code: Company.from_json(text) for code, text in database.execute(query, [person])}
        return {code: company for code, company in known.items() if company.belongs(person)}

    def remove(self, code: str) -> None:
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE code = ?", [code])

    def expire(self, before: float) -> None:
        with self._store.transaction() as database:
            database.execute("DELETE FROM shared_tables WHERE touched < ?", [before])
