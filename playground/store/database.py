"""Opening the database: where it lives, its schema, and never writing to one that is damaged."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import Context
from pathlib import Path

import platformdirs

from playground.core.errors import UPGRADE
from playground.runtime import files
from playground.runtime.background import running_loop

APPLICATION_ID = int.from_bytes(b"Play")

MIGRATIONS = [
    script.read_text(encoding="utf-8") for script in sorted(Path(__file__).with_name("schema").glob("*.sql"))
]
"""Script n takes the schema from version n to n + 1. Add to the end, and never change a released one."""


class StoreError(ValueError):
    """The store cannot be used. The message is for visitors, so it names no path."""


class Damaged(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The server's database is damaged, and has been left as it is. "
            "To start a new one, stop the server and move its whole data folder away."
        )


class DamagedRow(StoreError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The server's copy of {what} is damaged, and has been left as it is.")


class Locked(StoreError):
    """Another program holds the database's lock, so it is worth trying again soon."""

    def __init__(self) -> None:
        super().__init__("Another program has locked the server's database.")


class Removed(StoreError):
    def __init__(self) -> None:
        super().__init__("The server's database was deleted or moved while it was open. Restart the server.")


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Report any error inside this block, which makes objects of rows, as a damaged row."""
    try:
        yield
    except StoreError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise DamagedRow(what) from error


def default_path() -> Path:
    usual = platformdirs.user_data_dir("playground", appauthor=False)
    return path_in(os.environ.get("PLAYGROUND_DATA") or usual)


def path_in(folder: str) -> Path:
    return files.path_of(folder).absolute() / "playground.sqlite3"


def connect(path: Path) -> sqlite3.Connection:
    """The database at the current schema, made if there is none. It never waits for a lock."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size:
            _examine(path)
        else:
            _keep_stray_log(path)
        database = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            # A write-ahead log makes a save quick enough for every move, and it survives a killed server.
            database.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON;"
            )
            _migrate(database)
        except sqlite3.Error:
            database.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise store_error(error) from error
    return database


def in_memory() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    _migrate(database)
    return database


def store_error(error: OSError | sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged()
    if code == sqlite3.SQLITE_BUSY:
        return Locked()
    if str(error).startswith(("malformed JSON", "Could not decode to UTF-8")):  # these have no code
        return DamagedRow("this data")
    reason = error.strerror if isinstance(error, OSError) else error
    return StoreError(f"The server cannot write to its data folder ({reason}).")


def read_only(uri: str) -> str:
    """The URI that opens a database for reading only.

    SQLite takes no host in a URI, so the server of a Windows network path goes into its path.
    """
    host, slash, rest = uri.removeprefix("file://").partition("/")
    server = f"//{host}" if host else ""
    return f"file://{server}{slash}{rest}?mode=ro"


def _keep_stray_log(path: Path) -> None:
    """Rename a write-ahead log that has lost its database.

    SQLite would delete the write-ahead log of a database that was moved away without it.
    """
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size and not path.exists():
        log.rename(f"{log}.left-{time.strftime('%Y%m%d-%H%M%S')}")


def _examine(path: Path) -> None:
    """Look without touching: SQLite would take a very short file for a new database."""
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise Damaged
    # A kill during its creation leaves a journal, which only a connection that may write can roll back.
    address = str(path) if Path(f"{path}-journal").exists() else read_only(path.as_uri())
    with closing(sqlite3.connect(address, timeout=0, uri=True)) as database:
        if _pragma(database, "quick_check") != "ok":
            raise Damaged
        if _pragma(database, "schema_version") and _pragma(database, "application_id") != APPLICATION_ID:
            raise StoreError("The server's database belongs to another program, and has been left as it is.")
        if int(_pragma(database, "user_version")) > len(MIGRATIONS):
            raise StoreError(f"The server's database is from a newer Playground. {UPGRADE}")


def _migrate(database: sqlite3.Connection) -> None:
    """Each script runs whole or not at all, under a lock that keeps a second server from running it again."""
    if _pragma(database, "user_version") == len(MIGRATIONS):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        for version in range(int(_pragma(database, "user_version")), len(MIGRATIONS)):
            for statement in MIGRATIONS[version].split(";"):
                database.execute(statement)
            database.execute(f"PRAGMA user_version={version + 1}")
            database.execute(f"PRAGMA application_id={APPLICATION_ID}")


def _pragma(database: sqlite3.Connection, name: str) -> int | str:
    value: int | str = database.execute(f"PRAGMA {name}").fetchone()[0]
    return value


# Trying a write again while the database is locked, without making the event loop wait.

RETRY_SECONDS = 0.25


class Retry:
    """One call at a time, on the event loop that made this. Without a loop, it does nothing."""

    def __init__(self) -> None:
        self._loop = running_loop()
        self._due = False

    def soon(self, write: Callable[[], None]) -> None:
        """Try a write again in a moment. Any thread may call this."""

        def run() -> None:
            self._due = False
            write()

        if self._loop and not self._due and not self._loop.is_closed():
            self._due = True
            # Its own context, since the caller's says that a page's lock is held.
            self._loop.call_soon_threadsafe(self._loop.call_later, RETRY_SECONDS, run, context=Context())


# A whole copy of a database that may be in use.


def back_up(source: Path, copy: Path) -> None:
    if not os.path.isfile(source):  # noqa: PTH113 - Path's own raises on a name that is too long
        raise ValueError(f"There is no database at {files.named(source)}. Name its folder with --data.")
    files.check_writable(copy)
    if os.path.lexists(copy):
        raise ValueError(f"{files.named(copy)} exists already. Choose another name.")
    address = read_only(source.as_uri())
    try:
        with files.drafted(copy) as draft, closing(sqlite3.connect(address, uri=True)) as original:
            original.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as error:
        raise ValueError(f"{files.named(source)} was not copied: {error}.") from error
