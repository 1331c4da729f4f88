import re

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.app.pages.pathfinding.presets import preset

pytestmark = pytest.mark.browser


class Lab:
    def __init__(self, page):
        self.page = page
        self.left, self.right = page.locator(".search.left"), page.locator(".search.right")
        self.canvas = self.left.locator("canvas")
        self.banner = page.locator(".banner > p")
        expect(self.canvas).to_have_attribute("data-step", re.compile(r"\d"))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def at(self, row, col):
        box = self.canvas.bounding_box()
        side, margin = (float(self.canvas.get_attribute(f"data-{name}")) for name in ("side", "margin"))
        return box["x"] + margin + (col + 0.5) * side, box["y"] + margin + (row + 0.5) * side

    def drag(self, one, other):
        self.page.mouse.move(*self.at(*one))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*other), steps=3)
        self.page.mouse.up()

    def shows(self, side, found):
        expect(side.locator(".cost")).to_have_text(f"{found.cost:g}")
        expect(side.locator(".expanded")).to_have_text(f"{found.expanded:,}")

    def saved(self):
        expect(self.page.locator(".lab")).to_have_attribute("aria-busy", "false")
        with self.page.expect_download() as download:
            self.button("Download").click()
        return pg.Grid.load(download.value.path())


@pytest.fixture
def open_lab(visitor, server):
    return lambda query="", **options: Lab(visitor(f"{server.url}/apps?page=pathfinding{query}", **options))


def test_a_drawing_is_searched_kept_saved_and_linked(open_lab, visitor):
    lab = open_lab("&preset=ties")
    lab.drag((0, 8), (7, 8))
    lab.button("Mud").click()
    lab.drag((8, 7), (8, 9))
    lab.drag((7, 16), (2, 14))
    lab.page.get_by_label("Right algorithm").select_option("greedy")
    grid = pg.Grid.from_text("........#.........\n" * 8 + ".......555........")
    ours, greedy = (
        pg.find_path(grid, (1, 1), (2, 14), name, tie_break=tie)
        for name, tie in [("astar", "low_h"), ("greedy", "oldest")]
    )
    lab.shows(lab.right, greedy)
    lab.shows(lab.left, ours)

    lab.page.get_by_label("Step", exact=True).fill("69")
    lab.page.reload()
    expect(lab.page.locator(".why.left .sentence")).to_have_text(ours.steps[69].text)
    assert lab.saved() == grid

    lab.button("Link").click()
    link = lab.page.get_by_label("Link to this step")
    expect(link).to_be_visible()
    other = visitor(link.input_value(), viewport={"width": 390, "height": 800})
    expect(other.locator(".why.left .sentence")).to_have_text(ours.steps[69].text)
    expect(other.locator(".why.left [aria-current]").first).to_contain_text(str(ours.steps[69].cell))
    assert other.locator(".lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth")
    dial, first_map = other.get_by_label("Right weight"), other.locator("canvas").first
    assert dial.bounding_box()["y"] < first_map.bounding_box()["y"]

    box, tools = (lab.page.locator(name).bounding_box() for name in (".sharing", ".tools"))
    assert box["y"] + box["height"] <= tools["y"]
    lab.page.mouse.dblclick(*lab.at(0, 0))
    expect(link).to_be_hidden()
    assert lab.saved().lines[0][0] == "#"
    lab.button("First step").click()
    lab.button("Next step").click(click_count=3)
    expect(lab.canvas).to_have_attribute("data-step", "3")


def test_drawing_and_the_quiz_by_keyboard(open_lab):
    lab, first = open_lab("&preset=numbers"), preset("numbers")
    lab.canvas.focus()
    for key in [
        "ArrowUp",
        "ArrowUp",
        "Space",
        "Shift+ArrowRight",
        "ArrowRight",
        "7",
        "ArrowRight",
        "g",
        "Control+z",
    ]:
        lab.page.keyboard.press(key)
    grid = lab.saved()
    assert grid.lines == (".##7.....", *first.grid.lines[1:])
    lab.shows(lab.left, pg.find_path(grid, first.start, first.goal))

    lab.button("Quiz me").press("Enter")
    lab.canvas.focus()
    for key in ["ArrowLeft", "Enter"]:
        lab.page.keyboard.press(key)
    expect(lab.banner).to_contain_text("(2, 0) has f = g + h = 1 + 7 = 8, but another open cell has 6")
    lab.page.mouse.dblclick(*lab.at(2, 2))
    expect(lab.banner).to_contain_text("Yes, (2, 2)")
    lab.page.mouse.click(*lab.at(1, 2))
    expect(lab.page.locator(".score")).to_have_text("1 of 2 right")
    expect(lab.canvas).to_have_attribute("data-step", "2")
    expect(lab.banner).to_have_text("Which cell is expanded next? Pick it on either map.")


def test_a_large_map_opens_scrubs_and_shows_close_up(open_lab, tmp_path):
    lab = open_lab()
    (file := tmp_path / "a.map").write_text("..\n.?")
    lab.page.locator("input[type=file]").set_input_files(file)
    expect(lab.page.locator(".notice")).to_contain_text("a.map was not opened. Line 2, column 2")

    file.write_text("type octile\nheight 256\nwidth 256\nmap\n" + ("." * 256 + "\n") * 256)
    lab.page.locator("input[type=file]").set_input_files(file)
    expect(lab.right.locator(".expanded")).to_have_text("65,536")
    expect(lab.page.locator(".notice")).to_be_hidden()
    lab.page.get_by_label("Step", exact=True).fill("5050")  # the first cell that is 100 steps away
    expect(lab.page.locator(".why.right .sentence")).to_contain_text("Take (100, 0), with g = 100. It ties")
    expect(lab.page.locator(".why.right [aria-current]").first).to_contain_text("(100, 0)")
    lab.right.get_by_role("button", name="Close up").click()
    canvas = lab.right.locator("canvas")
    expect(canvas).to_have_attribute("data-side", "34")
    canvas.hover(position={"x": 30, "y": 20 + 34 * 3.5})
    expect(lab.right.locator(".pointed")).to_contain_text(re.compile(r"\((99|100), 0\): closed"))
