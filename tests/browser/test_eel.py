import re
import time

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.games.eel.career import STAGES, rating
from tests.browser.dashboard_page import DashboardPage
from tests.browser.editing import Editing
from tests.eel.test_engine import ONE_AWAY, workshop

pytestmark = pytest.mark.browser


def shows(dashboard, game):
    """The pieces have come to rest where this game has them."""
    dashboard.at_ply(len(game.history))
    board = game.position.board
    expect(dashboard.board).to_have_attribute("data-board", board)
    expect(dashboard.board.locator(".labour .done")).to_have_count(
        min(game.position.lines, game.rules.lines_to_finish)
    )
    cells = [str(cell) for cell, piece in enumerate(board) if piece != "."]
    dashboard.page.wait_for_function(
        """([pieces, cells]) =>
            String([...pieces.children].map(p => +p.dataset.cell).sort((a, b) => a - b)) === String(cells)""",
        arg=[dashboard.board.locator(".pieces").element_handle(), cells],
    )


def test_a_new_player_fills_the_bar_and_then_steps_through_a_hint_in_the_sandbox(visitor, server):
    dashboard = DashboardPage(visitor(f"{server.url}/apps?page=eel")).at_ply(0)
    expect(dashboard.board).to_contain_text("Stage 1 of 6")
    dashboard.page.get_by_role("textbox", name="Seed").fill("1")
    dashboard.button("New deal").click()
    twin = pg.Eel(pg.EelRules(**STAGES[0].rules()), seed=0)
    twin.deal(1)
    shows(dashboard, twin)
    while not twin.over:
        dashboard.play(twin.decide("beam").move)
        expect(dashboard.page.locator(".now b")).to_contain_text(f"{len(twin.history) + 1} /")
        twin.play(dashboard.page.locator(".now span").inner_text())  # with its seconds
    expect(dashboard.board.locator(".verdict h2")).to_have_text(rating(twin.position))
    expect(dashboard.board.locator(".rival")).to_contain_text("On the same deal, beam scored")
    expect(dashboard.board.locator(".chart canvas").first).to_be_visible()

    dashboard.drag("Timeline", to=4)
    twin.seek(4)
    shows(dashboard, twin)
    for rule in ("Buckets", "Holes"):
        dashboard.page.get_by_role("checkbox", name=rule).check()
        twin.set(**{rule.lower(): True})
    expect(dashboard.board).to_contain_text("Sandbox")
    shows(dashboard, twin)
    dashboard.button("Hint").click()
    decision = twin.decide("beam")
    expect(dashboard.board.locator(".hinted")).to_have_attribute("data-move", str(decision.move))
    dashboard.button("First step").click()
    for step in decision.steps[:-1]:
        expect(dashboard.sentence).to_have_text(step.text)
        expect(dashboard.board.locator(".planned")).to_have_count(int("ghost" in step.picture))
        dashboard.button("Next step").click()
    dashboard.slider("width").fill("2")
    expect(dashboard.heading).to_contain_text("beam(width=2)")
    dashboard.slider("Players").fill("2")
    expect(dashboard.button("Pause")).to_be_visible()


def test_preview_keys_and_swipe(visitor, server):
    game = workshop(ONE_AWAY)
    dashboard = DashboardPage(visitor(game.link(f"{server.url}/apps"))).at_ply(0)
    expect(dashboard.button("row 0 left")).to_have_attribute("aria-disabled", "true")
    dashboard.button("row 0 right").hover()
    landing = dashboard.board.locator(".ghost > g")
    expect(landing).to_have_count(5)
    expect(landing.last).to_have_attribute("data-cell", "1")

    board = dashboard.board.get_by_role("application")
    board.press("ArrowDown")
    board.press("Shift+ArrowRight")
    game.play("row 1 right")
    shows(dashboard, game)

    box = dashboard.board.locator(".cell").nth(35).bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    dashboard.page.mouse.move(x, y)
    dashboard.page.mouse.down()
    dashboard.page.mouse.move(x, y - 90, steps=4)
    dashboard.page.mouse.up()
    game.play("col 5 up")
    shows(dashboard, game)
    expect(dashboard.board.locator(".points")).to_contain_text("+10 line")


def test_time_in_the_stepper_is_not_charged(visitor, server):
    ticking = """window.skipped = 0
        const now = performance.now.bind(performance)
        performance.now = () => now() + skipped"""
    dashboard = DashboardPage(visitor(workshop(ONE_AWAY).link(f"{server.url}/apps"), ticking)).at_ply(0)
    dashboard.play("row 1 left")
    dashboard.page.evaluate("skipped += 1e6")
    dashboard.sentence.hover()
    dashboard.page.evaluate("skipped += 5e6")
    dashboard.play("row 1 right")
    expect(dashboard.page.locator(".now span")).to_have_text(re.compile(r"row 1 right after 1\d\d\d(\.\d)?"))


@pytest.mark.parametrize("name", ["Buckets", "Holes"])
def test_an_example_is_playable_and_gives_the_game_back(visitor, server, name):
    game = pg.Eel(seed=7)
    dashboard = DashboardPage(visitor(f"{server.url}/apps?page=eel&seed=7")).at_ply(0)
    dashboard.button(name).click()
    dashboard.board.locator(".hinted").click()
    expect(dashboard.board.locator(".points")).to_contain_text("line")
    dashboard.button("Back to the game").click()
    shows(dashboard, game)


def test_the_look_outlasts_a_reload_and_a_given_board_is_not_described_by_the_dealers_rules(visitor, server):
    page = visitor(workshop(ONE_AWAY).link(f"{server.url}/apps"))
    dashboard = DashboardPage(page).at_ply(0)
    expect(page.locator('[data-rule="kinds"]')).to_contain_text("For the next deal.")
    page.get_by_label("Look:").select_option("Tailoring")
    dashboard.play(pg.Eel(start={"board": ONE_AWAY}).legal_moves()[0])  # so the look has arrived too
    page.reload()
    expect(dashboard.board).to_have_attribute("data-craft", "Tailoring")
    expect(page.get_by_label("Look:")).to_have_value("Tailoring")


def test_a_finger_places_pieces_in_the_editor(visitor, server):
    phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    dashboard = DashboardPage(visitor(f"{server.url}/apps?page=eel&seed=3", **phone)).at_ply(0)
    expect(dashboard.page.locator(".thumbnail")).to_have_count(12)
    editing = Editing(dashboard)
    editing.type("Lines to make", 1)
    editing.button("Clear the board").tap()
    editing.says("It cannot be won: a line takes 6 pieces")
    editing.button("blue").tap()
    expect(editing.button("blue")).to_have_attribute("aria-pressed", "true")
    screen = dashboard.page.context.new_cdp_session(dashboard.page)
    finger = [("touchStart", [editing.centre(0, 0)]), ("touchMove", [editing.centre(0, 4)]), ("touchEnd", [])]
    began = time.time() - 3
    for second, (kind, points) in enumerate(finger):  # slowly: after a fling, the next tap only stops it
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + second}
        )
    expect(editing.root).to_contain_text("blue, 5 on the board")
    editing.button("Bucket").tap()
    expect(editing.button("Bucket")).to_have_attribute("aria-pressed", "true")
    editing.cell(2, 2).tap()
    editing.says("It can be won in 2 shifts, and no fewer")
    editing.button("Play it").tap()
    expect(dashboard.board).to_have_attribute("data-board", "bbbbb." + "......" + "..*..." + "." * 18)
