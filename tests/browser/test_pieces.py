"""Picking a piece up and putting it down, by mouse, keyboard and touch."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import ROOT, Server

pytestmark = pytest.mark.browser


def test_a_piece_is_picked_up_and_shows_where_it_can_go(visitor, tmp_path):
    command = ["playground", "serve", "--with", shutil.copy(ROOT / "tests" / "draughts.py", tmp_path)]
    with Server(command, "Starting Bokeh server with process id", tmp_path) as server:
        page = visitor(f"{server.url}/apps?page=draughts", reduced_motion="reduce", has_touch=True)
        dashboard = DashboardPage(page).at_ply(0)
        board, targets = dashboard.board, dashboard.board.locator("[data-move]")
        page.get_by_label("Who plays seat 1").select_option("human")
        expect(board.locator("[data-from]")).to_have_count(3)
        expect(targets).to_have_count(0)

        board.locator('[data-from="4 5"]').click()
        expect(targets).to_have_count(1)
        board.locator('[data-from="4 1"]').click()
        expect(targets).to_have_count(2)
        board.locator('[data-move="((4, 1), (3, 0))"]').click()

        dashboard.at_ply(1).board.locator('[data-from="1 0"]').focus()
        for key in ("Enter", "Escape"):
            page.keyboard.press(key)
        expect(targets).to_have_count(0)
        for key in ("ArrowRight", "Enter", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(dashboard.at_ply(2).board.locator('[data-cell="2 3"]')).to_have_attribute("data-piece", "-1")

        board.locator('[data-from="5 0"]').tap()
        targets.tap()
        dashboard.at_ply(3).button("Hint").click()
        expect(board.locator(".hinted")).to_have_count(2)
    assert "Traceback" not in "".join(server.log)
