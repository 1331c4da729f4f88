"""A pack is made, played and set for a class; and a user's game with secrets is played at a table."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.examples import ConnectFour
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import ROOT, Server
from tests.browser.test_tables import listened_to, named
from tests.examples import played
from tests.tables.secrets_kept import _texts

pytestmark = pytest.mark.browser

RULES = pg.CarJamRules(characters=9, rows=3, cols=3, gaps=0, slots=2)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    source = (ROOT / "playground" / "examples" / "sealed_bids.py").read_text(encoding="utf-8")
    own = source.replace('"sealed-bids"', '"bids"').replace('"Sealed bids"', '"My bids"')
    (folder / "bids.py").write_text(own, encoding="utf-8")
    command = ["playground", "serve", "--with", folder / "bids.py"]
    with Server(command, "Starting Bokeh server with process id", folder) as server:
        yield server
    assert "Traceback" not in "".join(server.log)


def a_win_and_a_loss():
    start = pg.CarJam(RULES, 3)
    lost = start.copy()
    while not lost.over:
        lost.play(max(lost.legal_moves(), key=lambda tap: len(lost.position.after(tap).waiting)))
    assert lost.position.outcome == "lost"
    return start, played(start.copy(), 99), lost


def play(page, game):
    dashboard = DashboardPage(page).at_ply(0)
    for move in game.history:
        dashboard.play(move)


def test_a_pack_is_made_played_and_set_for_a_class(visitor, server, inspect, faults):
    start, won, lost = a_win_and_a_loss()
    host = DashboardPage(page := visitor(start.link(f"{server.url}/apps"), reduced_motion="reduce")).at_ply(0)
    host.button("Edit").click()
    page.get_by_label("A task for this position").fill("Clear <b>it</b>")
    host.button("Add to my pack").click()
    expect(page.get_by_text("This is level 1 of your pack")).to_be_visible()
    page.goto(f"{server.url}/apps?page=pack")
    more = pg.Pack([ConnectFour(seed=1), pg.Eel(seed=1), pg.Shamano(seed=1)]).to_json().encode()
    host.at_ply(0)
    page.locator(".pack > input").set_input_files(
        {"name": "p.json", "mimeType": "text/plain", "buffer": more}
    )
    expect(page.get_by_text("0 of 4 won")).to_be_visible()
    play(page, won)
    expect(page.get_by_text("1 of 4 won")).to_be_visible()
    inspect(page, "pack")
    host.button("Next").click()
    host.at_ply(0).board.locator("[data-move]").first.click()
    host.at_ply(2)
    page.reload()
    expect(host.at_ply(2).button("Level 1, won")).to_be_visible()

    host.button("Set for a class").click()
    expect(page.get_by_alt_text("A QR code of the link")).to_be_visible()
    frames = listened_to(page)
    link = page.get_by_label("Link to this class").input_value()
    page.reload()
    names = ["Ana", "<img src=x onerror=a()>"]
    players = [
        visitor(link, reduced_motion="reduce"),
        visitor(f"{server.url}/apps?page=table", reduced_motion="reduce"),
    ]
    players[1].get_by_label("The table’s code").fill(link.rpartition("=")[2].lower())
    players[1].keyboard.press("Enter")
    for player, name, game in zip(players, names, (won, lost), strict=True):
        named(player, name)
        play(player, game)
    expect(players[0].get_by_text("You have won!")).to_be_visible()
    inspect(players[1], "class-player")
    first = page.locator("tbody tr").first
    expect(first.locator("td:not(.here)")).to_have_text(["2", "1", "1", "2", re.compile(r"\d+%")])
    turning_point = lost.review().turning_point
    expect(page.locator(".mistakes li")).to_contain_text(f"Level 1, move {turning_point}")
    expect(page.locator("[data-votes]")).to_have_count(0)
    assert not [text for frame in frames for text in _texts(frame) if "Ana" in text or '"votes":{' in text]

    host.button("Show names").click()
    host.button("Show first moves").click()
    expect(first.locator(".person")).to_have_text(["Ana ✓", names[1]])
    expect(page.locator(f'[data-move="{lost.history[0]}"]')).to_have_attribute("data-votes", "1")
    inspect(page, "class-host")
    for level in (2, 3, 4):  # every kind of board takes a move, and shows it as a vote
        DashboardPage(players[0]).button("Next").click()
        expect(players[0].get_by_role("button", name=f"Level {level},")).to_have_attribute(
            "aria-current", "step"
        )
        players[0].locator(["", "", ".plain", ".eel", ".shamano"][level]).locator("[data-move]").first.click()
        host.button(f"Level {level}").click()
        expect(page.get_by_role("heading", name=f"Level {level}:")).to_be_visible()
        host.button("Show first moves").click()
        expect(page.locator("[data-votes]")).to_have_count(1)
        inspect(page, f"class-host-{level}")

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open a game with").click()
    lost.seek(turning_point - 1)
    DashboardPage(opened.value).shows(lost)
    address = opened.value.url
    opened.value.close()
    players[1].goto(address)
    expect(players[1].get_by_role("alert")).to_contain_text("only by the host")

    with page.expect_download() as download:
        host.button("Results").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["name"], row["won"]) for row in rows if row["level"] == "1"] == [
        (names[1], "0"),
        ("Ana", "1"),
    ]
    page.on("dialog", lambda dialog: dialog.accept())
    host.button("Delete").click()
    expect(players[0].get_by_text("The host has deleted this class.")).to_be_visible()


def states_in(frames):
    texts = (text for frame in frames for text in _texts(frame))
    return [json.loads(text)[1] for text in texts if re.match(r"\[\d+,\{", text)]


def test_neither_socket_tells_of_a_sealed_bid_in_a_users_game(visitor, server, inspect):
    pages = [visitor(reduced_motion="reduce") for _ in range(3)]
    frames = [listened_to(page) for page in pages]
    pages[0].goto(f"{server.url}/apps?page=bids")
    pages[0].get_by_title("Open a shared table with these rules").click()
    link = pages[0].get_by_label("Link to this table").input_value()
    for page in pages[1:]:
        page.goto(link)
    host, guest, watcher = (named(page, name) for page, name in zip(pages, ["Ana", "Ben", "Cy"], strict=True))
    guest.button("Sit here: Seat 1").click()
    expect(pages[0].locator(".person")).to_have_text(["Ana", "Ben"])

    # The same prize, and another bid: whatever the others are sent must not differ.
    told = {}
    while not any(len(each) > 1 for each in told.values()):
        host.button("Start the game").click()
        for table in (host, guest, watcher):
            table.at_ply(0)
            expect(table.board).to_be_visible()
        prize = re.search(r"prize: (\d)", watcher.board.inner_text())[1]
        bid = 2 + len(told.setdefault(prize, []))
        host.play(f"bid {bid}")
        for table in (guest, watcher):
            table.at_ply(1)
        boards = [[state for state in states_in(each) if state.get("ply") == 1][-1] for each in frames]
        told[prize].append([board | {"revision": None} for board in boards])
        if len(told[prize]) < 2:
            pages[0].once("dialog", lambda dialog: dialog.accept())
            host.button("Stop the game").click()
    one, other = told[prize]
    assert [a == b for a, b in zip(one, other, strict=True)] == [False, True, True]
    assert not [state for each in frames[1:] for state in states_in(each) if state.get("entry")]
    inspect(pages[1], "table-any-game")

    guest.play("bid 7")
    expect(host.at_ply(2).board).to_contain_text(f"The bids are {bid} and 7")
    for first, second in zip([each for each in range(1, 8) if each != bid], range(1, 7), strict=True):
        ply = int(host.board.get_attribute("data-ply"))
        host.play(f"bid {first}")
        guest.at_ply(ply + 1).play(f"bid {second}")
        host.at_ply(ply + 2)
    expect(host.button("Rematch")).to_be_visible()
    expect(pages[2].get_by_role("link", name="Replay")).to_be_visible()
