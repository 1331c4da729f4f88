"""Firefox itself, and Chromium made to behave as Safari does."""

import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser import firefox
from tests.browser.chromium import required
from tests.browser.dashboard_page import DashboardPage
from tests.examples import SMALL

pytestmark = pytest.mark.browser

COLOURS = "element => ['color', 'background', 'border'].map(name => getComputedStyle(element)[name])"
INTERRUPTIBLE_AUDIO = """
window.AudioContext = class extends AudioContext {
  get state() { return window.interrupted ? "interrupted" : super.state }
  resume() { window.interrupted = false; return super.resume() }
}"""


def test_a_move_of_each_game_in_firefox(server, tmp_path):
    if not firefox.find():
        (pytest.fail if required() else pytest.skip)(firefox.MISSING)
    with firefox.launched(tmp_path) as tab:
        for game in [pg.CarJam(seed=7), pg.Eel(seed=1), pg.Shamano(seed=3)]:
            tab.open(game.link(f"{server.url}/apps"))
            tab.click(f'[data-move="{game.legal_moves()[0]}"]')
            tab.wait_for('[data-ply]:not([data-ply="0"])')
        assert tab.errors == []


def test_without_light_dark_the_page_has_its_light_colours_even_in_the_dark(visitor, server):
    def unknown(text):
        return text.replace("light-dark(", "unknown-fn(")

    def rewrite(socket):
        socket.connect_to_server().on_message(lambda message: socket.send(unknown(message)))

    def colours(scheme, old=False):
        page = visitor(color_scheme=scheme)
        if old:
            page.route_web_socket("**/ws*", rewrite)
        page.goto(f"{server.url}/apps?page=eel&seed=1")
        dashboard = DashboardPage(page).at_ply(0)
        if old:
            for style in page.locator("head > style").all():
                style.evaluate("(style, text) => style.textContent = text", unknown(style.text_content()))
        expect(dashboard.button("Sound effects")).to_have_attribute("aria-pressed", "true")
        shown = [
            page.locator("body"),
            dashboard.button("Link"),
            dashboard.button("Sound effects"),
            dashboard.board,
        ]
        return [element.evaluate(COLOURS) for element in shown]

    assert colours("dark", old=True) == colours("light") != colours("dark")


def test_sound_resumes_after_an_interruption(visitor, server):
    page = visitor(pg.CarJam(start=SMALL).link(f"{server.url}/apps"), script=INTERRUPTIBLE_AUDIO)
    dashboard = DashboardPage(page).at_ply(0)
    dashboard.button("Look first").click()
    page.evaluate("window.interrupted = true")
    dashboard.button("Look first").click()
    assert page.evaluate("window.interrupted") is False
