import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import playground as pg
from playground.course.handout.notebooks import sections
from tests.browser.dashboard_page import DashboardPage, whole_story
from tests.browser.editing import Editing
from tests.browser.servers import ROOT, jupyter_server

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyter_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


class Notebook:
    def __init__(self, visitor, lab, name, *cells):
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
            notebook = nbformat.v4.new_notebook(
                cells=[*map(nbformat.v4.new_code_cell, cells)], metadata=kernel
            )
            nbformat.write(notebook, lab.folder / f"{name}.ipynb")
        address = f"{lab.url}/lab/workspaces/{name}/tree/{name}.ipynb?token=test"
        self.attach(visitor(address, viewport={"width": 1366, "height": 1100}, reduced_motion="reduce"))

    @classmethod
    def on(cls, page):
        """The notebook that a page is opening."""
        return cls.__new__(cls).attach(page)

    def attach(self, page):
        self.page, self.cells = page, page.locator(".jp-NotebookPanel:visible .jp-CodeCell")
        page.on("dialog", lambda dialog: dialog.accept())
        self.wait_for_kernel()
        return self

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                return kernel?.connectionStatus === "connected" && kernel.status === "idle"
            }"""
        )

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run(self, index):
        self.page.evaluate(
            "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }", index
        )
        self.command("notebook:run-cell")
        return self.cells.nth(index)


def test_the_whole_story_in_a_cell(visitor, lab):
    notebook = Notebook(
        visitor,
        lab,
        "story",
        "import playground as pg\ngame = pg.CarJam(seed=7)\ngame",
        "print(len(game.history), game.position.outcome)",
        "game.deal(8); game.rules.slots = 2",
    )
    dashboard, twin = DashboardPage(notebook.page, notebook.run(0)), pg.CarJam(seed=7)
    whole_story(dashboard, twin)
    expect(notebook.run(1).locator(".jp-OutputArea")).to_have_text("48 won")
    notebook.run(2)
    twin.deal(8)
    twin.rules.slots = 2
    dashboard.shows(twin)

    dashboard.button("Bot move").click()
    twin.play(twin.decide().move)
    dashboard.shows(twin)
    with notebook.page.expect_download() as download:
        dashboard.button("Download").click()
    assert pg.load(download.value.path()).history == twin.history
    dashboard.button("Undo").click()
    dashboard.at_ply(50).root.locator("input[type=file]").set_input_files(download.value.path())
    dashboard.shows(twin)

    editing = Editing(dashboard)
    editing.button("Clear all").click()
    editing.says("It is won before the first tap")
    editing.cell(0, 0).press("b")
    editing.says("1 blue character but 0 free blue seats")
    editing.button("Fit the cars").click()
    editing.says("It can be won in 1 tap")
    editing.button("Play it").click()
    dashboard.at_ply(0).play("tap 0 0")


def test_a_pack_and_a_plan_in_cells(visitor, lab):
    cells = (
        "import playground as pg\nfrom playground.examples import Gridworld",
        "pg.value_iteration(Gridworld())",
    )
    notebook = Notebook(
        visitor, lab, "pack", cells[0], "pg.Pack([pg.CarJam(seed=7), pg.Eel(seed=1)])", cells[1]
    )
    notebook.run(0)
    pack = DashboardPage(notebook.page, notebook.run(1)).at_ply(0)
    pack.play(pg.CarJam(seed=7).legal_moves()[0])
    pack.button("Next").click()
    expect(pack.root.locator(".eel")).to_be_visible()
    pack.button("Level 1, begun").click()
    expect(pack.root.locator(".jam")).to_have_attribute("data-ply", "1")
    plan = DashboardPage(notebook.page, notebook.run(2))
    plan.button("Last step").click()
    expect(plan.root.locator(".canvas svg").first).to_contain_text("0.918")


def test_run_all_and_again_after_a_reload(visitor, lab):
    notebook = Notebook(
        visitor,
        lab,
        "again",
        "import playground as pg",
        "game = pg.CarJam(seed=7)\ngame",
        "game.play('unlock')",
        "pg.tree_game([[3, 5], [2, 9]]).decide('alphabeta')",
    )
    dashboard = DashboardPage(notebook.page)
    still, tree = notebook.page.locator(".still img"), notebook.cells.nth(3).locator(".canvas svg")
    notebook.command("notebook:run-all-cells")
    dashboard.at_ply(1).play("delete")

    notebook.command("notebook:clear-all-cell-outputs")
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    dashboard.at_ply(1).play("delete")

    expect(tree).to_be_visible()
    expect(still).to_have_count(0)
    notebook.command("docmanager:save")  # this time with its outputs, and as on the next day
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    notebook.page.reload()
    notebook.wait_for_kernel()
    # Panel's script logs an error if its output is replaced before it has marked it so.
    expect(notebook.page.locator("[data-root-id][id$=-rendered]").first).to_be_attached()
    expect(still).to_be_visible()
    dashboard.board.locator("[data-move^=tap]").first.click()
    expect(notebook.page.get_by_text("run this cell again")).to_be_visible()
    notebook.command("notebook:run-all-cells")
    dashboard.at_ply(1).play("delete")


def test_a_search_and_a_game_without_a_view_show_themselves(visitor, lab):
    own_game = (ROOT / "tests" / "examples.py").read_text(encoding="utf-8")
    search = "pg.find_path(pg.Grid.from_text('..#\\n.5.'), (0, 0), (1, 2))"
    graph = """h = {"S": 4, "<b>": 0, "G": 0}
pg.find_path({"S": {"<b>": 1, "G": 5}, "<b>": {"G": 3}}, "S", "G", heuristic=lambda node, goal: h[node])"""
    paths = ["paths = pg.pathfinding_lab(step=3)\npaths", "print(paths.link()[-7:])"]
    notebook = Notebook(visitor, lab, "others", own_game, search, "Pebbles(seed=1)", graph, *paths)
    notebook.run(0)
    stepper = DashboardPage(notebook.page, notebook.run(1))
    stepper.button("Last step").click()
    expect(stepper.sentence).to_contain_text("at a cost of 7")

    dashboard = DashboardPage(notebook.page, notebook.run(2)).at_ply(0)
    dashboard.board.locator('[data-move="take 2"]').click()
    dashboard.at_ply(2)  # the other seat has answered
    dashboard.root.get_by_role("checkbox", name="Slippery").uncheck()
    dashboard.root.get_by_role("combobox", name="Winner").select_option("most")
    expect(dashboard.root.locator(".now")).to_have_text("4 / 4Winner most")

    stepper = DashboardPage(notebook.page, notebook.run(3))
    expect(stepper.root.locator("tbody td:first-child")).to_have_text(["<b>", "G"])
    expect(stepper.root.locator("figure .edge.flaw path")).to_have_count(1)
    stepper.button("Last step").click()
    expect(stepper.root.locator("figure .edge.route path")).to_have_count(2)

    expect(notebook.run(4).locator(".lab")).to_have_attribute("data-step", "2")
    expect(notebook.page.locator(".jp-OutputArea .live")).to_have_count(4)
    expect(notebook.page.locator(".jp-OutputArea .still, .jp-RenderedSVG")).to_have_count(0)
    expect(notebook.run(5).locator(".jp-OutputArea")).to_have_text("&step=3")


def test_shamano_in_a_cell_with_a_users_bot_and_a_worker(visitor, lab):
    cell = """import playground as pg
def first(seen, moves, rng):
    return moves[0]
game = pg.Shamano(pg.ShamanoRules(players=3, hand_size=3), seed=7)
game.dashboard(seats=["human", first, pg.bot("mcts", playouts=50)])"""
    notebook = Notebook(visitor, lab, "shamano", cell)
    dashboard = DashboardPage(notebook.page, notebook.run(0)).at_ply(0)
    dashboard.slider("Speed").fill("8")
    dashboard.button("Autoplay").click()
    expect(dashboard.button("Play again")).to_be_visible()
    expect(dashboard.root.locator(".chart canvas").first).to_be_visible()


def test_the_tour_runs_and_its_plot_follows_the_game(visitor, lab):
    shutil.copy(ROOT / "notebooks" / "01-tour.ipynb", lab.folder / "tour.ipynb")
    notebook = Notebook(visitor, lab, "tour")
    notebook.command("notebook:run-all-cells")
    last = notebook.cells.last
    last.scroll_into_view_if_needed()
    dashboard = DashboardPage(notebook.page, last)
    dashboard.board.locator("[data-move^=tap]").first.click()
    notebook.page.wait_for_function(
        """() => Bokeh.documents.flatMap(doc => [...doc.all_models])
            .some(model => model.type === "ColumnDataSource" && model.get_length() === 2)"""
    )
    expect(notebook.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def test_a_wrong_answer_is_drawn_and_a_right_one_is_stepped(visitor, lab):
    start = """import playground as pg
from playground.course import Checker, watch
from playground.course.exercises.puzzles import TRAP"""
    answers = sections((ROOT / "solutions" / "03-puzzles.py").read_text(encoding="utf-8"))
    right, wrong, *_ = (answer.code for answer in answers if answer.name == "winning_taps")
    notebook = Notebook(
        visitor,
        lab,
        "exercise",
        f"{start}\n{wrong}\nChecker('puzzles')(winning_taps)",
        f"{right}\nwatch.depth_first(winning_taps, pg.CarJam(start=TRAP).position)",
    )
    verdict = notebook.run(0).locator("[data-verdict=wrong]")
    expect(verdict).to_contain_text("Hint")
    expect(verdict.get_by_role("img").first).to_be_visible()
    stepper = DashboardPage(notebook.page, notebook.run(1))
    stepper.button("Next step").click()
    expect(stepper.sentence).to_have_text("It tries red at (2, 0).")
    expect(stepper.root.locator("svg.mind")).to_be_visible()
