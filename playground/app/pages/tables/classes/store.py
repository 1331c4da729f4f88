"""The classes' part of the store."""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from playground.app.pages.tables import limits
from playground.app.pages.tables.classes.attempts import Attempt, Player
from playground.core.pack import Pack
from playground.store.database import decoding
from playground.store.store import Store

SAVE_PLAYER = "INSERT INTO class_players VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET player = excluded.player"
SAVE_ATTEMPT = (
    "INSERT INTO class_attempts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET attempt = excluded.attempt"
)


class SavedClass(NamedTuple):
    host: str
    pack: Pack
    players: list[Player]
    attempts: list[Attempt]


class ClassStore:
    """Every method raises StoreError if the database cannot be used."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, code: str, host: str, pack: Pack) -> None:
        with self._store.transaction() as database:
            every, own = database.execute("SELECT count(*), total(host = ?) FROM classes", [host]).fetchone()
            if own >= limits.CLASSES_A_HOST:
                raise ValueError(
                    f"You have {own:.0f} classes, which is the limit. Download and delete some first."
                )
            if every >= limits.CLASSES:
                raise ValueError(f"This server keeps {every:,} classes, which is the limit.")
            row = [code, host, pack.title, pack.to_json(), time.time()]
            database.execute("INSERT INTO classes VALUES (?, ?, ?, ?, ?)", row)

    def has(self, code: str) -> bool:
        with self._store.transaction() as database:
            return bool(database.execute("SELECT 1 FROM classes WHERE code = ?", [code]).fetchone())

    def load(self, code: str) -> SavedClass:
        """Slow, since each level is opened."""
        with self._store.transaction() as database:
            row = database.execute("SELECT host, pack FROM classes WHERE code = ?", [code]).fetchone()
            query = "SELECT player FROM class_players WHERE code = ? ORDER BY rowid"
            players = database.execute(query, [code]).fetchall()
            query = "SELECT attempt FROM class_attempts WHERE code = ? ORDER BY rowid"
            attempts = database.execute(query, [code]).fetchall()
        if not row:
            raise ValueError(f"There is no class {code}. Its host may have deleted it.")
        try:
            pack = Pack.from_json(row[1])
        except ValueError as error:
            raise ValueError(f"Class {code} is kept, but cannot be opened. {error}") from None
        with decoding(f"class {code}"):
            return SavedClass(
                row[0],
                pack,
                [msgspec.json.decode(text, type=Player) for (text,) in players],
                [msgspec.json.decode(text, type=Attempt) for (text,) in attempts],
            )

    def save(self, code: str, rows: Iterable[Player | Attempt]) -> None:
        with self._store.transaction() as database:
            for row in rows:
                statement, key = (
                    (SAVE_PLAYER, row.person) if isinstance(row, Player) else (SAVE_ATTEMPT, row.id)
                )
                database.execute(statement, [code, key, msgspec.json.encode(row).decode()])

    def classes_of(self, person: str) -> list[dict[str, Any]]:
        """Those that a person hosts or plays in, the latest first."""
        with self._store.transaction() as database:
            rows = database.execute(
                "SELECT code, title, host = ?, CAST(created AS REAL) FROM classes WHERE host = ? "
                "OR code IN (SELECT code FROM class_players WHERE person = ?) ORDER BY created DESC",
                [person] * 3,
            ).fetchall()
        return [dict(zip(("code", "title", "hosting", "created"), row, strict=True)) for row in rows]

    def delete(self, code: str, host: str) -> None:
        with self._store.transaction() as database:
            if not database.execute("DELETE FROM classes WHERE code = ? AND host = ?", [code, host]).rowcount:
                raise ValueError("A class is deleted only by its host.")
