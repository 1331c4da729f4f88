"""A static site's size and speed, beside a bare Panel component under the same Pyodide.

It builds a site, or takes the folder of one.
"""

import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

import playground as pg
from benchmarks.redraw import SETTLED, timed_click
from playground.app.static_site import contents
from playground.app.static_site.build import build
from playground.games.carjam.bots.solver import solve
from tests.browser import chromium
from tests.browser.servers import file_server

VISITS = 3
GAME = pg.CarJam(seed=0)
TAPS = [line.tap for line in solve(GAME.position).best.back()]

BRIDGE = re.compile(  # the bridge, and what it imports
    r"playground/(app|app/static_site|ui|runtime|core)/(__pycache__/)?"
    r"(__init__|bridge|workarounds|background|time_limit|faults|errors)\."
)


def make_bare(site: Path) -> None:
    """Of Playground it keeps only the bridge to the page. The runtime, wheels and bytecode are the same."""
    page = (site / "index.html").read_text(encoding="utf-8")
    listed = re.findall(r'\{"path": "[^"]+-playground.bin", "size": \d+\}', page)[0]
    ours = contents.unzipped(site / json.loads(listed)["path"])
    added = {
        "playground/__init__.py": b"",
        "playground/app/static_site/main.py": Path(__file__).with_name("bare_site.py").read_bytes(),
        "benchmarks/bare.py": Path(__file__).with_name("bare.py").read_bytes(),
    }
    archive = contents.zipped({n: ours[n] for n in ours if BRIDGE.search(n)} | contents.installed(added))
    (site / "bare.bin").write_bytes(archive)
    page = page.replace(listed, json.dumps({"path": "bare.bin", "size": len(archive)}))
    (site / "index.html").write_text(page, encoding="utf-8")


def processor_seconds(browser: Browser) -> dict[int, float]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in processes}


def used_since(browser: Browser, before: dict[int, float]) -> float:
    return sum(seconds - before.get(process, 0) for process, seconds in processor_seconds(browser).items())


def first_move(browser: Browser, address: str, move: object) -> tuple[Page, float, float]:
    """In a browser that has never been there: the seconds on the clock, and those of the processor."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(300_000)
    before, started = processor_seconds(browser), time.perf_counter()
    page.goto(address)
    page.locator(f'[data-move="{move}"], #loading [role=alert]').wait_for()
    if failure := page.locator("#loading [role=alert]").all_text_contents():
        raise RuntimeError(failure)
    timed_click(page, move)
    took = time.perf_counter() - started, used_since(browser, before)
    while True:  # until the bots' worker has started, so that the next measurement has the machine
        before = processor_seconds(browser)
        page.wait_for_timeout(1000)
        if used_since(browser, before) < 0.1:
            return page, *took


def megabytes_of_two_visits(playwright: Playwright, server: Any, profile: Path) -> list[float]:
    """The browser is closed between them."""
    sizes = []
    for _ in range(2):
        server.sent.clear()
        options = {"executable_path": chromium.find(playwright), "args": chromium.QUIET}
        with playwright.chromium.launch_persistent_context(profile, **options) as context:
            page = context.new_page()
            page.goto(GAME.link(f"{server.url}/ours/"))
            page.locator("[data-ply]").wait_for(timeout=300_000)
        sizes.append(sum(server.sent) / 1e6)
    return sizes


def compare(what: str, samples: dict[str, list[float]], unit: str) -> None:
    ours, bare = (statistics.median(samples[name]) for name in ("ours", "bare"))
    print(f"{what:32} {ours:6.1f} {unit}   bare {bare:6.1f} {unit}   ratio {ours / bare:.2f}")


def main() -> None:
    clock, processor, clicks = ({"ours": list[float](), "bare": list[float]()} for _ in range(3))
    with tempfile.TemporaryDirectory() as name, file_server(name) as server, sync_playwright() as playwright:
        folder = Path(name)
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], folder / "ours")
        else:
            build(folder / "ours", [], print)
        make_bare(shutil.copytree(folder / "ours", folder / "bare"))
        browser = chromium.launch(playwright)
        pages: dict[str, Page] = {}
        for _ in range(VISITS):
            for site, move in [("bare", "move"), ("ours", TAPS[0])]:
                if site in pages:
                    pages[site].close()
                pages[site], seconds, used = first_move(browser, GAME.link(f"{server.url}/{site}/"), move)
                clock[site].append(seconds)
                processor[site].append(used)
        for tap in TAPS[1:]:
            clicks["ours"].append(timed_click(pages["ours"], tap))
            pages["ours"].locator("[data-ply]").evaluate(SETTLED)
            clicks["bare"].append(timed_click(pages["bare"], "move"))
        browser.close()
        compare("To the first move", clock, "s")
        compare("The same, in processor time", processor, "s")
        compare("From click to redraw", clicks, "ms")
        first, second = megabytes_of_two_visits(playwright, server, folder / "profile")
        print(f"A first visit takes {first:.1f} MB, and a second {second:.3f} MB")


if __name__ == "__main__":
    main()
