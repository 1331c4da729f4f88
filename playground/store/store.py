"""The store, which keeps what visitors have played."""

import atexit
import hashlib
import json
import logging
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self

from playground.runtime.background import running_loop
from playground.store import database
from playground.store.database import Damaged, Locked, Removed, StoreError, decoding

# What a sandbox asks of a store. The server's is `Store`, and a static site's is the browser's.


class VisitorStore(Protocol):
    def profile(self, secret: str) -> int: ...

    def known_profile(self, secret: str) -> int | None: ...

    def recall(self, profile: int, name: str) -> Any: ...

    def note(self, profile: int, name: str, value: Any) -> None: ...

    def save(self, profile: int, tab: str, record: str) -> None: ...

    def load(self, profile: int, tab: str) -> str | None: ...

    def games_of(self, profile: int) -> list[tuple[str, float]]: ...

    def expire(self) -> None: ...


# Profiles, and their recent games.

KEEP_SECONDS = 30 * 24 * 3600
"""A game that nobody has opened for this long is abandoned."""

WAIT_SECONDS = 2.0
"""For another process's write lock, away from an event loop."""
LOOP_WAIT_SECONDS = 0.02
"""On an event loop: time for one write of another Playground, and spent only once on a lock that stays."""
POLL_SECONDS = 0.001

log = logging.getLogger(__name__)


class Store:
    """Every method raises StoreError if the database cannot be used, and tries again when next called."""

    def __init__(self, path: Path | None = None, clock: Callable[[], float] = time.time) -> None:
        self._path = path
        self._clock = clock
        self._database: sqlite3.Connection | None = None
        self._opened: tuple[Path, os.stat_result] | None = None
        self._lock = threading.RLock()
        self._locked_out = False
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
        """The profile of this secret, or None. Unlike `profile`, it makes none."""
        return self._find(_key(secret))

    def local_profile(self) -> int:
        """The profile of whoever runs notebooks on this machine. No secret hashes to its key."""
        return self._profile("local")

    def _profile(self, key: str) -> int:
        while (profile := self._find(key)) is None:  # reading first, since this runs at every move
            self._write("INSERT OR IGNORE INTO profiles (key, created) VALUES (?, ?)", key, self._clock())
        return profile

    def _find(self, key: str) -> int | None:
        rows = self._run("SELECT id FROM profiles WHERE key = ?", key)
        return int(rows[0][0]) if rows else None

    def recall(self, profile: int, name: str) -> Any:
        """What a game has noted in a profile under this name, or None."""
        rows = self._run("SELECT data FROM profiles WHERE id = ?", profile)
        with decoding("this profile"):
            return json.loads(rows[0][0]).get(name)

    def note(self, profile: int, name: str, value: Any) -> None:
        statement = "UPDATE profiles SET data = json_set(data, '$.' || ?, json(?)) WHERE id = ?"
        self._write(statement, name, json.dumps(value), profile)

    def save(self, profile: int, tab: str, record: str) -> None:
        statement = (
            "INSERT INTO games VALUES (?, ?, ?, ?) "
            "ON CONFLICT (profile, tab) DO UPDATE SET record = excluded.record, touched = excluded.touched"
        )
        self._write(statement, profile, tab, record, self._clock())

    def load(self, profile: int, tab: str) -> str | None:
        rows = self._run("SELECT record FROM games WHERE profile = ? AND tab = ?", profile, tab)
        return str(rows[0][0]) if rows else None

    def games_of(self, profile: int) -> list[tuple[str, float]]:
        """Each one's id and when it was last saved, the latest first."""
        query = "SELECT tab, CAST(touched AS REAL) FROM games WHERE profile = ? ORDER BY touched DESC"
        return self._run(query, profile)

    def expire(self) -> None:
        self._write("DELETE FROM games WHERE touched < ?", self._clock() - KEEP_SECONDS)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """A transaction.

        All of it is written, or none, and nobody else's write comes between. While another program holds the
        write lock it can still read, and its first write raises Locked.
        """
        with self._reporting(), self._begun() as connection, connection:
            yield connection

    def close(self) -> None:
        """Close the database with everything in its one file, even if that is moved or open elsewhere."""
        with self._lock:
            if self._database:
                with suppress(sqlite3.Error):  # the write-ahead log then stays, for the next start
                    self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._disconnect()
            self._opened, self._locked_out = None, False

    def _disconnect(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._reporting(), self._when_free(self._connect) as connection:
            return connection.execute(statement, values).fetchall()

    def _write(self, statement: str, *values: object) -> None:
        """One statement is a transaction by itself."""
        with self._reporting(), self._when_free(partial(self._execute, statement, values)):
            pass

    @contextmanager
    def _begun(self) -> Iterator[sqlite3.Connection]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._when_free(partial(self._execute, "BEGIN IMMEDIATE")))
            except Locked:
                stack.enter_context(self._lock)
                connection = self._connect()
                connection.execute("BEGIN")
            yield connection

    def _execute(self, statement: str, values: tuple[object, ...] = ()) -> sqlite3.Connection:
        connection = self._connect()
        try:
            connection.execute(statement, values)
        except sqlite3.Error as error:
            raise database.store_error(error) from error
        self._locked_out = False
        return connection

    @contextmanager
    def _when_free(self, attempt: Callable[[], sqlite3.Connection]) -> Iterator[sqlite3.Connection]:
        """Repeat an attempt until the database is not locked.

        SQLite's own waiting would hold the connection, and so keep the event loop waiting for a thread.
        """
        deadline = time.monotonic() + self._wait_seconds()
        while True:
            with self._lock:
                try:
                    connection = attempt()
                except Locked:
                    if time.monotonic() >= deadline:
                        self._locked_out = True
                        raise
                else:
                    yield connection
                    return
            time.sleep(POLL_SECONDS)

    def _wait_seconds(self) -> float:
        if self._locked_out:
            return 0
        return LOOP_WAIT_SECONDS if running_loop() else WAIT_SECONDS

    def _connect(self) -> sqlite3.Connection:
        # No new database takes a removed one's place: open pages hold numbers that it would give to others.
        if self._opened and not _is_there(*self._opened):
            raise Removed
        if not self._database:
            path = self._path or database.default_path()
            self._database = database.connect(path)
            self._opened = path, path.stat()
        return self._database

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            try:
                yield
            except sqlite3.Error as error:
                raise database.store_error(error) from error
        except StoreError as error:
            if isinstance(error, Damaged):
                self._disconnect()  # so that the next call examines it before any write
            if str(error) != self._logged:
                self._logged = str(error)
                log.warning("Nothing is being saved in %s. %s", self._path or database.default_path(), error)
            raise


def _is_there(path: Path, opened: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), opened)
    except OSError:
        return False


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


STORE = Store()
"""This process's store. It opens on first use."""
atexit.register(STORE.close)
