"""From a click to the start of the redraw, beside a bare Panel component on the same server."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import playground as pg
from playground.games.carjam.bots.solver import solve
from tests.browser import chromium
from tests.browser.servers import panel_server

GAMES = 3

# A board sets `data-ply` as it takes in a position, and the observer fires when that script has ended.
TIMED_CLICK = """async (board, move) => {
    await new Promise(resume => requestIdleCallback(resume))
    const watched = {attributeFilter: ["data-ply"]}
    const redrawn = new Promise(done => new MutationObserver(done).observe(board, watched))
    const target = board.querySelector(`[data-move="${move}"]`)
    const started = performance.now()
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}))
    await redrawn
    return performance.now() - started
}"""

# So that each click, the baseline's too, has the machine to itself.
SETTLED = """async board => {
    for (let moving; (moving = board.querySelector(".scene > svg").getAnimations({subtree: true})).length; ) {
        await Promise.allSettled(moving.map(animation => animation.finished))
        await new Promise(requestAnimationFrame)
    }
}"""


def timed_click(page: Page, move: object) -> float:
    return float(page.locator("[data-ply]").evaluate(TIMED_CLICK, str(move)))


def main() -> None:
    times: dict[str, list[float]] = {"Car Chaos Jam": [], "bare component": []}
    with (
        tempfile.TemporaryDirectory() as folder,
        panel_server(Path(folder), "apps/", "benchmarks/bare.py") as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        ours, bare = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in times)
        bare.goto(f"{server.url}/bare")
        for seed in range(GAMES):
            ours.goto(f"{server.url}/apps?page=carjam&seed={seed}")
            for line in solve(pg.CarJam(seed=seed).position).best.back():
                times["Car Chaos Jam"].append(timed_click(ours, line.tap))
                ours.locator("[data-ply]").evaluate(SETTLED)
                times["bare component"].append(timed_click(bare, "move"))
    for name, samples in times.items():
        p95 = statistics.quantiles(samples, n=20)[-1]
        print(f"{name:15} median {statistics.median(samples):5.1f} ms   p95 {p95:5.1f} ms   n={len(samples)}")
    ours_median, bare_median = map(statistics.median, times.values())
    print(f"ratio of medians {ours_median / bare_median:.2f}")


if __name__ == "__main__":
    main()
