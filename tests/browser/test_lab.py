import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.servers import jupyter_server
from tests.browser.test_jupyter import Notebook

pytestmark = pytest.mark.browser

# Where on the page a chart has drawn one of its points, once that point has this tip.
POINT = """([slot, index, tip]) => {
    for (const view of Bokeh.index.all_views()) {
        if (view.model.type != "Figure" || !view.el.getRootNode().host?.closest(slot)) continue
        const dots = view.model.renderers.find((renderer) => renderer.glyph.type == "Scatter")
        const {sx, sy} = Bokeh.index.find_one(dots).glyph
        const {left, top} = view.el.getBoundingClientRect()
        const drawn = dots.data_source.data.tip[index]?.startsWith(tip) && sx?.length > index
        if (drawn && view.has_finished()) return [left + sx[index], top + sy[index]]
    }
}"""
KEEP_WHAT_IS_SENT = """
window.sent = []
const {send} = WebSocket.prototype
WebSocket.prototype.send = function (data) { sent.push(String(data)); send.call(this, data) }
"""


def click_point(page, slot, index, tip):
    page.mouse.click(*page.wait_for_function(POINT, arg=[slot, index, tip]).json_value())


def test_from_a_rule_in_a_game_to_the_lab_and_into_one_of_its_games(server, visitor):
    page = visitor(f"{server.url}/apps?page=shamano&seed=3", script=KEEP_WHAT_IS_SENT)
    page.get_by_role("button", name="fair start").hover()
    page.wait_for_function("sent.some((text) => text.includes('warm'))")
    page.get_by_role("button", name="fair start").click()
    expect(page.locator(".shifts")).to_contain_text("each, played by priority")
    expect(page.locator(".shifts canvas").first).to_be_visible()

    more = page.get_by_role("link", name="More in the balance lab")
    expect(page.locator('nav [href^="?page=lab"]')).to_have_attribute("href", more.get_attribute("href"))
    more.click()
    expect(page.locator(".subject")).to_have_text("Anger: off → on · Health weight: 3 → 0")
    page.get_by_label("Games each").fill("16")
    page.keyboard.press("Enter")
    expect(page.locator(".results .count")).to_have_text("32 games")
    page.get_by_role("button", name="turns", exact=True).click()
    expect(page.locator(".games thead")).to_contain_text("turns")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    table = pd.read_csv(download.value.path())
    assert list(table.iloc[-1][["run_rules", "run_bots"]]) == [
        '{"anger": true, "health_weight": 0.0}',
        "priority",
    ]

    click_point(page, ".chart", 1, f"B: {table[table.rules == 'B'].turns.mean():.1f}")
    expect(page.locator(".behind h2").first).to_have_text("The games behind “B”")
    longest = table[table.rules == "B"].nlargest(1, "turns").iloc[0]
    expect(page.locator(".games tbody tr").first).to_contain_text(str(longest.seed))
    click_point(page, ".dots", 0, f"Game {longest.name - 15}: {longest.turns}.")
    expect(page.locator(".opened").get_by_label("Seed")).to_have_value(str(longest.seed))
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("[data-ply]")).to_have_attribute("data-ply", "1")
    expect(page.get_by_role("button", name="Play it")).to_be_visible()
    page.go_back()
    expect(page.locator(".results .count")).to_be_visible()
    expect(page.locator(".results .count")).to_have_text("32 games")

    page.get_by_role("button", name="Change A").click()
    expect(page.get_by_role("checkbox", name="Anger")).not_to_be_checked()
    page.get_by_role("checkbox", name="Stacking").uncheck()
    expect(page).to_have_url(re.compile("against="))
    page.reload()
    expect(page.locator(".subject")).to_contain_text("Stacking: off → on · Anger: off → on")


def test_a_sweep_of_two_rules_and_a_run_that_is_too_large(server, visitor):
    page = visitor(f"{server.url}/apps?page=lab&of=carjam")
    page.get_by_role("button", name="Sweep").click()
    page.get_by_label("Games each").fill("30,000")
    page.keyboard.press("Enter")
    expect(page.locator(".trouble")).to_contain_text("this server plays up to 100,000")
    page.get_by_label("Games each").fill("1")
    page.keyboard.press("Enter")
    page.get_by_label("And also").select_option("Seats in a car")
    expect(page.locator(".findings tbody tr")).to_have_count(25)
    expect(page.locator(".results .count")).to_have_text("25 games")
    expect(page.locator(".chart canvas").first).to_be_visible()


def test_a_result_can_be_trusted_later_and_tuning_ends_in_a_game(server, visitor):
    page = visitor(f"{server.url}/apps?page=lab&of=shamano&against=max_health+3&games=8&bot=eager")
    count, games = page.locator(".results .count"), page.get_by_label("Games each")
    run = page.get_by_role("button", name="Run", exact=True)
    expect(count).to_have_text("16 games")
    page.get_by_role("row", name="turns").get_by_title("List the games of B").click()
    expect(page.locator(".behind h2").first).to_have_text("The games behind “B”")
    games.fill("1.5")
    run.click()
    run.click()
    page.get_by_role("button", name="Change A").click()
    expect(page.get_by_role("button", name="Change A")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".trouble")).to_contain_text("The number of games must be")
    expect(games).to_have_value("1.5")

    page.locator(".games button").first.click()
    autoplay = page.get_by_role("button", name="Autoplay")
    expect(autoplay).to_have_attribute("aria-pressed", "false")
    autoplay.click()
    expect(page.locator("[data-ply]")).not_to_have_attribute("data-ply", "0")
    page.locator(".opened").get_by_role("checkbox", name="Stacking").uncheck()
    expect(page.locator(".way-back b")).to_have_text("A game of your own")
    page.get_by_role("button", name="Back to the lab").dblclick()

    page.get_by_role("button", name="Tune").click()
    page.get_by_label("Games in all").fill("600")
    page.get_by_label("Goals, measure 1", exact=True).select_option("won by knock-out")
    expect(page.get_by_label("Goals, measure 1, from")).to_have_value("")
    page.get_by_label("Goals, measure 1, from").fill("80%")
    page.get_by_label("Goals, measure 2", exact=True).select_option("turns")
    page.get_by_label("Goals, measure 2, to").fill("45")
    page.get_by_label("May change, rule 1", exact=True).select_option("Health")
    expect(page.get_by_label("May change, rule 1, ")).to_have_value(re.compile("25"))
    page.get_by_label("May change, rule 2", exact=True).select_option("Anger")
    page.get_by_label("May change, rule 1, ").fill("3-25")
    run.click()
    expect(page.locator(".trouble")).to_contain_text("as 3:25")
    page.get_by_label("May change, rule 1, ").fill("3:25")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("3%3A25"))
    page.reload()
    run.click()
    page.get_by_role("button", name="Sweep").click()
    expect(page.locator(".invitation")).to_contain_text("heat map")
    page.get_by_role("button", name="Tune").click()
    expect(page.locator(".conclusion")).to_contain_text("Every goal is met on 200 fresh games")
    expect(page.locator(".method")).to_have_text("Played by eager · 600 games in all · seed 0")
    expect(page.locator(".mattered tr").first).to_contain_text("Health")
    expect(page.locator(".trade_off canvas").first).to_be_visible()
    health = re.search(r"Health: 25\s→\s(\d+)", page.locator(".best").inner_text())[1]
    page.get_by_role("button", name="Play these rules").click()
    expect(page.locator(".opened [data-rule=max_health] output")).to_have_text(health)
    page.reload()
    expect(page.locator(".opened [data-rule=max_health] output")).to_have_text(health)


def test_in_jupyterlab_with_a_bot_from_a_cell(visitor, tmp_path):
    cells = [
        "import playground as pg\ndef mine(seen, moves, rng):\n    return moves[0]",
        "pg.balance_lab(pg.ShamanoRules(), bots=[mine])",
        "game = pg.Shamano(seed=1)\ngame",
        "game.rules.anger = True",
    ]
    with jupyter_server(tmp_path) as server:
        notebook = Notebook(visitor, server, "balance", *cells)
        page = notebook.page
        notebook.run(0)
        notebook.run(1).get_by_role("button", name="Tournament").click()
        page.get_by_label("Games each").fill("12")
        page.keyboard.press("Enter")
        expect(page.locator(".results .count")).to_have_text("12 games")
        expect(page.locator(".findings tbody")).to_contain_text("mine")
        page.locator(".games button").first.click()
        expect(page.locator(".opened [data-ply]")).to_have_attribute("data-ply", "0")
        page.get_by_role("button", name="Back to the lab").click()
        expect(page.locator(".results .count")).to_be_visible()

        dashboard = notebook.run(2)
        notebook.run(3)
        expect(dashboard.locator(".shifts")).to_contain_text("games each, played by priority")
        expect(dashboard.locator(".shifts canvas").first).to_be_visible()
        page.close()
