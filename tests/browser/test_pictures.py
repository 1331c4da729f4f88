"""Still pictures against the live art, the buttons that save them, and an exported notebook."""

import base64
from pathlib import Path

import nbformat
import panel as pn
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import playground as pg
from playground.examples import NoughtsAndCrosses
from playground.games.carjam import picture as cars
from playground.games.eel import picture as pieces
from playground.games.eel.picture import BENCHES
from playground.games.shamano import picture as cards
from playground.games.shamano.cards import CARDS
from playground.pathfinding.explain.picture import PAINTS, standing_after
from playground.pathfinding.settings import ALGORITHMS
from playground.pathfinding.view import scene
from playground.ui.assets import script
from tests.browser.dashboard_page import DashboardPage

pytestmark = pytest.mark.browser

SHAPES = """
const paint = document.createElement("canvas").getContext("2d", {willReadFrequently: true})
function colorOf(color, opacity) {
  if (color === "none") return color
  paint.clearRect(0, 0, 1, 1)
  paint.fillStyle = color.replace(/^(#\\w{6})\\w\\w$|^(#\\w{3})\\w$/, "$1$2")
  paint.fillRect(0, 0, 1, 1)
  return [...paint.getImageData(0, 0, 1, 1).data, Boolean(opacity) || /^#(\\w{8}|\\w{4})$/.test(color)].join()
}
/** Each shape with all that it inherits, however it is grouped and its numbers are spelled. */
function shapes(node, above = {transform: ""}) {
  const own = Object.fromEntries([...node.attributes].map(({name, value}) => [name, value]))
  const all = {...above, ...own, transform: above.transform + (own.transform ?? "")}
  if (own.class === "dozing") return []
  if (node.children.length) return [...node.children].flatMap((child) => shapes(child, all))
  for (const name of ["fill", "stroke"]) if (all[name]) all[name] = colorOf(all[name], all[`${name}-opacity`])
  return [[node.tagName, node.textContent, ...Object.keys(all).sort()
    .filter((name) => !/class|viewBox|aria|opacity|xmlns/.test(name))
    .map((name) => `${name}=${isNaN(all[name] || NaN) ? all[name] : (+all[name]).toFixed(1)}`)].join(" ")]
}
const parsed = (marks) => Object.assign(s("svg"), {innerHTML: marks})
"""
LONG = "Avalanche of snow"
ART = {
    cars: [
        *(
            ("character", [color, look], cars.character(color, look))
            for look, color in enumerate(cars.PALETTE)
        ),
        *(("car", ["R", seats, 2], cars.car("R", seats, 2)) for seats in (2, 3, 5)),
    ],
    pieces: [
        ("piece", [kind, craft], pieces.piece(kind, craft)) for kind in "abcdef*#O" for craft in BENCHES
    ],
    cards: [
        *(("cardFace", [{"color": c.color, "rank": c.rank}], cards.card_face(c)) for c in CARDS),
        ("cardFace", [{"color": "red", "rank": "0", "skill": LONG}], cards.card_face(CARDS[0], LONG)),
        ("cardBack", [], cards.card_back()),
        *(("mask", [name], cards.mask(name)) for name in [*cards.ART["masks"], "frost", "moss", "sand"]),
    ],
}


def in_view(module, name):
    """The file of that name in the `view` folder beside a module."""
    return Path(module.__file__).parent / "view" / name


def run(page, path, code, given):
    source = script(str(path), path.name).replace("export ", "")
    return page.evaluate(f"(given) => {{ {source}\n{code} }}", given)


def test_the_still_art_is_the_live_art(visitor):
    page = visitor()
    both = """return given.map(([name, details, still]) =>
        [eval(name)(...details), parsed(still)].map((figure) => shapes(figure)))"""
    for module, figures in ART.items():
        for figure, (live, still) in zip(
            figures, run(page, in_view(module, "art.js"), SHAPES + both, figures), strict=True
        ):
            assert len(live) > 1
            assert still == live, figure[:2]
    eel_css = in_view(pieces, "board.css").read_text(encoding="utf-8")
    assert all(f"--wood: {wood}; --cloth: {cloth}" in eel_css for wood, cloth in BENCHES.values())
    search_css = Path(scene.__file__).with_name("picture.css").read_text(encoding="utf-8")
    for state in ("open", "closed"):
        assert ".{} {{ fill: {fill}; stroke: {stroke};".format(state, **PAINTS[state]) in search_css

    replay = Path(scene.__file__).with_name("replay.js")
    steps = """const replay = Replay.of(given)
    return [...replay.expanded].map((_, step) =>
        [[...replay.seek(step).best].filter((n) => n >= 0), replay.frontier()])"""
    for algorithm in ALGORITHMS:
        grid = "......\n.#9.#.\n.#5...\n...#.."
        grid = grid.replace("9", ".").replace("5", ".") if algorithm == "jps" else grid
        found = pg.find_path(pg.Grid(grid), (2, 0), (1, 5), algorithm, diagonal=True)
        still = [standing_after(found.trace, step + 1, []) for step in range(found.expanded)]
        expected = [[[way for _, way in sorted(each.ways.items())], each.frontier] for each in still]
        assert run(page, replay, steps, scene.scene_of(found)) == expected


def saved(dashboard, button):
    with dashboard.page.expect_download() as download:
        dashboard.button(button).click()
    assert download.value.suggested_filename.endswith(".svg")
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_save_picture(visitor, server):
    dashboard = DashboardPage(visitor(f"{server.url}/apps?page=carjam&seed=1")).at_ply(0)
    assert saved(dashboard, "Save picture") == pg.CarJam(seed=1).picture().svg
    dashboard.button("First step").click()
    assert "A*, step 1 of" in saved(dashboard, "Save this step as a picture")

    dashboard.page.goto(f"{server.url}/apps?page=pathfinding")
    dashboard.button("First step").click()
    assert saved(dashboard, "Save picture").count("step 1 of") == 4  # a title and a heading for each side

    dashboard.page.goto(f"{server.url}/apps?page=trees")
    left = DashboardPage(dashboard.page, dashboard.page.locator(".steps").first)
    expect(left.root.locator(".tree")).to_have_attribute("data-step", "0")
    left.button("Next step").click()
    expect(left.root.locator(".tree")).to_have_attribute("data-step", "1")
    assert left.sentence.text_content() in saved(left, "Save this step as a picture")


def test_an_exported_notebook_shows_still_pictures_alone(visitor, monkeypatch):
    monkeypatch.setattr(pn.extension, "_loaded", True)
    found = pg.find_path(pg.Grid("..#\n.5."), (0, 0), (1, 2))
    game, decision = pg.Eel(seed=1), NoughtsAndCrosses().decide(pg.bot("alphabeta", depth=2))
    cells, pictures = [], []
    for shown in (game, found, decision, pg.pathfinding_lab(), pg.tree_lab()):
        bundle, metadata = shown._repr_mimebundle_()
        assert bundle["image/svg+xml"] == shown.picture().svg or shown is game
        pictures.append(bundle["image/svg+xml"])
        output = nbformat.v4.new_output("display_data", bundle, metadata=metadata)
        cells.append(nbformat.v4.new_code_cell(outputs=[output]))
    assert pictures[0] == game.position.picture().svg
    offline = {"require_js_url": "", "mathjax_url": "", "mermaid_js_url": ""}
    page = visitor()
    page.set_content(HTMLExporter(**offline).from_notebook_node(nbformat.v4.new_notebook(cells=cells))[0])
    sources = [image.get_attribute("src") for image in page.locator("img:visible").all()]
    assert [base64.b64decode(source.partition(",")[2]).decode() for source in sources] == pictures
    expect(page.locator(".live[hidden]")).to_have_count(len(pictures))
