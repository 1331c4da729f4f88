"""One static site, built by the command with a file of a user's, below a sub-folder of a plain host."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.ai.test_review import lost_jam
from tests.browser.dashboard_page import DashboardPage
from tests.browser.editing import Editing
from tests.browser.servers import ROOT, file_server
from tests.examples import played
from tests.site import same_games
from tests.stored import typed_game

pytestmark = pytest.mark.browser

STORED = ROOT / "tests" / "stored"
LINKS = {
    f"{path.parent.name} link to {key}": link
    for path in STORED.glob("*/links.json")
    for key, link in json.loads(path.read_bytes()).items()
}
FIXTURES = LINKS | {
    f"{path.parent.name} {path.name}": path.read_text(encoding="utf-8")
    for path in [*STORED.glob("*/*.json"), *STORED.glob("*/*.txt")]
    if path.stem not in ("links", "expected")
}

BOTS = """
import json, struct
from playground.runtime.time_limit import OutOfTime, TimeLimit

def reporter(seen, moves, rng):
    import fixtures, same_games, typed_game
    print("Report:", json.dumps([struct.calcsize("P"), same_games.report(fixtures.FIXTURES)]))
    return moves[0]

def endless(seen, moves, rng):
    try:
        with TimeLimit(0.1).enforced():
            while True: pass
    except OutOfTime:
        print("A time limit has ended one endless loop. Here comes another.")
    while True: pass
"""

# What goes to stderr becomes a console error, which fails a test.
COMPILER_WATCH = """
import sys

def watch(event, arguments):
    if event == "compile" and str(arguments[1]).startswith("/lib/"):
        print("The build left this without bytecode:", arguments[1], file=sys.stderr)

if sys.platform == "emscripten" and sys.dont_write_bytecode:  # so not in the build itself
    sys.addaudithook(watch)
"""

FILL_STORAGE = """() => {
    for (let size = 2 ** 23, n = 0; size >= 1; size /= 2) {
        try { localStorage.setItem(`f${n++}`, "x".repeat(size)) } catch {}
    }
}"""


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    for file in (ROOT / "tests" / "four.py", same_games.__file__, typed_game.__file__):
        shutil.copy(file, home)
    (home / "bots.py").write_text(COMPILER_WATCH + BOTS)
    (home / "fixtures.py").write_text(f"FIXTURES = {FIXTURES!a}")
    command = ["site", home / "www" / "week 3", "--with", home / "four.py", "--with", home / "bots.py"]
    subprocess.run([sys.executable, "-m", "playground", *command], cwd=ROOT, check=True)
    return home / "www" / "week 3"


@pytest.fixture(scope="module")
def site(folder):
    with file_server(folder.parent) as server:
        yield f"{server.url}/week%203/"


def stored_link(site, name):
    return f"{site}?{LINKS[name].partition('?')[2]}"


def test_a_link_is_played_kept_reviewed_estimated_and_edited(visitor, site):
    game = lost_jam()
    dashboard = DashboardPage(visitor(game.link(site), reduced_motion="reduce"))
    page = dashboard.page
    dashboard.shows(game)
    dashboard.button("Review").click()
    expect(page.locator(".findings")).to_contain_text(f"Move {game.review().turning_point}: ")
    expect(page.locator(".prospects .chart-slot canvas").first).to_be_visible()
    game.seek(game.review().turning_point - 1)
    dashboard.at_ply(len(game.history)).play(move := game.legal_moves()[-1])
    game.play(move)
    page.reload()
    dashboard.shows(game)

    dashboard.button("2 lines").click()
    dashboard.button("Compare line 0").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"They part after entry {len(game.history) - 1}")
    page.keyboard.press("Escape")

    dashboard.button("Bot move").click()
    game.play(game.decide("solver").move)
    dashboard.shows(game)
    dashboard.button("Link").click()
    link = page.get_by_role("textbox", name="Link to this game")
    expect(link).to_have_value(re.compile(f"^{re.escape(site)}"))
    assert pg.load(link.input_value()).lines == game.lines

    page.evaluate(FILL_STORAGE)
    dashboard.slider("Waiting spots").fill("6")
    expect(page.locator(".warning")).to_contain_text("Nothing is being saved: this browser's storage is full")
    expect(page.locator(".shifts .note")).to_contain_text("games each, played by greedy")
    expect(page.locator(".shifts canvas").first).to_be_visible()
    page.evaluate(
        "Object.keys(localStorage).forEach((key) => key[0] === 'f' && localStorage.removeItem(key))"
    )
    dashboard.button("Undo").click()
    expect(page.locator(".warning")).to_be_hidden()

    editing = Editing(dashboard)
    editing.button("Clear all").click()
    editing.cell(0, 0).click()
    editing.button("Fit the cars").click()
    editing.says("It can be won in 1 tap")


def test_a_pack_keeps_its_progress(visitor, site):
    dashboard = DashboardPage(
        page := visitor(stored_link(site, "0.3.0 link to pack"), reduced_motion="reduce")
    )
    dashboard.at_ply(0)
    for move in played(pg.load(LINKS["0.3.0 link to pack"]).levels[0], 99).history:
        dashboard.play(move)
    dashboard.button("Level 4, not begun").click()
    expect(page.locator(".shamano")).to_be_visible()
    page.reload()
    expect(dashboard.button("Level 1, won")).to_be_visible()
    expect(dashboard.button("Set for a class")).to_be_hidden()


def test_a_users_game_gets_the_same_games_as_here_and_outlives_an_endless_bot(visitor, site):
    page = visitor(site, reduced_motion="reduce")
    expect(page.get_by_text("The balance lab needs pandas")).to_be_visible()
    expect(page.get_by_role("link", name="Play together")).to_have_count(0)
    page.get_by_role("link", name="ConnectFour", exact=True).click()
    dashboard = DashboardPage(page).at_ply(0)

    page.get_by_label("Who plays seat 1").select_option("reporter")
    with page.expect_console_message(lambda message: message.text.startswith("Report:")) as said:
        dashboard.board.locator('[data-move="3"]').first.click()
    assert json.loads(said.value.text.removeprefix("Report:")) == [4, same_games.report(FIXTURES)]
    dashboard.at_ply(2)

    page.get_by_label("Who plays seat 1").select_option("endless")
    with page.expect_console_message(lambda message: "Here comes another" in message.text):
        dashboard.board.locator('[data-move="3"]').first.click()
    dashboard.at_ply(3).slider("Timeline").fill("1")
    dashboard.at_ply(1)


def test_with_storage_blocked_a_stored_battle_opens_and_says_so(visitor, site):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
    page = visitor(stored_link(site, "0.1.0 link to shamano"), blocked)
    DashboardPage(page).at_ply(len(pg.load(LINKS["0.1.0 link to shamano"]).history))
    expect(page.locator(".warning")).to_contain_text("Nothing is being saved: this browser blocks")


def test_a_task_opens_with_its_hints_locked(visitor, site):
    game = pg.CarJam(seed=3)
    dashboard = DashboardPage(visitor(game.link(site, task="Win without a booster"))).at_ply(0)
    expect(dashboard.page.get_by_text("Win without a booster")).to_be_visible()
    expect(dashboard.button("Hint")).to_be_disabled()
    dashboard.play(game.legal_moves()[0])


def test_the_pathfinding_lab_and_the_drawn_tree(visitor, site):
    page = visitor(site + "?page=pathfinding&preset=ties", reduced_motion="reduce")
    before = page.locator(".expanded").last.text_content()
    page.get_by_label("Right algorithm").select_option("dijkstra")
    expect(page.locator(".expanded").last).not_to_have_text(before)
    with page.expect_worker():
        page.get_by_label("Size of a new map").select_option("vast")
    expect(page.locator(".frame")).to_have_attribute("aria-busy", "false")
    assert len(page.workers) == 2  # one that had failed would have been ended

    page.goto(site + "?page=trees&tree=((4+9)(3+8))&quiz=1")
    page.locator('[data-node="1.1"]').click()
    expect(page.locator('[data-node="1.1"]')).to_have_attribute("data-state", "cut")


def test_the_loading_screen_names_the_cause(visitor, site, folder):
    def alert(page):
        return page.get_by_role("alert")

    expect(alert(visitor((folder / "index.html").as_uri()))).to_contain_text("was opened as a file")
    expect(alert(visitor(site, "delete window.WebAssembly"))).to_contain_text("it lacks WebAssembly")
    expect(visitor(site, java_script_enabled=False).get_by_role("status")).to_contain_text("needs JavaScript")
    page = visitor()
    page.route("**/*-views.bin", lambda route: route.fulfill(body="cut short"))
    page.goto(site)
    expect(alert(page)).to_contain_text("views.bin did not arrive whole")


def test_it_is_small_and_carries_its_licences(folder):
    assert sum(path.stat().st_size for path in folder.rglob("*")) < 30e6
    licences = (folder / "licences.txt").read_text(encoding="utf-8")
    assert "Mozilla Public License Version 2.0" in licences
    for wheel in re.findall(r"^(\w+-[\w.]+)-.*\.whl$", licences, re.MULTILINE):
        assert f"{wheel}.dist-info/" in licences
