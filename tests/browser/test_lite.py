"""A hand-out on a static site, below a sub-folder of a plain host: worked, kept, downloaded and marked."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.course.handout.notebooks import NOTEBOOKS, SOLUTIONS, solved
from tests.browser.dashboard_page import DashboardPage
from tests.browser.lite import LiteNotebook
from tests.browser.servers import file_server
from tests.course.test_closing_the_loop import command, handed_out, marked
from tests.course.test_gradebook import CANVAS

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def home(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    handed_out(home)
    status, said = command(home, "site", "www/week 3", "--notebooks", "handout")
    assert status == 0, said
    return home


@pytest.fixture(scope="module")
def site(home):
    with file_server(home / "www") as server:
        yield f"{server.url}/week%203/"


@pytest.fixture
def student(visitor, site, faults):
    yield lambda: LiteNotebook.on(visitor(f"{site}notebooks/", reduced_motion="reduce"))
    # JupyterLite asks the host for optional files of its own.
    faults[:] = [fault for fault in faults if not ("status of 404" in fault and "/files/" not in fault)]


def test_a_hand_out_is_worked_kept_downloaded_and_marked(student, home, faults):
    notebook = student()
    page = notebook.page
    expect(page.get_by_text("Your work lives only in this browser")).to_be_visible()
    notebook.run(0)
    notebook.write(1, "def double(n):\n    while True:\n        pass\n\n\ncheck(double)")
    expect(notebook.run(1)).to_contain_text("was still running after 2 seconds")
    notebook.write(1, answer := "def double(n):\n    return 2 * n\n\n\ncheck(double)")
    expect(notebook.run(1)).to_contain_text("passes all 2 cases")
    notebook.write(2, "Why does it work?\n\nIt just does.")

    notebook.run(3)
    dashboard, twin = DashboardPage(page, notebook.cells.nth(2)), pg.CarJam(seed=7)
    dashboard.shows(twin)
    dashboard.button("Bot move").click()
    twin.play(twin.decide().move)
    dashboard.shows(twin)
    dashboard.button("Review").click()
    expect(page.locator(".findings")).to_contain_text("No mistake")

    assert [fault for fault in faults if fault.startswith("request")] == []
    notebook.write(3, "pg.simulate(pg.ShamanoRules(), 8).table")
    notebook.run(3)
    expect(notebook.cells.nth(2)).to_contain_text(
        "This cell needs pandas, which this site fetches from cdn.jsdelivr.net"
    )
    faults[:] = [fault for fault in faults if "/pandas-" not in fault]

    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")  # it saves by itself
    published = home / "www" / "week 3" / "notebooks" / "files" / "week3.ipynb"
    shutil.copy(NOTEBOOKS / "01-tour.ipynb", published)  # as if the site had been published again
    page.reload()
    notebook.wait_for_kernel()
    assert "".join(notebook.as_json()["cells"][1]["source"]) == answer

    with page.expect_download() as download:
        page.get_by_role("button", name="Download this notebook").click()
    gradebook, pages = marked(home, {"nunezada_4711_88213_week3.ipynb": download.value.path().read_bytes()})
    assert gradebook == CANVAS.format("10.00", "")
    assert "It just does." in pages["nunezada_4711_88213_feedback.html"]


def test_two_notebooks_of_the_course_run_solved(student):
    notebook = student()
    for name in ("02-a-star", "10-decisions"):
        blank = json.loads((NOTEBOOKS / f"{name}.ipynb").read_bytes())
        notebook.upload(
            f"{name}.ipynb", solved(blank, (SOLUTIONS / f"{name}.py").read_text(encoding="utf-8"))
        )
        texts, errors = notebook.run_all()
        assert errors == []
        assert [text for text in texts if text.startswith(("✗", "○")) or "Warning" in text] == []
        assert any(text.startswith("✓ Right: all") for text in texts)
