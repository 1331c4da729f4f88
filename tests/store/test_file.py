"""The database as a file: stopped, killed, moved, deleted and copied."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from playground.cli import main
from playground.store.database import DamagedRow, Removed
from playground.store.store import Store


@pytest.fixture
def path(tmp_path):
    (tmp_path / "my data #1").mkdir()
    return tmp_path / "my data #1" / "playground.sqlite3"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        store.save(store.local_profile(), "tab", "record")
        yield store


def record_in(path):
    with closing(Store(path)) as store:
        return store.load(store.local_profile(), "tab")


def test_a_script_leaves_one_whole_file(path):
    script = "from playground.store.store import STORE; STORE.save(STORE.local_profile(), 'tab', 'record')"
    environment = os.environ | {"PLAYGROUND_DATA": str(path.parent)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(path.parent.iterdir()) == [path]
    assert record_in(path) == "record"


def test_the_file_is_whole_though_another_program_has_it_open(store, path, tmp_path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("SELECT * FROM games").fetchall()
        store.close()
        assert record_in(shutil.copy(path, tmp_path / "copy")) == "record"


def test_a_kill_during_creation_is_rolled_back(path):
    script = f"""
import os, sqlite3
database = sqlite3.connect({str(path)!r}, isolation_level=None)
database.executescript("PRAGMA cache_size=1; BEGIN; CREATE TABLE t (x)")
database.execute("INSERT INTO t VALUES (zeroblob(99999))")
os._exit(1)
"""
    subprocess.run([sys.executable, "-c", script], check=False)
    with path.open("r+b") as file:  # the first page, which a creation writes last
        file.write(b"SQLite format 3\0\x10\0\1\1\0\x40\x20\x20")
    assert path.with_name("playground.sqlite3-journal").stat().st_size
    assert record_in(path) is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file.")
def test_a_file_moved_while_open_is_reported_and_ends_up_whole(store, path, tmp_path):
    moved = path.rename(tmp_path / "moved.sqlite3")
    with pytest.raises(Removed, match="deleted or moved"):
        store.save(1, "tab", "lost")
    store.close()
    assert record_in(moved) == "record"


def test_the_log_of_a_database_that_was_moved_without_it_is_kept(path):
    path.with_name("playground.sqlite3-wal").write_bytes(b"the last moves")
    assert record_in(path) is None
    assert [file.read_bytes() for file in path.parent.glob("*.left-*")] == [b"the last moves"]


@pytest.mark.parametrize("data", ["'{'", "'[1]'", "7", "x'ff00'", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_profile_gives_a_message(store, data):
    with store.transaction() as database:
        database.execute(f"UPDATE profiles SET data = {data}")
    with pytest.raises(DamagedRow, match="damaged, and has been left as it is"):
        store.recall(1, "eel")


def test_a_backup_is_one_whole_file_and_replaces_nothing(store, path, tmp_path, capsys):
    copy = tmp_path / "it's Monday.sqlite3"
    assert main(["backup", str(copy), "--data", str(path.parent)]) == 0
    assert list(tmp_path.glob("it's*")) == [copy]
    assert record_in(copy) == "record"
    (tmp_path / "playground.sqlite3").write_text("notes" * 999)
    for target, data, cause in [
        (path, path.parent, "exists already"),
        (tmp_path / "new", tmp_path / "nowhere", "There is no database"),
        (tmp_path / "nowhere" / "new", path.parent, "cannot be written"),
        (tmp_path / "new", tmp_path, "was not copied: file is not a database"),
    ]:
        assert main(["backup", str(target), "--data", str(data)]) == 2
        assert cause in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


STOPPED_BACKUP = """
import os, sqlite3, sys
from playground.cli import main

class Stopped(sqlite3.Connection):
    def execute(self, statement, values):
        self.set_progress_handler(lambda: os.path.exists(values[0]) and os.kill(os.getpid(), {signal}), 1)
        return super().execute(statement, values)

connect = sqlite3.connect
sqlite3.connect = lambda *given, **options: connect(*given, factory=Stopped, **options)
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize(("signal", "drafts"), [(15, 0), (9, 1)], ids=["SIGTERM", "SIGKILL"])
def test_a_backup_that_is_stopped_halfway_leaves_nothing_under_its_name(
    store, path, tmp_path, signal, drafts
):
    copy = tmp_path / "monday.sqlite3"
    command = [sys.executable, "-c", STOPPED_BACKUP.format(signal=signal), "backup", copy]
    assert subprocess.run([*command, "--data", path.parent], check=False).returncode != 0
    assert not copy.exists()
    assert len(list(tmp_path.glob("monday.draft-*.sqlite3"))) == drafts
