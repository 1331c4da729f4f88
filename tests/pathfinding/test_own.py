import math
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import playground as pg
from playground.pathfinding import own_search
from playground.pathfinding.view.stepper import stepper_for
from tests.pathfinding.students import forgetful, returning, ripple
from tests.ui.harness import shown

GRID = pg.Grid.from_text("...\n.#3")


def run(search=None, **settings):
    return pg.find_path(GRID, (0, 0), (1, 2), search or "astar", **settings)


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_search_of_ones_own_is_traced_like_ours(diagonal):
    theirs, ours = run(ripple, diagonal=diagonal), run("bfs", diagonal=diagonal)
    assert (theirs.path, theirs.cost, theirs.expanded) == (ours.path, 5, ours.expanded)
    assert [(s.cell, s.opened) for s in theirs.steps] == [(s.cell, s.opened) for s in ours.steps]
    assert shown(stepper_for(theirs))["steps"][-1]["text"].endswith("returns a path that costs 5.")


def test_it_may_find_no_way_and_may_expand_a_cell_twice():
    def gives_up(start, goal, neighbors):
        yield from [start, start]

    found = run(gives_up)
    assert (found.path, found.cost, found.expanded) == (None, math.inf, 2)
    assert found.steps[1].text == "gives_up expands (0, 0) again."


def test_ones_own_octile_ties_as_ours_does():
    def octile(a, b):
        near, far = sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])
        return math.sqrt(2) * near + far - near

    grid = pg.Grid(("." * 30,) * 30)
    ours, theirs = (pg.find_path(grid, (0, 0), (17, 29), heuristic=h, diagonal=True) for h in (None, octile))
    assert [step.cell for step in theirs.steps] == [step.cell for step in ours.steps]


def paces(start, goal, neighbors):
    while True:
        yield start


def yields_pairs(start, goal, neighbors):
    yield from neighbors(start)


def asks_outside(start, goal, neighbors):
    yield neighbors((5, 5))


def exits(start, goal, neighbors):
    yield sys.exit(3)


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (forgetful, r"forgetful raised KeyError: \(1, 2\), at line \d+ in forgetful"),
        (exits, r"called exit\(\)"),
        (paces, r"stopped after 10,048 steps, having expanded \(0, 0\) 10,048 times"),
        (yields_pairs, r"yielded \(\(1, 0\), 1\), which is not a cell"),
        (asks_outside, r"asked for the neighbors of \(5, 5\)"),
        (lambda start, goal, neighbors: [start], "never yields"),
        (lambda start, goal: [start], r"must take \(start, goal, neighbors\)"),
        (returning(None), "expanded the goal, but returned no path"),
        (returning(5), "must return a list of cells"),
        (returning([(1, 2), (0, 2), (0, 1), (0, 0)]), "It is backwards"),
        (returning([(0, 1), (0, 2), (1, 2)]), "includes both ends"),
        (returning([(0, 0), (1, 0), (1, 1), (1, 2)]), r"through \(1, 1\), which is a wall"),
        (returning([(0, 0), (0, 1), (1, 2)]), r"from \(0, 1\) to \(1, 2\), which is not one step"),
    ],
)
def test_a_faulty_search_is_told_what_it_did(search, message):
    with pytest.raises(ValueError, match=message):
        run(search)


def test_a_heuristic_that_raises_is_named_and_keeps_its_cause():
    with pytest.raises(ValueError, match="heuristic <lambda> raised ZeroDivisionError") as caught:
        run(heuristic=lambda cell, goal: 1 / cell[0])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def spins(*arguments):
    while True:
        try:
            math.sqrt(2)
        except Exception:
            continue


def spins_later(start, goal, neighbors):
    yield start
    spins()


@pytest.mark.parametrize("settings", [{"search": spins_later}, {"heuristic": spins}])
def test_a_silent_loop_is_stopped_in_any_thread(settings, monkeypatch):
    monkeypatch.setattr(own_search, "MAX_SECONDS", 0.2)
    before = set(threading.enumerate())
    with ThreadPoolExecutor() as pool:
        for call in (lambda: run(**settings), lambda: pool.submit(run, **settings).result()):
            with pytest.raises(ValueError, match="Does a loop never end"):
                call()
    assert set(threading.enumerate()) <= before
