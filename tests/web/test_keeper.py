from contextlib import closing

import pytest

import playground as pg
from playground.store.store import Store
from playground.web.keeper import Keeper
from tests.examples import SMALL

SECRET = "ab" * 32


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "playground.sqlite3")) as store:
        yield store


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def kept(store, warnings):
    keeper, game = Keeper(store, SECRET, warnings.append), pg.CarJam(start=SMALL)
    keeper.keep(game)
    game.play("tap 2 1")
    return keeper, game


def test_every_change_is_kept_undo_included(store, kept, warnings):
    keeper, game = kept
    game.undo()
    found = Keeper(store, SECRET, warnings.append).find(pg.CarJam, keeper.tab, copied=False)
    assert found.record() == game.record()
    assert not any(warnings)


@pytest.mark.parametrize(
    ("trouble", "relief"), [("query_only=ON", "query_only=OFF"), ("max_page_count=1", "max_page_count=9999")]
)
def test_a_read_only_or_full_store_warns_and_catches_up(store, kept, warnings, trouble, relief):
    keeper, game = kept
    store._run(f"PRAGMA {trouble}")
    for seed in range(60):
        game.deal(seed)
    assert warnings[-1].startswith("Nothing is being saved. The server cannot write to its data folder")
    store._run(f"PRAGMA {relief}")
    game.undo()
    assert warnings[-1] == ""
    assert keeper.find(pg.CarJam, keeper.tab, copied=False).history == game.history


def test_a_stored_game_that_cannot_be_opened_is_reported_and_kept(store, kept, warnings):
    tab = kept[0].tab
    store.save(store.profile(SECRET), tab, '{"format": 9}')
    keeper = Keeper(store, SECRET, warnings.append)
    assert keeper.find(pg.CarJam, tab, copied=False) is None
    keeper.keep(pg.CarJam())
    assert "could not be opened" in warnings[-1]
    assert store.load(store.profile(SECRET), tab) == '{"format": 9}'
