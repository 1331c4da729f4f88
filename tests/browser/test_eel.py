import re

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.games.eel.career import STAGES, rating
from tests.browser.editing import Editing
from tests.browser.table import Table
from tests.eel.test_engine import ONE_AWAY, workshop

pytestmark = pytest.mark.browser


def shows(table, game):
    """The pieces have come to rest where this game has them."""
    table.at_ply(len(game.history))
    board = game.position.board
    expect(table.board).to_have_attribute("data-board", board)
    expect(table.board.locator(".labour .done")).to_have_count(
        min(game.position.lines, game.rules.lines_to_finish)
    )
    cells = [str(cell) for cell, piece in enumerate(board) if piece != "."]
    table.page.wait_for_function(
        """([pieces, cells]) =>
            String([...pieces.children].map(p => +p.dataset.cell).sort((a, b) => a - b)) === String(cells)""",
        arg=[table.board.locator(".pieces").element_handle(), cells],
    )


def test_a_new_player_fills_the_bar_and_then_steps_through_a_hint_in_the_sandbox(visitor, server):
    table = Table(visitor(f"{server.url}/apps?page=eel")).at_ply(0)
    expect(table.board).to_contain_text("Stage 1 of 6")
    table.page.get_by_role("textbox", name="Seed").fill("1")
    table.button("New deal").click()
    twin = pg.Eel(pg.EelRules(**STAGES[0].rules()), seed=0)
    twin.deal(1)
    shows(table, twin)
    while not twin.over:
        table.play(twin.decide("beam").move)
        expect(table.page.locator(".now b")).to_contain_text(f"{len(twin.history) + 1} /")
        twin.play(table.page.locator(".now span").inner_text())  # with its seconds
    expect(table.board.locator(".verdict h2")).to_have_text(rating(twin.position))
    expect(table.board.locator(".rival")).to_contain_text("On the same deal, beam scored")
    expect(table.board.locator(".chart canvas").first).to_be_visible()

    table.drag("Timeline", to=4)
    twin.seek(4)
    shows(table, twin)
    for rule in ("Buckets", "Holes"):
        table.page.get_by_role("checkbox", name=rule).check()
        twin.set(**{rule.lower(): True})
    expect(table.board).to_contain_text("Sandbox")
    shows(table, twin)
    table.button("Hint").click()
    decision = twin.decide("beam")
    expect(table.board.locator(".hinted")).to_have_attribute("data-move", str(decision.move))
    table.button("First step").click()
    for step in decision.steps[:-1]:
        expect(table.sentence).to_have_text(step.text)
        expect(table.board.locator(".planned")).to_have_count(int("ghost" in step.picture))
        table.button("Next step").click()
    table.slider("width").fill("2")
    expect(table.heading).to_contain_text("beam(width=2)")
    table.slider("Players").fill("2")
    expect(table.button("Pause")).to_be_visible()


def test_preview_keys_and_swipe(visitor, server):
    game = workshop(ONE_AWAY)
    table = Table(visitor(game.link(f"{server.url}/apps"))).at_ply(0)
    expect(table.button("row 0 left")).to_have_attribute("aria-disabled", "true")
    table.button("row 0 right").hover()
    landing = table.board.locator(".ghost > g")
    expect(landing).to_have_count(5)
    expect(landing.last).to_have_attribute("data-cell", "1")

    board = table.board.get_by_role("application")
    board.press("ArrowDown")
    board.press("Shift+ArrowRight")
    game.play("row 1 right")
    shows(table, game)

    box = table.board.locator(".cell").nth(35).bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x, y - 90, steps=4)
    table.page.mouse.up()
    game.play("col 5 up")
    shows(table, game)
    expect(table.board.locator(".points")).to_contain_text("+10 line")


def test_time_in_the_stepper_is_not_charged(visitor, server):
    ticking = """window.skipped = 0
        const now = performance.now.bind(performance)
        performance.now = () => now() + skipped"""
    table = Table(visitor(workshop(ONE_AWAY).link(f"{server.url}/apps"), ticking)).at_ply(0)
    table.play("row 1 left")
    table.page.evaluate("skipped += 1e6")
    table.sentence.hover()
    table.page.evaluate("skipped += 5e6")
    table.play("row 1 right")
    expect(table.page.locator(".now span")).to_have_text(re.compile(r"row 1 right after 1\d\d\d(\.\d)?"))


@pytest.mark.parametrize("name", ["Buckets", "Holes"])
def test_an_example_is_playable_and_gives_the_game_back(visitor, server, name):
    game = pg.Eel(seed=7)
    table = Table(visitor(f"{server.url}/apps?page=eel&seed=7")).at_ply(0)
    table.button(name).click()
    table.board.locator(".hinted").click()
    expect(table.board.locator(".points")).to_contain_text("line")
    table.button("Back to the game").click()
    shows(table, game)


def test_the_look_outlasts_a_reload_and_a_given_board_is_not_described_by_the_dealers_rules(visitor, server):
    page = visitor(workshop(ONE_AWAY).link(f"{server.url}/apps"))
    table = Table(page).at_ply(0)
    expect(page.locator('[data-rule="kinds"]')).to_contain_text("For the next deal.")
    page.get_by_label("Look:").select_option("Tailoring")
    table.play(pg.Eel(start={"board": ONE_AWAY}).legal_moves()[0])  # so the look has arrived too
    page.reload()
    expect(table.board).to_have_attribute("data-craft", "Tailoring")
    expect(page.get_by_label("Look:")).to_have_value("Tailoring")


def test_a_finger_places_pieces_in_the_editor(visitor, server):
    phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    table = Table(visitor(f"{server.url}/apps?page=eel&seed=3", **phone)).at_ply(0)
    expect(table.page.locator(".thumbnail")).to_have_count(12)
    editing = Editing(table)
    editing.type("Lines to make", 1)
    editing.button("Clear the board").tap()
    editing.says("It cannot be won: a line takes 6 pieces")
    editing.button("blue").tap()
    expect(editing.button("blue")).to_have_attribute("aria-pressed", "true")
    screen = table.page.context.new_cdp_session(table.page)
    finger = [("touchStart", [editing.centre(0, 0)]), ("touchMove", [editing.centre(0, 4)]), ("touchEnd", [])]
    for kind, points in finger:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(editing.root).to_contain_text("blue, 5 on the board")
    editing.button("Bucket").tap()
    editing.cell(2, 2).tap()
    editing.says("It can be won in 2 shifts, and no fewer")
    editing.button("Play it").tap()
    expect(table.board).to_have_attribute("data-board", "bbbbb." + "......" + "..*..." + "." * 18)
