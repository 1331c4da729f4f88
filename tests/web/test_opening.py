"""Whatever was stored or linked opens, however slow, and never on the event loop."""

import asyncio
import threading
import time
from functools import partial
from itertools import count
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

import playground as pg
from playground.app.pages.tables.page import open_page
from playground.app.pages.tables.registry import Registry
from playground.app.server.app import GAMES, PAGES
from playground.app.server.tab_game import TabGame
from playground.app.server.visit import Visit
from playground.core.history.record import Record
from playground.ui import replays
from playground.ui.page import Page

SECRET = "ab" * 32


@pytest.fixture
def replaying(monkeypatch):
    """The threads that replay. Every entry takes a minute by their clock."""
    ticks, threads = count(), set()
    monkeypatch.setattr(time, "thread_time", lambda: threads.add(threading.get_ident()) or 60 * next(ticks))
    return threads


@pytest.fixture
def game():
    game = pg.CarJam(seed=1)
    game.play(game.legal_moves()[0])
    for number in range(8):
        game.rules.colors = ["red", "blue", "green"][: 2 + number % 2]
    return game


def opened(store, page, tab=None, search="", pages=PAGES):
    async def main():
        visit, shown = Visit(pages, GAMES, {"page": page}, store), asyncio.Event()
        visit.param.watch(lambda event: shown.set(), "dashboard")
        visit.do_hello(SECRET, tab, copied=False, search=search)
        assert visit.dashboard is None
        await asyncio.wait_for(shown.wait(), 30)

    asyncio.run(main())


def stored(store):
    with store.transaction() as database:
        return [Record.from_json(text) for (text,) in database.execute("SELECT record FROM games")]


def test_a_slow_stored_game_opens_in_the_background(store, game, replaying):
    tab_game = TabGame(store, SECRET, print)
    tab_game.keep(game)
    opened(store, "carjam", tab=tab_game.id)
    assert stored(store) == [game.record()]
    assert replaying
    assert threading.get_ident() not in replaying


@pytest.mark.parametrize(("page", "games"), [("carjam", 1), ("pathfinding", 0)])
def test_a_slow_link_opens_in_the_background(store, game, replaying, page, games):
    opened(store, page, search=urlsplit(game.link()).query.replace("page=carjam", f"page={page}"))
    assert stored(store) == [game.record()] * games
    assert replaying
    assert threading.get_ident() not in replaying


def test_a_stored_table_opens_in_the_background(store, replaying):
    table = Registry(store).open(GAMES["shamano"], {}, "host")
    replaying.clear()
    registry = Registry(store)  # as after a restart
    pages = {"table": Page("Table", partial(open_page, registry=registry))}
    opened(store, "table", search=f"code={table.code}", pages=pages)
    assert registry.in_memory[table.code].game.record() == table.game.record()
    assert replaying
    assert threading.get_ident() not in replaying


def test_a_slow_save_opens_in_python_without_the_limit(game, replaying, tmp_path):
    game.save(tmp_path / "slow.json")
    with pytest.raises(ValueError, match="seconds=None"):
        pg.load(tmp_path / "slow.json")
    assert pg.load(tmp_path / "slow.json", seconds=None).record() == game.record()
    with pytest.raises(ValueError, match="seconds must be a number above 0"):
        pg.load(tmp_path / "slow.json", seconds="long")


def test_a_slow_replay_ends_when_its_visitor_has_left(game, replaying, monkeypatch):
    monkeypatch.setattr(replays, "pn", Mock(**{"state.curdoc.session_context.destroyed": True}))
    replayed, then = [], Mock()
    with replays.background.all_inline():
        replays.start(lambda: replayed.append(pg.load(game.link())), then)
    assert replaying
    assert not replayed
    assert not then.called
