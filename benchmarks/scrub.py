"""Frames while the pathfinding lab is scrubbed on a 256×256 map, beside those of the same page at rest."""

import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from playground.app.pages.pathfinding import experiment
from playground.app.pages.pathfinding.presets import marsh
from tests.browser import chromium
from tests.browser.servers import panel_server

# Each frame jumps to a far-off step, which is harder than any drag.
FRAMES = """async (scrubber, scrubbing) => {
    const gaps = []
    for (let frame = 0, before = await new Promise(requestAnimationFrame); frame < 300; frame++) {
        if (scrubbing) {
            scrubber.value = frame * 7919 % scrubber.max
            scrubber.dispatchEvent(new Event("input"))
        }
        const now = await new Promise(requestAnimationFrame)
        gaps.push(now - before)
        before = now
    }
    return gaps
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        panel_server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        (file := Path(folder, "marsh.txt")).write_text(experiment.to_text(marsh(256, 256, Random(1))))
        page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/apps?page=pathfinding")
        page.locator(".lab[data-revision='1']").wait_for()
        page.locator("input[type=file]").set_input_files(file)
        page.locator(".lab[data-revision='2']").wait_for()
        print("cells expanded:", *page.locator(".expanded").all_inner_texts())
        for name, scrubbing in [("at rest", False), ("scrubbing", True)]:
            gaps = page.get_by_label("Step", exact=True).evaluate(FRAMES, scrubbing)
            p95 = statistics.quantiles(gaps, n=20)[-1]
            print(f"{name:10} {1000 / statistics.mean(gaps):4.0f} frames a second   p95 gap {p95:5.1f} ms")


if __name__ == "__main__":
    main()
