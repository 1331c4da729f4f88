"""Stepping a plan under live rules, and two searches of a puzzle."""

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard_page import DashboardPage

pytestmark = pytest.mark.browser


def test_value_iteration_is_stepped_follows_a_rule_and_gives_way_to_q_learning(visitor, server):
    page = visitor(f"{server.url}/apps?page=gridworld", reduced_motion="reduce")
    dashboard, arrows = DashboardPage(page).at_ply(0), page.locator(".canvas .arrow")
    dashboard.button("Why?").click()
    expect(page.locator(".canvas .node")).to_have_count(9)
    expect(arrows).to_have_count(0)
    page.locator(".canvas").press("PageDown")
    page.locator(".canvas .node", has_text="0.76").click()
    expect(page.locator(".facts")).to_contain_text("0.8 × (0.96 + 1 × 0)")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".facts")).to_contain_text("Row 0, column 1")

    dashboard.button("Hint").click()
    expect(page.locator(".canvas")).to_contain_text("0.812")
    page.get_by_role("slider", name="Cost of living").fill("2")
    expect(page.get_by_role("heading", name="would choose “right”")).to_be_visible()
    expect(arrows).to_have_count(9)

    page.get_by_role("combobox", name="Bot").select_option("q_learning")
    expect(page.locator(".curve canvas").first).to_be_visible()
    expect(page.locator(".tree .sentence")).to_contain_text("Q = 0")


def test_two_searches_of_a_puzzle_or_a_road_map_stand_side_by_side(visitor, server):
    page = visitor(f"{server.url}/apps?page=pathfinding&space=sliding-puzzle", reduced_motion="reduce")
    left, right = (page.get_by_role("region", name=f"The {side} search") for side in ("left", "right"))
    expect(left.locator(".canvas image").first).to_be_visible()
    page.get_by_label("beside").select_option("astar-misplaced")
    expect(right.get_by_role("heading")).to_contain_text("astar-misplaced")

    page.goto(f"{server.url}/apps?page=pathfinding&space=roads&quiz=1")
    left.locator(".node", has_text="Brook").click()
    expect(left.get_by_role("status")).to_contain_text("Not so: Brook has f")
    left.locator(".node", has_text="Cliff").click()
    expect(left.get_by_role("status")).to_contain_text("✓ Right")
