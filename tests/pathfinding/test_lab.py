"""The lab without a browser: messages in, states out."""

import asyncio
import base64
import subprocess
import sys
from random import Random
from unittest.mock import Mock

import pytest

import playground as pg
from playground.app.pages.pathfinding import comparison, experiment, page
from playground.app.pages.pathfinding.editor import from_query
from playground.app.pages.pathfinding.experiment import GridExperiment
from playground.app.pages.pathfinding.page import PathLab
from playground.app.pages.pathfinding.presets import MAKERS, PRESETS, SIZES, preset
from playground.runtime import background
from tests.pathfinding.students import forgetful, ripple
from tests.site.test_in_the_browser import Worker, web_pool
from tests.ui.harness import send, shown, until

GRID = pg.Grid.from_text(".....\n.333.")


def lab_on(grid=GRID, start=(1, 0), goal=(1, 4), **sides):
    return pg.pathfinding_lab(grid, start, goal, **sides)


def change(lab, name, /, **details):
    async def answered():
        token = f"after {lab.state[:20]}"
        send(lab, "change", token=token, actions=[[name, details]], step=None)
        await until(lambda: shown(lab).get("token") == token)

    asyncio.run(answered())
    return shown(lab)


def upload(lab, content):
    return change(lab, "open", name="a.txt", size=len(content), content=base64.b64encode(content).decode())


def answer(lab, action, **details):
    answers = []
    lab._send_msg = answers.append
    send(lab, action, **details)
    return answers[0]


def test_importing_the_lab_does_not_import_panel():
    code = "import sys, playground.app.pages.pathfinding; sys.exit('panel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("lost", [False, True])
def test_without_threads_a_worker_searches_a_large_grid_or_else_the_page_does(lost, monkeypatch):
    worker, edit = Mock(Worker), {"cells": [[0, 1]], "mark": "#"}
    worker.run.side_effect = RuntimeError("out of memory") if lost else Worker().run
    expected, lab = change(lab_on(), "paint", **edit), lab_on()
    monkeypatch.setattr(background, "HAS_THREADS", False)
    monkeypatch.setattr(page, "WORKER_CELLS", 0)
    monkeypatch.setattr(page, "QUICK_CELLS", 0)
    monkeypatch.setattr(page, "BOT_WORKERS", web_pool(1, lambda: worker, monkeypatch))
    monkeypatch.setattr(comparison, "attempt", searches := Mock(wraps=comparison.attempt))
    assert change(lab, "paint", **edit) == expected
    assert (worker.run.await_count, searches.call_count) == (1 if lost else 2, 2)  # it is greeted first


def test_a_stroke_is_one_undo_and_spares_the_ends():
    lab = lab_on()
    change(lab, "paint", cells=[[1, 0], [0, 0]], mark="#", gesture="a")
    change(lab, "paint", cells=[[0, 1]], mark="#", gesture="a")
    state = change(lab, "move", goal=[1, 3], gesture="b")
    assert (str(lab.grid), lab.goal, state["sides"][0]["cost"]) == ("##...\n.333.", (1, 3), "9")
    change(lab, "undo")
    assert not change(lab, "undo")["undo"]
    assert (lab.grid, lab.goal) == (GRID, (1, 4))
    change(lab, "redo")
    assert str(lab.grid) == "##...\n.333."


def test_a_saved_file_and_a_link_bring_everything_back(tmp_path):
    lab = lab_on(left={"weight": 2.5, "diagonal": True, "tie_break": "newest"}, right={"algorithm": "dfs"})
    (file := tmp_path / "grid.txt").write_text(answer(lab, "save", step=3)["file"], newline="\r\n")
    link = answer(lab, "link", address="", step=3)["link"]
    assert link.endswith("&step=3")
    assert pg.Grid.load(file) == GRID
    for state in (shown(pg.pathfinding_lab(file)), shown(pg.pathfinding_lab(link))):
        assert (state["sides"], state["opens"]) == (shown(lab)["sides"], 2)


def test_a_grid_too_large_for_a_link_says_so():
    with pytest.raises(ValueError, match="Save it as a file"):
        experiment.to_link(MAKERS["boulders"][1](256, 256, Random(1)), "http://localhost/apps")


def test_a_bare_map_keeps_the_settings_and_gets_ends_that_are_joined():
    lab = lab_on(left={"algorithm": "greedy"})
    state = upload(lab, b"type octile\nheight 2\nwidth 4\nmap\n.@..\n@@.@\n")
    assert (lab.start, lab.goal, state["sides"][0]["title"]) == ((0, 2), (1, 2), "Greedy search")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"..\n.x", "a.txt was not opened. Line 2, column 2"),
        (b"..\n; lab {", "last line are damaged"),
        (b'..\n; lab {"start": [0, 0], "goal": [0, 9], "left": {}, "right": {}}', "outside the grid"),
        (b'..\n; lab {"start": [0, 0], "goal": [0, 1], "left": [], "right": {}}', "must be a dictionary"),
        ((b"." * 600 + b"\n") * 600, "the lab shows up to 262,144 cells"),
        (pg.Eel(seed=1).record().to_json().encode(), "not of Car Chaos Jam"),
    ],
    ids=range(6),
)
def test_a_bad_file_costs_nothing(content, message):
    lab = lab_on()
    assert message in upload(lab, content)["refusals"][0]
    assert lab.grid == GRID


def test_a_car_chaos_jam_position_opens_from_a_game_its_file_or_its_link():
    game = pg.CarJam(start={"board": ["RB.", "GR.", "BRG"], "reserve": "BG", "cars": "RGB"})
    game.play("tap 2 2")
    uploaded = lab_on()
    upload(uploaded, game.record().to_json().encode())
    for lab in (pg.pathfinding_lab(game), pg.pathfinding_lab(game.link()), uploaded):
        route = game.position.route(lab.start)
        assert (lab.grid, lab.goal) == (route.grid, route.goal)
        assert shown(lab)["sides"][0]["cost"] == str(route.cost)


@pytest.mark.parametrize("kind", MAKERS)
def test_a_new_map_always_has_a_way(kind):
    for seed, size in enumerate(["small", "medium", "large"] * 3):
        made = MAKERS[kind][1](*SIZES[size], Random(seed))
        assert pg.find_path(made.grid, made.start, made.goal).cost in range(1, 10_000)


def test_each_preset_shows_what_its_lesson_says():
    grades = {name: [side["grade"] for side in shown(PathLab(preset(name)))["sides"]] for name in PRESETS}
    assert grades == {
        "estimate": ["sure", "sure"],
        "numbers": ["sure", "missed"],
        "ties": ["sure", "sure"],
        "ends": ["sure", "sure"],
        "jumps": ["sure", "sure"],
        "shut": ["none", "none"],
    } | {name: ["missed", "sure"] for name in ["mud", "trap", "weight", "diagonals", "wander"]}


def test_a_lesson_goes_when_its_grid_is_changed():
    lab = pg.pathfinding_lab()
    assert not change(lab, "paint", cells=[[0, 0]], mark="#")["lesson"]
    assert change(lab, "undo")["lesson"]


def test_own_code_runs_beside_ours_and_opens_at_the_first_difference():
    state = shown(lab_on(left={"algorithm": ripple}))
    left, right = state["sides"]
    assert (left["title"], right["title"], state["opens"]) == ("ripple", "A*", 1)
    assert state["difference"][1] == (
        "In step 2, the left takes (0, 0) and the right takes (1, 1). "
        "For our A* both have the same f: either will do."
    )
    [line] = left["ending"][1]
    assert left["code"][int(line) - left["firstLine"]].strip() == "yield path[-1]"


def test_own_code_survives_other_maps_and_settings_but_stays_out_of_links():
    lab = lab_on(left={"algorithm": ripple})
    name = shown(lab)["sides"][0]["settings"]["algorithm"]
    assert change(lab, "preset", name="mud")["sides"][0]["title"] == "ripple"
    assert change(lab, "set", side=1, name="algorithm", value=name)["difference"] is None
    shared = answer(lab, "link", address="", step=None)
    assert "not in it" in shared["use"]
    assert shown(pg.pathfinding_lab(shared["link"]))["sides"][0]["title"] == "A*"


@pytest.mark.parametrize(
    ("left", "message"),
    [
        ({"algorithm": forgetful}, "raised KeyError"),
        ({"heuristic": lambda cell, goal: 1 / cell[0]}, "raised Zero"),
    ],
)
def test_a_fault_is_shown_with_the_steps_up_to_it(left, message):
    theirs, ours = shown(lab_on(left=left))["sides"]
    assert (theirs["grade"], ours["cost"]) == ("fault", "6")
    assert message in theirs["verdict"]
    assert "(1, 0)" in theirs["ending"][0]
    assert "no way" not in theirs["ending"][0]


@pytest.mark.parametrize("name", ["algorithm", "heuristic"])
def test_the_served_lab_takes_names_and_never_code(name):
    lab = PathLab(preset("mud"), links={})
    assert "There is no" in change(lab, "set", side=0, name=name, value="lambda a, b: 0")["refusals"][0]
    note = f'..\n; lab {{"start": [0, 0], "goal": [0, 1], "right": {{}}, "left": {{"{name}": "math.dist"}}}}'
    assert "There is no" in upload(lab, note.encode())["refusals"][0]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"grid": experiment.pack(GridExperiment.across(GRID))[:-9]}, "damaged or cut short"),
        ({"grid": "é"}, "damaged or cut short"),
        ({"preset": "tie"}, "Did you mean 'ties'"),
        ({"step": "0"}, "from 1 up"),
    ],
)
def test_a_bad_address_is_explained(query, message):
    with pytest.raises(ValueError, match=message):
        from_query(query)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"grid": "..\n.."}, "Grid.from_text"),
        ({"goal": (9, 9)}, "outside the grid"),
        ({"left": "bfs"}, "left must be a dictionary"),
        ({"right": {"heuristics": "zero"}}, "Did you mean 'heuristic'"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        lab_on(**arguments)


def test_a_lab_opens_at_a_step_and_links_to_the_one_on_screen():
    lab = pg.pathfinding_lab(step=3)
    assert shown(lab)["opens"] == shown(pg.pathfinding_lab(lab.link()))["opens"] == 2
    send(lab, "look", step=5)
    assert lab.link("https://school.example/apps").startswith("https://school.example/apps?page=pathfinding")
    assert shown(pg.pathfinding_lab(lab.link()))["opens"] == 4
    with pytest.raises(ValueError, match="The step must be"):
        pg.pathfinding_lab(step=0)


def test_costs_that_are_no_digits_survive_a_stroke_a_file_and_a_link(tmp_path):
    lab = lab_on(pg.Grid([[0.25] * 5, [1, 30, 30, 30, 1 / 3]]), right={"heuristic": "manhattan"})
    left, right = change(lab, "paint", cells=[[1, 1]], mark="#")["sides"]
    assert (left["cost"], left["grade"], left["usual"]) == ("1.58", "sure", "Auto: 0.25 × Manhattan")
    assert "Some cells cost 0.25" in right["verdict"]
    (file := tmp_path / "grid.txt").write_text(answer(lab, "save", step=None)["file"])
    for grid in (pg.Grid.load(file), pg.pathfinding_lab(file).grid, pg.pathfinding_lab(lab.link()).grid):
        assert grid.costs.tolist() == [[0.25] * 5, [1, float("inf"), 30, 30, 1 / 3]]


def test_jump_point_search_says_why_it_stays_out_of_mud():
    left, right = shown(lab_on(left={"algorithm": "jps"}, right={"algorithm": "bidirectional"}))["sides"]
    assert (left["grade"], right["grade"], right["cost"]) == ("fault", "sure", "6")
    assert "costs differ, from 1 to 3" in left["verdict"]
    assert "    if none can be cheaper: return it" in [right["code"][int(n)] for n in right["ending"][1]]
