import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser.servers import panel_server
from tests.browser.table import Table

pytestmark = pytest.mark.browser

DEAL = "/apps?page=carjam&seed=7"


def one_move_in(page):
    table, game = Table(page).at_ply(0), pg.CarJam(seed=7)
    table.play(game.legal_moves()[0])
    game.play(game.legal_moves()[0])
    return table, game


def test_a_reload_comes_back_to_the_same_game_and_another_visitor_does_not(visitor, server):
    table, game = one_move_in(visitor(server.url + DEAL))
    Table(visitor(table.page.url)).shows(pg.CarJam(seed=7))
    table.page.reload()
    table.shows(game)


def test_a_duplicated_tab_gets_a_copy_of_the_game(visitor, server):
    table = Table(visitor(f"{server.url}/apps?page=carjam")).at_ply(0)  # a seed would deal afresh
    table.play("unlock")
    with table.page.expect_popup() as popup:
        table.page.evaluate("open(location.href)")  # which copies session storage, as duplicating does
    Table(popup.value).at_ply(1).play("delete")
    table.page.reload()
    table.at_ply(1)


def test_a_link_is_only_a_start(visitor, server):
    link = pg.CarJam(seed=7).link(f"{server.url}/apps")
    table, game = one_move_in(visitor(link))
    table.page.reload()
    table.shows(game)
    table.page.goto(f"{server.url}/apps?seed=8")
    table.at_ply(0).play("unlock")
    table.page.goto(link)
    table.shows(pg.CarJam(seed=7))
    table.page.goto(f"{server.url}/apps?seed=8")
    table.shows(pg.CarJam(seed=8))


def test_a_lost_connection_comes_back_by_itself(visitor, server):
    spy = "WebSocket = class extends WebSocket { constructor(...all) { super(...all); window.line = this } }"
    table, game = one_move_in(visitor(server.url + DEAL, spy))
    with table.page.expect_event("load"):
        table.page.evaluate("line.close()")
    table.shows(game)


def test_a_killed_server_comes_back_to_the_same_game(visitor, faults, tmp_path):
    with panel_server(tmp_path) as server:
        table, game = one_move_in(visitor(server.url + DEAL))
        server.kill()
        expect(table.page.get_by_text("The connection is lost.")).to_be_visible()
        with table.page.expect_event("load"):
            server.start()
        table.shows(game)
        table.play("unlock")
        table.page.close()
    faults[:] = [fault for fault in faults if "ERR_CONNECTION_REFUSED" not in fault]  # from polling


def test_with_local_storage_blocked_the_game_runs_and_says_so(visitor, server):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
    table, _ = one_move_in(visitor(server.url + DEAL, blocked))
    expect(table.page.locator(".warning")).to_contain_text(
        "Nothing is being saved: this browser blocks local storage"
    )


def test_with_a_damaged_database_the_game_runs_and_says_so(visitor, tmp_path):
    database = tmp_path / "playground_data" / "playground.sqlite3"
    database.parent.mkdir()
    database.write_text("not a database")
    with panel_server(tmp_path) as server:
        table, _ = one_move_in(visitor(server.url + DEAL))
        expect(table.page.locator(".warning")).to_contain_text(
            "Nothing is being saved. The server's database is damaged"
        )
        table.page.close()
    assert database.read_text() == "not a database"
