"""What holds for every screen: it fits, it reads well in light and dark, and a keyboard is enough."""

import time

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.dashboard_page import DashboardPage
from tests.campaign.arcade import Arcade, Venue
from tests.examples import played
from tests.shamano.helpers import table as shamano_table

pytestmark = pytest.mark.browser


def test_the_front_page_leads_to_a_move_in_two_clicks_and_keeps_a_chosen_theme(visitor, server, inspect):
    page = visitor(f"{server.url}/apps")
    expect(page.locator(".poster")).to_have_count(6)
    inspect(page, "front")
    page.emulate_media(color_scheme="light")
    page.get_by_role("button", name="Light or dark").click()
    page.mouse.click(*(page.locator(".poster").first.bounding_box()[edge] + 30 for edge in "xy"))
    dashboard = DashboardPage(page).at_ply(0)
    dashboard.board.locator("[data-move^=tap]").first.click()
    expect(dashboard.at_ply(1).board).to_have_css("color-scheme", "dark")

    page.goto(f"{server.url}/apps?page=connect-four")
    DashboardPage(page).at_ply(0)
    inspect(page, "drawn")

    page = visitor(f"{server.url}/apps?page=eel&game=eNo")
    expect(page.get_by_role("alert")).to_be_visible()
    inspect(page, "bad-link")


SHORT = {
    "carjam": (pg.CarJam(pg.CarJamRules(characters=24), 7), "solver"),
    "eel": (pg.Eel(pg.EelRules(lines_to_finish=2, kinds=2), 7), "beam"),
    "shamano": (pg.Shamano(pg.ShamanoRules(max_turns=6, anger=True), 7), "priority"),
}


@pytest.mark.parametrize("key", SHORT)
def test_a_games_dashboard(visitor, server, inspect, key):
    game, bot = SHORT[key]
    page = visitor(played(game, 99, bot).link(f"{server.url}/apps"))
    dashboard = DashboardPage(page).at_ply(len(game.history))
    expect(page.locator(".shifts")).to_contain_text("each, played by")
    inspect(page, f"{key}-end")
    dashboard.slider("Timeline").fill("0")
    dashboard.at_ply(0).button("Why?").click()
    expect(dashboard.button("Play it")).to_be_visible()
    dashboard.button("Last step").click()
    inspect(page, key)
    if key == "shamano":
        dashboard.button("Cards and skills").click()
        inspect(page, "shamano-help")


def test_the_labs(visitor, server, inspect):
    page = visitor(f"{server.url}/apps?page=pathfinding")
    expect(page.locator(".lab")).to_have_attribute("aria-busy", "false")
    inspect(page, "pathfinding")
    page.goto(f"{server.url}/apps?page=lab&rules=set+anger+true")
    page.get_by_label("Games each").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".results .count")).to_have_text("24 games")
    inspect(page, "lab")


def test_a_typed_tree_is_quizzed_and_a_bots_tree_is_explored_by_keyboard(visitor, server, inspect):
    page = visitor(f"{server.url}/apps?page=trees&tree=((4+9)(3+8))&quiz=1", reduced_motion="reduce")
    page.locator('[data-node="0.1"]').click()
    expect(page.locator(".quiz")).to_contain_text("does not cut “E” off")
    page.locator('[data-node="1.1"]').dblclick(delay=150)
    expect(page.locator('[data-node="1.1"]')).to_have_attribute("data-state", "cut")
    page.get_by_role("button", name="None").click()
    expect(page.locator(".quiz")).to_contain_text("nothing more is cut. (1 of 2 right)")
    page.locator('[data-node="0.1"]').click()
    expect(page.locator(".quiz")).to_contain_text("“E” off. (1 of 2 right)")
    inspect(page, "trees")
    link = page.get_by_label("Link to this tree")
    for quiz in (True, False):
        page.get_by_role("button", name="Link", exact=True).click()
        assert link.input_value().endswith("&quiz=1") == quiz
        page.get_by_role("button", name="Quiz").click()
        expect(link).to_be_hidden()
    page.get_by_label("The tree, as nested lists").fill("[1, [2")
    page.keyboard.press("Enter")
    expect(page.locator(".trees .error")).to_contain_text("character 5 is never closed")
    page.keyboard.type(", 3]]\n")
    expect(page.locator(".node")).to_have_count(5)
    assert "tree=%5B1,%5B2,3%5D%5D" in page.url

    page.goto(f"{server.url}/apps?page=noughts-and-crosses")
    dashboard = DashboardPage(page).at_ply(0)
    page.locator(".coaching select").select_option("alphabeta")
    dashboard.button("Why?").click()
    expect(page.locator(".dial b")).to_have_text("depth 9 (auto)")
    dashboard.button("Larger").click()
    for key, name in [
        ("PageDown", "0"),
        ("PageDown", "0 → 1"),
        ("ArrowUp", "0 → 1"),
        ("ArrowRight", "0 → 2"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(".facts b")).to_have_text(name)
    expect(page.locator(".position img")).to_have_attribute("alt", "X.O\n...\n...")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(dashboard.button("Larger")).to_be_focused()


def test_a_shared_table(visitor, server, inspect):
    dashboard = DashboardPage(page := visitor(f"{server.url}/apps?page=table"))
    opener = page.get_by_role("link", name="Open a table of Shamano")
    expect(opener).to_be_visible()
    inspect(page, "door")
    opener.click()
    expect(dashboard.button("Start the game")).to_be_visible()
    inspect(page, "table-seats")
    dashboard.button("Start the game").click()
    inspect(dashboard.at_ply(0).page, "table")


def test_each_of_shamanos_colours_can_be_read(visitor, server, inspect):
    """The buttons that name a Wild's colour show all four, where a table shows one by chance."""
    dashboard = DashboardPage(visitor(shamano_table("Wild G5", "B1 B2").link(f"{server.url}/apps"))).at_ply(0)
    dashboard.board.locator("[data-card=Wild]").click()
    expect(dashboard.board.locator(".colour")).to_have_count(4)
    inspect(dashboard.page, "shamano-wild")


def test_the_campaign(visitor, tmp_path, inspect):
    venue = Venue(tmp_path)
    with venue.server:
        arcade = Arcade(page := visitor(venue.url, reduced_motion="reduce"), venue)
        expect(arcade.button("NORMAL")).to_be_visible()
        inspect(page, "campaign")
        for screen in ("Settings", "Leaderboard", "More Games", "PK", "NORMAL"):
            arcade.press(screen)
            expect(arcade.button("Back to the menu")).to_be_visible()
            inspect(page, f"campaign-{screen}")
            arcade.press("Level 1 Sunny" if screen == "NORMAL" else "Back to the menu")
        arcade.at_ply(0)
        inspect(page, "campaign-level")
        arcade.win()
        arcade.says("All aboard!")
        inspect(page, "campaign-won")
        page.close()


def test_on_a_phone_a_scroll_changes_no_rule_and_a_held_card_is_not_played(visitor, server):
    game = shamano_table("G3 G5 G6", "B1 B2", top="G1")
    page = visitor(game.link(f"{server.url}/apps"), viewport=PHONE, has_touch=True, is_mobile=True)
    dashboard, screen = DashboardPage(page).at_ply(0), page.context.new_cdp_session(page)

    def touch(target, *, way=(0, 0), seconds=0):
        target.evaluate("target => target.scrollIntoView({block: 'center'})")
        box, started = target.bounding_box(), time.time() - seconds
        x, y = box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2
        for n in range(6 if any(way) else 1):
            point = {"x": x + n * way[0], "y": y + n * way[1]}
            event = {"type": "touchMove" if n else "touchStart", "touchPoints": [point], "timestamp": started}
            screen.send("Input.dispatchTouchEvent", event)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch(dashboard.board.locator("[data-card=G3]"), seconds=0.7)
    touch(dashboard.slider("Health"), way=(0, 20))
    touch(dashboard.slider("Shield duration"), way=(20, 0))
    expect(page.locator(".now")).to_have_text("1 / 1Shield duration 10")
    expect(dashboard.slider("Health")).to_have_value("25")


def test_the_whole_of_shamanos_table_shows(visitor, server):
    """With every hand open, and one's own grown to twelve cards."""
    game = pg.Shamano(pg.ShamanoRules(hand_size=12), 7)
    dashboard = DashboardPage(page := visitor(game.link(f"{server.url}/apps"))).at_ply(0)
    page.get_by_label("Show all hands").check()
    expect(dashboard.board.locator(".open > span")).to_have_count(36)
    hidden = {}
    for name, size in {"phone": PHONE, "cell": {"width": 940, "height": 768}, "laptop": LAPTOP}.items():
        page.set_viewport_size(size)
        hidden[name] = dashboard.board.locator(".felt").evaluate(
            "felt => felt.scrollHeight - felt.clientHeight"
        )
    dashboard.button("Projector").click()
    hidden["projector"] = dashboard.board.locator(".felt").evaluate(
        "felt => felt.scrollHeight - felt.clientHeight"
    )
    assert hidden == dict.fromkeys(hidden, 0)


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("target => target.matches(':focus-within')"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab does not reach it.")


def test_eel_is_finished_by_keyboard_and_each_move_is_announced(visitor, server):
    game = pg.Eel(pg.EelRules(lines_to_finish=2, kinds=2), 7)
    dashboard = DashboardPage(
        page := visitor(game.link(f"{server.url}/apps"), reduced_motion="reduce")
    ).at_ply(0)
    tab_to(page, dashboard.board.get_by_role("application"))
    while not game.over:
        game.play(move := game.decide("beam").move)
        back, on = ("ArrowUp", "ArrowDown") if move.axis == "row" else ("ArrowLeft", "ArrowRight")
        label = dashboard.board.get_by_role("application").get_attribute("aria-label")
        at = int(label.split("row " if move.axis == "row" else "column ")[1][0])
        for key in [on] * (move.index - at) + [back] * (at - move.index) + [f"Shift+Arrow{move.way.title()}"]:
            page.keyboard.press(key)
        expect(dashboard.at_ply(len(game.history)).board.locator(".spoken")).to_contain_text(str(move))
    expect(dashboard.board.locator(".spoken")).to_contain_text("2 of 2 lines")
    expect(dashboard.board.locator(".verdict h2")).to_be_visible()


def test_shamano_is_finished_by_keyboard_and_each_move_is_announced(visitor, server):
    game = pg.Shamano(pg.ShamanoRules(players=2, hand_size=3, max_turns=6), 7)
    dashboard = DashboardPage(
        page := visitor(game.link(f"{server.url}/apps"), reduced_motion="reduce")
    ).at_ply(0)
    tab_to(page, dashboard.board.locator(".hand"))
    ending = dashboard.board.locator(".finale:visible")
    ready = ending.or_(dashboard.board.locator(":is(.pile:enabled, .card, .actions button, .target):focus"))
    for _ in range(100):
        expect(ready.first).to_be_visible()
        if ending.count():
            break
        page.keyboard.press("Enter" if dashboard.board.locator(".unfit:focus").count() == 0 else "Tab")
    expect(ending).to_be_visible()
    expect(dashboard.board.get_by_role("log", include_hidden=True)).to_contain_text(["Wind plays"])


def test_the_longest_title_leaves_the_toolbar_one_row(server, visitor):
    page = visitor(f"{server.url}/apps?page=noughts-and-crosses")
    expect(page.get_by_role("link", name="Play together").first).to_be_visible()
    for width in (1366, 1536, 1920):
        page.set_viewport_size({"width": width, "height": 768})
        title, link = page.locator("h1").bounding_box(), DashboardPage(page).button("Link").bounding_box()
        assert link["y"] < title["y"] + title["height"], width
