import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import panel_server

pytestmark = pytest.mark.browser

DEAL = "/apps?page=carjam&seed=7"


def one_move_in(page):
    dashboard, game = DashboardPage(page).at_ply(0), pg.CarJam(seed=7)
    dashboard.play(game.legal_moves()[0])
    game.play(game.legal_moves()[0])
    return dashboard, game


def test_a_reload_comes_back_to_the_same_game_and_another_visitor_does_not(visitor, server):
    dashboard, game = one_move_in(visitor(server.url + DEAL))
    DashboardPage(visitor(dashboard.page.url)).shows(pg.CarJam(seed=7))
    dashboard.page.reload()
    dashboard.shows(game)


def test_a_duplicated_tab_gets_a_copy_of_the_game(visitor, server):
    dashboard = DashboardPage(visitor(f"{server.url}/apps?page=carjam")).at_ply(0)  # a seed would deal afresh
    dashboard.play("unlock")
    with dashboard.page.expect_popup() as popup:
        dashboard.page.evaluate("open(location.href)")  # which copies session storage, as duplicating does
    DashboardPage(popup.value).at_ply(1).play("delete")
    dashboard.page.reload()
    dashboard.at_ply(1)


def test_a_link_is_only_a_start(visitor, server):
    link = pg.CarJam(seed=7).link(f"{server.url}/apps")
    dashboard, game = one_move_in(visitor(link))
    dashboard.page.reload()
    dashboard.shows(game)
    dashboard.page.goto(f"{server.url}/apps?seed=8")
    dashboard.at_ply(0).play("unlock")
    dashboard.page.goto(link)
    dashboard.shows(pg.CarJam(seed=7))
    dashboard.page.goto(f"{server.url}/apps?seed=8")
    dashboard.shows(pg.CarJam(seed=8))


def test_a_lost_connection_comes_back_by_itself(visitor, server):
    spy = "WebSocket = class extends WebSocket { constructor(...all) { super(...all); window.line = this } }"
    dashboard, game = one_move_in(visitor(server.url + DEAL, spy))
    with dashboard.page.expect_event("load"):
        dashboard.page.evaluate("line.close()")
    dashboard.shows(game)


def test_a_killed_server_comes_back_to_the_same_game(visitor, faults, tmp_path):
    with panel_server(tmp_path) as server:
        dashboard, game = one_move_in(visitor(server.url + DEAL))
        server.kill()
        expect(dashboard.page.get_by_text("The connection is lost.")).to_be_visible()
        with dashboard.page.expect_event("load"):
            server.start()
        dashboard.shows(game)
        dashboard.play("unlock")
        dashboard.page.close()
    faults[:] = [fault for fault in faults if "ERR_CONNECTION_REFUSED" not in fault]  # from polling


def test_with_local_storage_blocked_the_game_runs_and_says_so(visitor, server):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
    dashboard, _ = one_move_in(visitor(server.url + DEAL, blocked))
    expect(dashboard.page.locator(".warning")).to_contain_text(
        "Nothing is being saved: this browser blocks local storage"
    )


def test_with_a_damaged_database_the_game_runs_and_says_so(visitor, tmp_path):
    database = tmp_path / "playground_data" / "playground.sqlite3"
    database.parent.mkdir()
    database.write_text("not a database")
    with panel_server(tmp_path) as server:
        dashboard, _ = one_move_in(visitor(server.url + DEAL))
        expect(dashboard.page.locator(".warning")).to_contain_text(
            "Nothing is being saved. The server's database is damaged"
        )
        dashboard.page.close()
    assert database.read_text() == "not a database"


def test_a_closed_tabs_game_is_on_the_front_page(server, visitor):
    page, twin = visitor(f"{server.url}/apps?page=carjam&seed=4"), pg.CarJam(seed=4)
    DashboardPage(page).play(move := twin.legal_moves()[0])
    twin.play(move)
    front = page.context.new_page()
    page.close()
    front.goto(f"{server.url}/apps")
    front.get_by_role("link", name="Seed 4").click()
    DashboardPage(front).shows(twin)
