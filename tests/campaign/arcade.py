"""The campaign in a browser, on a real server whose clock the test moves."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from playground.app.pages.campaign.campaign import Campaign
from playground.app.pages.campaign.player import AD_SECONDS
from playground.store.store import Store
from tests.browser.servers import panel_server
from tests.campaign.helpers import losing_taps, winning_taps

TAP_IN_TURN = """async (board, taps) => {
  for (const tap of taps) await new Promise((played, stuck) => {
    const ply = board.dataset.ply
    new MutationObserver(() => board.dataset.ply !== ply && played()).observe(board, {attributes: true})
    setTimeout(() => stuck(new Error(`${tap} was not played`)), 60000)
    board.querySelector(`[data-move="${tap}"]`).dispatchEvent(new MouseEvent("click", {bubbles: true}))
  })
}"""


class Venue:
    def __init__(self, folder):
        self.data = folder / "playground_data"
        self.data.mkdir(parents=True)
        self.server = panel_server(folder, "tests/campaign/app.py")
        self.url = f"{self.server.url}/app?page=campaign"
        self.now = 1_000_000
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        (self.data / "next").write_text(str(self.now))
        (self.data / "next").replace(self.data / "clock")

    @contextmanager
    def player(self, secret):
        with (
            closing(Store(self.data / "playground.sqlite3")) as store,
            Campaign(store, lambda: self.now).player(store.profile(secret)) as player,
        ):
            yield player


class Arcade:
    def __init__(self, page, venue):
        self.page, self.venue = page, venue
        self.board = page.locator("[data-ply]")
        self.popup = page.get_by_role("dialog")
        self.stamina = page.locator(".stamina b")

    @property
    def secret(self):
        expect(self.stamina).to_contain_text("/10")
        return self.page.evaluate("localStorage['playground.secret']")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, name):
        self.button(name, self.popup).click()

    def says(self, title):
        expect(self.popup.get_by_role("heading", level=2)).to_contain_text(title)

    def at_ply(self, ply):
        expect(self.board).to_have_attribute("data-ply", str(ply))

    def round(self):
        expect(self.board).to_be_visible()
        with self.venue.player(self.secret) as player:
            return player.latest

    def play(self, taps):
        ply = int(self.board.get_attribute("data-ply"))
        self.board.evaluate(TAP_IN_TURN, taps)
        self.at_ply(ply + len(taps))

    def win(self):
        self.play(winning_taps(self.round()))

    def jam(self):
        self.play(losing_taps(self.round()))
        self.says("Jammed!")

    def watch_ad(self):
        self.says("Ad:")
        self.venue.wait(AD_SECONDS)
        self.choose("Collect")
