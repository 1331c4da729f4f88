import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import axe, chromium
from tests.browser.servers import panel_server

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


# By module: while Playwright is up it holds this thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if chromium.required() else pytest.skip)(chromium.MISSING)
        yield chromium.launch(playwright)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with panel_server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in "".join(server.log)


@pytest.fixture
def faults():
    """Console errors, and requests that leave the machine. Any that is left here fails the test."""
    faults = []
    yield faults
    assert not faults, "\n".join(faults)


@pytest.fixture
def visitor(browser, faults):
    """Opens a page in a browser that has never been here."""
    contexts = []

    def leaves(url):
        return urlsplit(url).hostname not in (None, "localhost", "127.0.0.1")

    def block(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def visit(url=None, script="", **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(leaves, block)
        context.on(
            "console",
            lambda message: (
                message.type == "error" and faults.append(f"{message.text} {message.location['url']}")
            ),
        )
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.add_init_script(script)
        page = context.new_page()
        page.on("websocket", lambda socket: leaves(socket.url) and faults.append(f"socket to {socket.url}"))
        if url:
            page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
LOOKS = [("light", LAPTOP), ("dark", PHONE)]
if SCREENSHOTS := os.environ.get("SCREENSHOTS"):  # a folder, to read them all by eye
    LOOKS += [("light", PHONE), ("dark", LAPTOP)]

MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8")


@pytest.fixture
def inspect():
    if not axe.source():
        (pytest.fail if chromium.required() else pytest.skip)(axe.MISSING)
    faults = []

    def inspect(page, name):
        page.mouse.move(0, 0)
        for scheme, size in LOOKS:
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.set_viewport_size(size)
            found = axe.serious_faults(page)
            # Bokeh fits its charts to a new size a moment later.
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            found += page.evaluate(MISFITS)
            faults.extend(f"{name}, {scheme}, {size['width']} px: {fault}" for fault in found)
            if SCREENSHOTS:
                page.screenshot(path=Path(SCREENSHOTS) / f"{name}-{scheme}-{size['width']}.png")
        page.set_viewport_size(LAPTOP)

    yield inspect
    assert not faults, "\n".join(faults)
