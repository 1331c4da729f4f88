import asyncio
import sqlite3
from contextlib import closing

import pytest

import playground as pg
from playground.app.server.tab_game import TabGame
from playground.ui.profile import Profile
from tests.examples import SMALL

SECRET = "ab" * 32


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def kept(store, warnings):
    tab_game, game = TabGame(store, SECRET, warnings.append), pg.CarJam(start=SMALL)
    tab_game.keep(game)
    game.play("tap 2 1")
    return tab_game, game


def test_every_change_is_kept_undo_included(store, kept, warnings):
    tab_game, game = kept
    game.undo()
    found = TabGame(store, SECRET, warnings.append, tab_game.id).resume(pg.CarJam)
    assert found.record() == game.record()
    assert not any(warnings)


@pytest.mark.parametrize(
    ("trouble", "relief"), [("query_only=ON", "query_only=OFF"), ("max_page_count=1", "max_page_count=9999")]
)
def test_a_read_only_or_full_store_warns_and_catches_up(store, kept, warnings, trouble, relief):
    tab_game, game = kept
    store._run(f"PRAGMA {trouble}")
    for seed in range(60):
        game.deal(seed)
    assert warnings[-1].startswith("Nothing is being saved. The server cannot write to its data folder")
    store._run(f"PRAGMA {relief}")
    game.undo()
    assert warnings[-1] == ""
    assert tab_game.open(pg.CarJam, tab_game.id).history == game.history


def test_a_stored_game_that_cannot_be_opened_is_reported_and_kept(store, kept, warnings):
    tab = kept[0].id
    store.save(store.profile(SECRET), tab, '{"format": 9}')
    tab_game = TabGame(store, SECRET, warnings.append, tab)
    assert tab_game.resume(pg.CarJam) is None
    tab_game.keep(pg.CarJam())
    assert "could not be opened" in warnings[-1]
    assert store.load(store.profile(SECRET), tab) == '{"format": 9}'


def test_a_move_and_a_note_are_saved_once_the_lock_is_free(store, kept, tmp_path, monkeypatch):
    monkeypatch.setattr("playground.ui.profile.STORE", store)
    monkeypatch.setattr("playground.store.database.RETRY_SECONDS", 0)
    game = kept[1]

    async def main(other):
        warnings = asyncio.Queue()
        tab_game = TabGame(store, SECRET, warnings.put_nowait)
        tab_game.keep(game)
        assert warnings.get_nowait() == ""
        other.execute("BEGIN IMMEDIATE")
        Profile(SECRET).note("sound", True)
        game.undo()
        assert "Another program has locked" in warnings.get_nowait()
        other.rollback()
        assert await asyncio.wait_for(warnings.get(), 30) == ""
        return tab_game.id

    with closing(sqlite3.connect(tmp_path / "playground.sqlite3", isolation_level=None)) as other:
        tab = asyncio.run(main(other))
    assert store.load(store.profile(SECRET), tab) == game.record().to_json(compact=True)
    assert store.recall(store.profile(SECRET), "sound") is True


@pytest.mark.parametrize("damage", ["''", "7", "x'ff00'", "CAST(x'ff' AS TEXT)"])
def test_damaged_rows_are_reported(store, kept, warnings, monkeypatch, damage):
    monkeypatch.setattr("playground.ui.profile.STORE", store)
    with store.transaction() as database:
        database.execute(f"UPDATE games SET record = {damage}")
        database.execute(f"UPDATE profiles SET data = {damage}")
    tab_game = TabGame(store, SECRET, warnings.append, kept[0].id)
    assert tab_game.resume(pg.CarJam) is None
    tab_game.keep(pg.CarJam())
    assert "could not be opened" in warnings[-1]
    assert Profile(SECRET, warn=warnings.append).recall("eel") is None
    assert "Your progress is not being saved" in warnings[-1]


def test_each_replaced_game_is_kept_with_its_lines_and_listed_in_another_tab(store, kept):
    tab_game, game = kept
    game.undo()
    game.play(next(move for move in game.legal_moves() if move != "tap 2 1"))
    first = game.record()
    for seed in (2, 3):
        other = pg.CarJam(seed=seed)
        other.play(other.legal_moves()[0])
        tab_game.replace(game, other)
    later = TabGame(store, SECRET, print)
    listed = later.listed({"carjam": pg.CarJam}, 12)["games"]
    assert [card["about"].split(" · ")[0] for card in listed] == ["Seed 3", "Seed 2", "A set position"]
    assert all(card["svg"].startswith("<svg") for card in listed)
    assert later.open(pg.CarJam, listed[-1]["id"]).record() == first
    assert TabGame(store, "cd" * 32, print).listed({"carjam": pg.CarJam}, 12)["games"] == []


def test_two_tabs_that_play_on_in_one_game_both_keep_their_moves(store, kept):
    tab_game, game = kept
    second = TabGame(store, SECRET, print, tab_game.id)
    twin = second.resume(pg.CarJam)
    twin.undo()
    game.deal(5)
    assert second.id != tab_game.id
    assert second.open(pg.CarJam, second.id).record() == twin.record()
    assert second.open(pg.CarJam, tab_game.id).record() == game.record()
