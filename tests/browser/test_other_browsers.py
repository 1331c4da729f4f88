"""Firefox itself, and Chromium made to behave as Safari does."""

import pytest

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


def test_sound_resumes_after_an_interruption(visitor, server):
    page = visitor(pg.CarJam(start=SMALL).link(f"{server.url}/apps"), script=INTERRUPTIBLE_AUDIO)
    dashboard = DashboardPage(page).at_ply(0)
    dashboard.button("Look first").click()
    page.evaluate("window.interrupted = true")
    dashboard.button("Look first").click()
    assert page.evaluate("window.interrupted") is False
