"""From one file outside the checkout to a served game."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import ROOT, Server

pytestmark = pytest.mark.browser


def test_connect_four_from_a_file_is_listed_played_linked_and_measured(visitor, tmp_path):
    command = ["playground", "serve", "--with", shutil.copy(ROOT / "tests" / "four.py", tmp_path)]
    with Server(command, "Starting Bokeh server with process id", tmp_path) as server:
        page = visitor(f"{server.url}/apps", reduced_motion="reduce")
        page.get_by_role("link", name="ConnectFour", exact=True).click()
        dashboard = DashboardPage(page).at_ply(0)
        expect(page.get_by_label("Who plays seat 1")).to_have_value("strong")
        page.get_by_label("Who plays seat 1").select_option("alphabeta")
        depth = page.get_by_label("depth for seat 1")
        depth.fill("2")
        dashboard.board.locator('[data-move="3"]').first.click()  # which also commits the depth
        dashboard.at_ply(2)
        expect(dashboard.board.locator('.played[data-piece="Y"]')).to_have_count(1)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        dashboard.at_ply(4)
        page.get_by_role("slider", name="Connect").fill("3")
        dashboard.at_ply(5).board.locator('[data-move="5"]').last.click()
        expect(dashboard.board.get_by_role("status")).to_have_text("You win!")
        expect(dashboard.board.locator("[data-move]")).to_have_count(0)

        dashboard.button("Link").click()
        link = page.get_by_role("textbox", name="Link to this game")
        expect(link).not_to_have_value("")
        page.goto(link.input_value())
        dashboard.at_ply(6)
        expect(depth).to_have_value("2")

        page.get_by_label("Who plays seat 1").select_option("human")
        dashboard.button("Undo").dblclick()
        dashboard.at_ply(4).board.locator('[data-move="0"]').first.dblclick(delay=150)
        dashboard.button("Undo").click()
        dashboard.button("Undo").click()
        dashboard.at_ply(3)

        page.goto(f"{server.url}/apps?page=lab&of=connectfour&rules=connect+2")
        expect(page.get_by_role("cell", name="more than the noise").first).to_be_visible()
    assert "Traceback" not in "".join(server.log)


def test_an_endless_move_is_named_on_its_page_and_the_game_goes_on(visitor, tmp_path):
    command = ["playground", "serve", "--with", ROOT / "tests" / "web" / "faulty.py"]
    with Server(command, "Starting Bokeh server with process id", tmp_path) as server:
        dashboard = DashboardPage(visitor(f"{server.url}/apps?page=faulty")).at_ply(0)
        dashboard.button("apply spin").click()
        expect(dashboard.page.get_by_text("Board.apply took more than 1 s, and was stopped")).to_be_visible()
        dashboard.play("pass")
        dashboard.page.close()  # or a late request finds no server
