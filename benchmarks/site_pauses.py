"""How long a click could wait on a static site: the longest pause of the page's worker during a job.

It builds a site, or takes the folder of one.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

import playground as pg
from playground.app.pages.pathfinding import experiment, presets
from playground.app.static_site.build import build
from playground.examples import ConnectFour
from playground.games.carjam.rules import LETTERS
from tests.browser import chromium
from tests.browser.servers import file_server

WATCH = """() => {
    let last = performance.now()
    globalThis.longest = 0
    globalThis.watch = setInterval(() => {
        longest = Math.max(longest, performance.now() - last)
        last = performance.now()
    }, 10)
}"""
LONGEST = "() => new Promise(done => setTimeout(() => done(clearInterval(watch) ?? longest), 500))"

LARGEST: dict[str, Any] = {"characters": 600, "rows": 12, "cols": 12, "tangle": 1}
DEALS: dict[str, dict[str, Any]] = {
    "90 characters in 10 colours": {"colors": list(LETTERS), "characters": 90, "tangle": 1},
    "600 in 10 colours, 12 by 12": LARGEST | {"colors": list(LETTERS)},
    "600 in 1 colour, with 72 gaps": LARGEST | {"colors": ["red"], "gaps": 72},
}
LONGEST_EEL = pg.Eel.Rules(size=10, kinds=6, lines_to_finish=99, move_limit=2000)
REPLAYS: list[Any] = [pg.Shamano(seed=0), pg.Eel(seed=0), pg.Eel(LONGEST_EEL, seed=0)]


@contextmanager
def timed(page: Page, what: str) -> Iterator[None]:
    worker = page.workers[0]
    worker.evaluate(WATCH)
    yield
    print(f"{what:50} {worker.evaluate(LONGEST) / 1000:5.2f} s", flush=True)


def upload(page: Page, text: str) -> None:
    page.locator("input[type=file]").first.set_input_files(
        {"name": "upload", "mimeType": "text/plain", "buffer": text.encode()}
    )


def deal(page: Page, site: str) -> None:
    for name, rules in DEALS.items():
        page.goto(pg.CarJam(pg.CarJam.Rules(**rules), seed=0).link(site))
        page.get_by_label("Seed", exact=True).fill("1")
        with timed(page, f"Dealing {name}"):
            page.get_by_role("button", name="New deal").first.click()
            expect(page.locator("[data-ply]")).to_have_attribute("data-ply", "1")


def replay(page: Page, site: str) -> None:
    for game in REPLAYS:
        page.goto(game.link(site))
        page.locator("[data-ply]").wait_for()
        while not game.over:
            game.play(game.decide("random").move)
        with timed(page, f"Uploading {len(game.history):,} moves of {game.title}"):
            upload(page, game.record().to_json())
            expect(page.locator("[data-ply]")).to_have_attribute("data-ply", str(len(game.history)))


def think(page: Page, site: str) -> None:
    page.goto(f"{site}?page={ConnectFour.key}")
    page.locator("[data-ply]").wait_for()
    with timed(page, "Alpha-beta's move in Connect Four, and its tree"):
        page.locator("[data-move]").first.click()
        expect(page.locator("[data-ply]")).to_have_attribute("data-ply", "2")


def search_grids(page: Page, site: str) -> None:
    def answered() -> None:
        expect(page.locator(".frame")).to_have_attribute("aria-busy", "false")

    page.goto(f"{site}?page=pathfinding")
    page.get_by_label("Map", exact=True).select_option("make marsh")
    answered()
    for size in ("huge", "vast"):
        with timed(page, "A new marsh of {} by {}".format(*presets.SIZES[size])):
            page.get_by_label("Size of a new map").select_option(size)
            answered()
    with timed(page, "Uploading a marsh of 512 by 512"):
        upload(page, experiment.to_text(presets.marsh(512, 512, Random(0))))
        expect(page.get_by_label("Map", exact=True)).to_have_value("")


def search_trees(page: Page, site: str) -> None:
    page.goto(f"{site}?page=trees&left=minimax&right=mcts")
    leaves = [[[Random(f"{a}{b}{c}").randrange(99) for c in range(7)] for b in range(7)] for a in range(7)]
    page.get_by_label("The tree, as nested lists").fill(str(leaves))
    before = page.url
    with timed(page, "Minimax and MCTS on a tree of 400 nodes"):
        page.get_by_role("button", name="Draw").click()
        expect(page).not_to_have_url(before)


def main() -> None:
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as name, file_server(name) as server, sync_playwright() as playwright:
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], Path(name, "site"))
        else:
            build(Path(name, "site"), [], print)
        page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        for measure in (deal, replay, think, search_grids, search_trees):
            measure(page, f"{server.url}/site/")


if __name__ == "__main__":
    main()
