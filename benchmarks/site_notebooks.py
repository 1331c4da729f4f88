"""A first visit to a site's notebooks: a dashboard, beside a bare Panel widget in the same JupyterLite."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.lite import LiteNotebook
from tests.browser.servers import file_server

ROUNDS = 3
CELLS = {
    "dashboard": ("import playground as pg\npg.CarJam(seed=7)", "[data-move^=tap]"),
    "bare": ("import panel as pn\npn.extension()\npn.widgets.IntSlider()", ".noUi-handle"),
}


def first_visit(browser: Any, server: Any, name: str) -> tuple[float, float, float]:
    """Seconds from the link to the output, seconds from running the cell, and megabytes."""
    server.sent.clear()
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        page, opened = context.new_page(), time.perf_counter()
        page.goto(f"{server.url}/notebooks/lab/index.html?path={name}.ipynb")
        notebook = LiteNotebook.on(page)
        ran = time.perf_counter()
        notebook.run(0).locator(CELLS[name][1]).first.wait_for()
        shown = time.perf_counter()
    return shown - opened, shown - ran, sum(server.sent) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name, (code, _) in CELLS.items():
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])  # type: ignore[no-untyped-call]
            Path(folder, f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        command = [sys.executable, "-m", "playground", "site", f"{folder}/out", "--notebooks", folder]
        subprocess.run(command, check=True, capture_output=True)
        browser = chromium.launch(playwright)
        with file_server(Path(folder, "out")) as server:
            rounds = [{name: first_visit(browser, server, name) for name in CELLS} for _ in range(ROUNDS)]
    ours, bare = (
        [*map(statistics.median, zip(*(each[name] for each in rounds), strict=True))] for name in CELLS
    )
    for what, one, other in zip(("From the link", "From running the cell"), ours, bare, strict=False):
        print(f"{what}: {one:.1f} s against {other:.1f} s, or {one / other:.2f} times as long")
    print(f"A first visit takes {ours[2]:.1f} MB")


if __name__ == "__main__":
    main()
