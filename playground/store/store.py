"""Profiles, and their games in progress."""

import hashlib
import json
import logging
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from playground.store import database
from playground.store.database import Damaged, StoreError

KEEP_SECONDS = 30 * 24 * 3600
"""A game that nobody has opened for this long is abandoned."""

log = logging.getLogger(__name__)


class Store:
    """Every method raises StoreError if the database cannot be used, and tries again when next called."""

    def __init__(self, path: Path | None = None, clock: Callable[[], float] = time.time) -> None:
        self._path = path
        self._clock = clock
        self._database: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self._logged = ""

    @classmethod
    def in_memory(cls) -> Self:
        """A store for one visit, where nothing can be saved."""
        store = cls()
        store._database = database.in_memory()
        weakref.finalize(store, store._database.close)
        return store

    def profile(self, secret: str) -> int:
        """The anonymous profile that a browser's secret names. Only the secret's hash is kept."""
        return self._profile(_key(secret))

    def known_profile(self, secret: str) -> int | None:
        """As `profile`, but it makes none."""
        return self._find(_key(secret))

    def local_profile(self) -> int:
        """The profile of whoever runs notebooks on this machine. No secret hashes to its key."""
        return self._profile("local")

    def _profile(self, key: str) -> int:
        while (profile := self._find(key)) is None:  # reading first, since this runs at every move
            self._run("INSERT OR IGNORE INTO profiles (key, created) VALUES (?, ?)", key, self._clock())
        return profile

    def _find(self, key: str) -> int | None:
        rows = self._run("SELECT id FROM profiles WHERE key = ?", key)
        return int(rows[0][0]) if rows else None

    def recall(self, profile: int, name: str) -> Any:
        """What a game has noted in a profile under this name, or None."""
        return json.loads(self._run("SELECT data FROM profiles WHERE id = ?", profile)[0][0]).get(name)

    def note(self, profile: int, name: str, value: Any) -> None:
        statement = "UPDATE profiles SET data = json_set(data, '$.' || ?, json(?)) WHERE id = ?"
        self._run(statement, name, json.dumps(value), profile)

    def save(self, profile: int, tab: str, record: str) -> None:
        self._run("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", profile, tab, record, self._clock())

    def load(self, profile: int, tab: str) -> str | None:
        rows = self._run("SELECT record FROM games WHERE profile = ? AND tab = ?", profile, tab)
        return str(rows[0][0]) if rows else None

    def expire(self) -> None:
        self._run("DELETE FROM games WHERE touched < ?", self._clock() - KEEP_SECONDS)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is written, or none, and nobody else writes meanwhile."""
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._connected() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        path = self._path or database.default_path()
        try:
            with self._lock:
                self._database = self._database or database.connect(path)
                try:
                    yield self._database
                except sqlite3.Error as error:
                    raise database.explained(error) from error
        except StoreError as error:
            if isinstance(error, Damaged):
                self.close()  # so that the next call examines it before any write
            if str(error) != self._logged:
                self._logged = str(error)
                log.warning("Nothing is being saved in %s. %s", path, error)
            raise


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


STORE = Store()
"""This process's store. It opens on first use."""
