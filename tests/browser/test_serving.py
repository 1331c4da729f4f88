"""The documented proxy, a profile that lasts, and trouble with the database."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.core.history.links import MAX_LINK
from tests.browser import chromium, nginx
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import panel_server

pytestmark = pytest.mark.browser

SECRET = "localStorage.getItem('playground.secret')"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    options = ["--prefix=/playground", "--allow-websocket-origin=school.example"]
    with panel_server(tmp_path_factory.mktemp("server"), "apps/", *options) as server:
        yield server
    assert "Traceback" not in "".join(server.log)


@pytest.fixture(scope="module")
def app(server, tmp_path_factory):
    if not nginx.find():
        (pytest.fail if chromium.required() else pytest.skip)(nginx.MISSING)
    with nginx.proxy(tmp_path_factory.mktemp("nginx"), server.port) as address:
        yield f"{address}/playground/apps"


def test_a_link_of_8_kb_opens_behind_nginx(visitor, app):
    game = pg.CarJam(seed=7)
    with suppress(ValueError):
        while True:
            link, entries = game.record().to_link(app), len(game.history)
            game.deal(entries)
    game.undo()
    assert len(link) > MAX_LINK - 400
    DashboardPage(visitor(link.ljust(MAX_LINK, "&"))).at_ply(entries).shows(game)


def test_a_profile_outlasts_the_clearing_of_what_scripts_stored(visitor, app):
    earlier = "ab" * 32  # from before there was a cookie
    page = visitor()
    page.goto(app.replace("/apps", "/apps/profile"))
    page.evaluate(f"localStorage.setItem('playground.secret', '{earlier}')")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.goto(f"{app}?page=carjam")
    DashboardPage(page).at_ply(0).play("unlock")
    (cookie,) = page.context.cookies()
    assert (cookie["value"], cookie["httpOnly"]) == (earlier, True)
    assert cookie["expires"] > page.evaluate("Date.now() / 1000") + 365 * 24 * 3600
    page.evaluate("localStorage.clear()")
    page.reload()
    DashboardPage(page).at_ply(1)
    assert page.evaluate(SECRET) == earlier


def test_a_locked_and_then_a_deleted_database(visitor, server, app):
    data = server.folder / "playground_data"
    dashboard = DashboardPage(visitor(f"{app}?page=carjam")).at_ply(0)
    banner = dashboard.page.locator(".warning")
    with closing(sqlite3.connect(data / "playground.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        dashboard.play("unlock")
        expect(banner).to_contain_text("Nothing is being saved. Another program has locked")
        dashboard.page.reload()
        dashboard.at_ply(1)
        expect(banner).to_be_visible()
        other.rollback()
        expect(banner).to_be_hidden()
        (latest,) = other.execute("SELECT record FROM games ORDER BY touched DESC").fetchone()
        assert '"entries":["unlock"]' in latest
    shutil.rmtree(data)
    dashboard.play("delete")
    expect(banner).to_contain_text("deleted or moved while it was open")
