import csv
import re

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import panel_server
from tests.browser.test_shamano import make
from tests.tables.secrets_kept import leaks, stored_game

pytestmark = pytest.mark.browser

NAMES = ["Ana", "<img src=x onerror=a()>", "Cy", "Dee"]
ROLES = ["Wind", "Rain", "Fire", "Thunder"]


def named(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    return DashboardPage(page)


def results(host):
    with host.page.expect_download() as download:
        host.button("Results").click()
    return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def listened_to(page):
    frames = []

    def keep(frame):
        if isinstance(frame, str):
            frames.append(frame)

    page.on("websocket", lambda socket: socket.on("framereceived", keep))
    return frames


def test_four_browsers_finish_a_game_from_one_link_through_a_reload_and_a_restart(visitor, faults, tmp_path):
    with panel_server(tmp_path) as server:
        pages = [visitor(reduced_motion="reduce") for _ in NAMES]
        sandbox = pg.Shamano(pg.ShamanoRules(max_turns=12, max_health=99))
        pages[0].goto(sandbox.link(f"{server.url}/apps"))
        together = pages[0].get_by_title("Open a shared table with these rules")
        expect(together).to_be_visible()
        frames = [listened_to(page) for page in pages]
        together.click()
        link = pages[0].get_by_label("Link to this table").input_value()
        code = link.rpartition("=")[2]
        for page in pages[1:]:
            page.goto(link)
        host, *others = tables = [named(page, name) for page, name in zip(pages, NAMES, strict=True)]
        for table, role in zip(others, ROLES[1:], strict=True):
            table.button(f"Sit here: {role}").click()
        expect(pages[0].locator(".person")).to_have_text(NAMES)
        host.button("Start the game").click()
        host.at_ply(0)

        def play(until):
            while not (game := stored_game(server, code)).over and len(game.history) < until:
                mover = tables[game.turn].at_ply(len(game.history))
                make(mover, game.decide("priority").move)
                mover.at_ply(len(game.history) + 1)
            return game

        def everybody_sees(game):
            for table, player in zip(tables, game.position.players, strict=True):
                cards = table.at_ply(len(game.history)).board.locator(".hand .card")
                assert sorted(cards.evaluate_all("all => all.map(c => c.dataset.card)")) == sorted(
                    player.hand
                )

        host.slider("Shield duration").fill("3")
        for table in others:
            expect(table.page.locator(".lines")).to_contain_text("Ana changes Shield duration from 1 to 3.")
            expect(table.slider("Shield duration")).to_be_disabled()
        game = play(until=4)
        pages[game.turn].reload()
        everybody_sees(game)

        game = play(until=8)
        assert faults == []
        server.kill()
        for page in pages:
            expect(page.get_by_text("The connection is lost")).to_be_visible()
        server.start()
        for page in pages:
            expect(page.get_by_text("The connection is lost")).to_be_hidden()
        everybody_sees(game)
        faults[:] = [fault for fault in faults if not re.search("ERR_CONNECTION|WebSocket|connection", fault)]

        game = play(until=99)
        assert (game.over, game.rules.max_health) == (True, 99)
        for seat, table in enumerate(tables):
            expect(table.board.locator(".finale")).to_contain_text(str(game).splitlines()[-1])
            assert leaks(frames[seat], game, seat) == []

        # A comment that is half written when the rematch starts is not lost.
        pages[1].get_by_role("radio", name="4, good").check()
        pages[1].get_by_label("Comment").fill("=2+2, über")
        host.button("Rematch").click()
        others[0].at_ply(0).button("Send").click()
        expect(pages[1].get_by_text("✓ Sent")).to_be_visible()
        rows = results(host)
        assert [row["name"] for row in rows] == NAMES
        assert (rows[1]["rating"], rows[1]["comment"], rows[game.position.winner]["won"]) == (
            "4",
            "'=2+2, über",
            "1",
        )

        with pages[2].expect_popup() as popup:
            pages[2].get_by_role("link", name="Replay").click()
        replay = DashboardPage(popup.value).at_ply(0)
        expect(replay.board.locator(".open > span")).to_have_count(3 * 7)
        expect(replay.slider("Timeline")).to_have_attribute("max", str(len(game.history)))
        for page in [*pages, popup.value]:
            page.close()  # or one that is still loading would report the server's stop as a fault
    assert "Traceback" not in "".join(server.log)


def test_construction_is_joined_by_code_on_a_phone_and_a_bot_plays_when_nobody_does(visitor, server):
    host = DashboardPage(visitor(f"{server.url}/apps?page=table"))
    host.page.get_by_role("link", name="Open a table of Eel’s Construction").click()
    code = host.page.locator(".huge").inner_text()
    phone = DashboardPage(visitor(f"{server.url}/apps?page=table", viewport={"width": 390, "height": 800}))
    phone.page.get_by_label("The table’s code").fill(code.lower().replace("-", " "))
    phone.page.keyboard.press("Enter")
    phone.button("Sit here: Columns").dblclick(delay=150)  # the second click finds Stand up in its place
    phone.button("Stand up: Columns").press("Enter")
    phone.button("Sit here: Columns").press("Enter")
    expect(phone.button("Stand up: Columns")).to_be_focused()
    expect(host.page.locator(".person")).to_have_count(2)

    host.button("Start the game").dblclick()
    for ply, (mover, other) in enumerate([(host, phone), (phone, host)]):
        expect(other.at_ply(ply).board.locator("[data-move]")).to_have_count(0)
        mover.at_ply(ply).play(mover.board.locator("[data-move]").first.get_attribute("data-move"))
    assert phone.page.locator("[data-phase]").evaluate("room => room.scrollWidth <= room.clientWidth")

    expect(host.page.locator(".notice")).to_be_hidden()

    host.page.set_viewport_size({"width": 390, "height": 700})
    host.at_ply(2).board.locator("[data-move]").first.click()
    phone.page.close()
    expect(host.page.locator(".tag.away")).to_be_visible()
    host.page.get_by_role("heading", level=1).scroll_into_view_if_needed()
    expect(host.page.get_by_text("Guest 2 is to move, but has left the table.")).to_be_in_viewport()
    host.page.on("dialog", lambda question: question.accept())
    host.button("Stop the game").click()
    host.page.get_by_role("radio", name="1, no fun").check()
    host.button("Free the seat: Columns").click()
    host.button("Start the game").click()
    host.at_ply(0).board.locator("[data-move]").first.click()
    host.at_ply(2).button("Stop the game").click()

    # The form stays with the rating that is being written, which also waits while another is given.
    expect(host.page.get_by_text("Game 2 can be rated too.")).to_be_visible()
    expect(host.page.get_by_text("How was game 1?")).to_be_visible()
    host.page.get_by_label("Finished game", exact=True).select_option("2")
    expect(host.page.get_by_role("link", name="Replay")).to_have_attribute("href", re.compile("replay=2$"))
    review = host.page.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", re.compile(r"replay=2&review=\d$"))
    expect(host.page.get_by_text("Not sent yet: game 1.")).to_be_visible()
    host.page.get_by_role("radio", name="5, great").check()
    host.button("Send").click()
    expect(host.page.get_by_text("✓ Sent")).to_be_visible()
    assert [(row["number"], row["rating"]) for row in results(host) if row["rating"]] == [("2", "5")]
    host.page.get_by_label("Finished game", exact=True).select_option("1")
    expect(host.page.get_by_role("radio", name="1, no fun")).to_be_checked()

    host.button("Close the table").click()
    expect(host.page.get_by_text("The host has closed this table.")).to_be_visible()
    host.page.get_by_role("link", name="Open or join a table").click()
    expect(host.page.locator(".closed")).to_contain_text("Construction, closed. 2 games")
    with host.page.expect_download() as download:
        host.page.get_by_role("button", name="Results of table").click()
    assert download.value.path().read_text(encoding="utf-8").count("The host stopped the game.") == 4
    host.page.get_by_role("button", name="Delete table").click()
    expect(host.page.get_by_text("Your tables")).to_have_count(0)
