"""Sharing the database with other programs and other Playgrounds."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from playground.store import store as store_module
from playground.store.database import Locked
from playground.store.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "playground.sqlite3")) as store:
        store.save(store.local_profile(), "tab", "first")
        yield store


@pytest.fixture
def other(store, tmp_path):
    """Another program, which holds the write lock."""
    with closing(sqlite3.connect(tmp_path / "playground.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def on_a_loop(call):
    async def main():
        return call()

    return asyncio.run(main())


def test_a_lock_that_stays_is_not_waited_for_again_and_reading_goes_on(store, other, monkeypatch):
    with pytest.raises(Locked, match="Another program has locked"):
        on_a_loop(lambda: store.save(1, "tab", "second"))
    monkeypatch.setattr(store_module.time, "sleep", lambda seconds: pytest.fail("It waited."))
    with pytest.raises(Locked):
        on_a_loop(lambda: store.save(1, "tab", "second"))
    with store.transaction() as database:
        assert database.execute("SELECT record FROM games").fetchall() == [("first",)]
    other.rollback()
    on_a_loop(lambda: store.save(1, "tab", "second"))
    assert store.load(1, "tab") == "second"


def test_a_locked_database_opens_for_reading(store, other):
    store.close()
    assert on_a_loop(lambda: store.load(store.local_profile(), "tab")) == "first"


def test_another_playgrounds_short_write_is_waited_out(store, other, monkeypatch):
    monkeypatch.setattr(store_module.time, "monotonic", lambda: 0)
    monkeypatch.setattr(store_module.time, "sleep", lambda seconds: other.rollback())
    on_a_loop(lambda: store.save(1, "tab", "second"))
    assert store.load(1, "tab") == "second"


def test_a_thread_that_waits_does_not_hold_up_the_loop(store, other, monkeypatch):
    waiting, free = threading.Event(), threading.Event()
    monkeypatch.setattr(store_module.time, "sleep", lambda seconds: (waiting.set(), free.wait(30)))
    thread = threading.Thread(target=store.save, args=(1, "tab", "second"))
    thread.start()
    assert waiting.wait(30)
    assert on_a_loop(lambda: store.load(1, "tab")) == "first"
    other.rollback()
    free.set()
    thread.join()
    assert store.load(1, "tab") == "second"
