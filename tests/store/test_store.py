import sqlite3
from contextlib import closing

import pytest

from playground.store import database
from playground.store.database import StoreError
from playground.store.store import KEEP_SECONDS, Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my data #1" / "playground.sqlite3"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


def test_a_game_is_found_again_only_by_its_profile_and_tab(store):
    ada, ben = store.profile("ada's secret"), store.profile("ben's secret")
    store.save(ada, "tab", "first")
    store.save(ada, "tab", "second")
    store.close()
    assert store.load(store.profile("ada's secret"), "tab") == "second"
    assert store.load(ben, "tab") is store.load(ada, "other tab") is None


def test_no_browser_can_name_the_local_profile(store):
    assert store.local_profile() == store.local_profile() != store.profile("local")


def test_looking_for_a_profile_makes_none(store):
    assert store.known_profile("ada") is store.known_profile("ada") is None
    assert store.profile("ada") == store.known_profile("ada")


def test_a_store_in_memory_is_one_visits_own(path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_DATA", str(path.parent))
    one, other = Store.in_memory(), Store.in_memory()
    assert one.profile("ada") == one.known_profile("ada") != other.known_profile("ada")
    assert not path.parent.exists()


def test_a_database_from_before_the_campaign_keeps_its_profiles(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:2])
        store.note(store.profile("ada"), "eel", {"stage": 3})
        store.close()
    assert store.recall(store.profile("ada"), "eel") == {"stage": 3}
    assert store._run("SELECT count(*) FROM players") == [(0,)]


def test_the_secret_is_not_stored(store, path):
    store.profile("open sesame")
    store.close()
    assert b"open sesame" not in path.read_bytes()


def test_the_data_folder_can_be_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYGROUND_DATA", str(tmp_path))
    assert database.default_path().parent == tmp_path
    monkeypatch.delenv("PLAYGROUND_DATA")
    assert database.default_path().parent.name == "playground"


def test_abandoned_games_expire(path):
    now = 0
    with closing(Store(path, clock=lambda: now)) as store:
        profile = store.local_profile()
        store.save(profile, "old", "record")
        now = 10
        store.save(profile, "recent", "record")
        now = KEEP_SECONDS + 5
        store.expire()
        assert (store.load(profile, "old"), store.load(profile, "recent")) == (None, "record")


def test_a_migration_keeps_the_data_and_runs_once(store, monkeypatch):
    store.save(store.local_profile(), "tab", "record")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "ALTER TABLE profiles ADD name TEXT"])
    for _ in range(2):
        store.close()
        assert store.load(store.local_profile(), "tab") == "record"
    assert store._run("SELECT name FROM profiles") == [(None,)]


def test_a_failed_migration_changes_nothing(store, monkeypatch):
    store.save(store.local_profile(), "tab", "record")
    store.close()
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "DELETE FROM games; nonsense"])
        with pytest.raises(StoreError):
            store.local_profile()
    assert store.load(store.local_profile(), "tab") == "record"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"x",
        lambda data: b"notes" * 999,
        lambda data: data[:5000],
        lambda data: data[:4096] + data[:4096:-1],
    ],
)
def test_a_damaged_database_is_reported_and_never_overwritten(store, path, damage, caplog):
    store.save(store.local_profile(), "tab", "record")
    store.close()
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(StoreError, match="damaged, and has been left as it is"):
        store.local_profile()
    assert path.read_bytes() == damaged
    assert str(path) in caplog.text


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version=99", "newer"), ("application_id=1", "another program")]
)
def test_somebody_elses_database_is_left_alone(store, path, pragma, cause):
    store.local_profile()
    store.close()
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"PRAGMA {pragma}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        store.local_profile()
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_reported(store, path):
    path.parent.write_text("a file is in the way")
    with pytest.raises(StoreError, match="cannot write to its data folder"):
        store.local_profile()


@pytest.mark.parametrize(
    ("given", "opened"),
    [
        ("file:///my%20data/a.db", "file:///my%20data/a.db"),
        ("file:///C:/a.db", "file:///C:/a.db"),
        ("file://school/home/a.db", "file:////school/home/a.db"),
    ],
)
def test_the_address_of_a_database_has_no_host(given, opened):
    assert database.read_only(given) == f"{opened}?mode=ro"
