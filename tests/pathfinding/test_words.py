"""What the lab says: verdicts, lit lines and the quiz."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.app.pages.pathfinding import pseudocode
from playground.app.pages.pathfinding.comparison import PathSide, promise, verdict
from playground.app.pages.pathfinding.quiz import first_difference, judge, judge_on_the_map
from playground.pathfinding.grid_moves import HEURISTICS, manhattan
from playground.pathfinding.settings import ALGORITHMS, TIE_BREAKS, SearchSettings

GRID = pg.Grid.from_text(".....\n.333.\n#####")

grids = (
    st.sampled_from(["...#", "..#259", "..#09"])
    .flatmap(lambda marks: st.lists(st.text(marks, min_size=5, max_size=5), min_size=5, max_size=5))
    .map(lambda rows: pg.Grid(("." + rows[0][1:], *rows[1:-1], rows[-1][:-1] + ".")))
)

settings = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["astar", "astar", *ALGORITHMS]),
        "heuristic": st.sampled_from([None, *HEURISTICS]),
        "diagonal": st.booleans(),
        "weight": st.sampled_from([0, 0.7, 1, 1, 3]),
        "tie_break": st.sampled_from(list(TIE_BREAKS)),
    }
)


def across(grid, settings):
    if settings["algorithm"] == "jps":
        grid = pg.Grid(re.sub(r"\d", ".", str(grid)))
    return pg.find_path(grid, (0, 0), (4, 4), **settings)


def run(**settings):
    return pg.find_path(GRID, (1, 0), (1, 4), **settings)


@given(grids, settings)
def test_a_promise_of_the_cheapest_path_is_kept(grid, settings):
    found = across(grid, settings)
    if promise(found.settings, found.grid)[0]:
        best = pg.find_path(found.grid, (0, 0), (4, 4), "dijkstra", diagonal=settings["diagonal"])
        assert found.cost == pytest.approx(best.cost)


@pytest.mark.parametrize(
    ("settings", "grade", "words"),
    [
        ({}, "sure", "never too high"),
        ({"weight": 5}, "missed", "by 4 (67%): 10 against 6. A weight of 5"),
        ({"weight": 1.1}, "lucky", "up to 1.1 times the least"),
        ({"algorithm": "bfs"}, "missed", "ignores what they cost"),
        ({"heuristic": manhattan}, "lucky", "No estimate"),
        (
            {"heuristic": lambda a, b: 5 * manhattan(a, b)},
            "missed",
            "h is 10 at (0, 3), where the true cost is 2",
        ),
    ],
)
def test_verdicts(settings, grade, words):
    given, text = verdict(run(**settings), run())
    assert given == grade
    assert words in text


def test_the_lines_that_act_are_lit():
    def lit(found, step):
        lines, _ = pseudocode.listing(found.settings)
        return {lines[line].strip(): note for line, note in pseudocode.lit(found, step).items()}

    take = "take the one with the lowest g + h"
    assert lit(run(), 0) == {"open the start": "", take: "(1, 0)", "if new: open it": "2 cells"}
    assert lit(run(), run().expanded - 1) == {take: "(1, 4)", "if it is the goal: return the path": "cost 6"}
    assert "return “no way”" in lit(pg.find_path(pg.Grid.from_text(".#."), (0, 0), (0, 2)), 0)
    adopts = pg.find_path(pg.Grid.from_text("..\n.9"), (0, 0), (1, 1), diagonal=True)
    assert lit(adopts, 1)["if open, and cheaper this way: adopt it"] == "1 cell"


@pytest.mark.parametrize(
    ("step", "cell", "right", "words"),
    [
        (1, (0, 0), False, "ties with another cell on f, and the lower h wins: 3 against 5"),
        (1, (1, 1), True, "Yes"),
        (2, (1, 2), False, "has f = g + h = 6 + 2 = 8, but another open cell has 6"),
        (2, (1, 0), False, "was expanded in step 1"),
        (2, (0, 4), False, "not open yet"),
        (2, (2, 0), False, "a wall"),
    ],
)
def test_the_quiz_says_why(step, cell, right, words):
    given, why = judge(run(), step, cell)
    assert given == right
    assert words in why


@given(grids, settings)
def test_the_quiz_accepts_only_the_cell_taken_or_one_that_ties_with_it(grid, settings):
    found = across(grid, settings)
    step = found.expanded // 2
    accepted = {cell for cell in product(range(5), range(5)) if judge(found, step, cell)[0]}
    assert found.steps[step].cell in accepted
    assert {found.trace.known(cell, step).rank for cell in accepted} == {found.trace.taken(step).rank}


def test_searches_that_agree_have_no_difference():
    assert first_difference(run(heuristic="zero"), run(algorithm="dijkstra")) is None


def test_the_quiz_asks_for_no_difference_that_the_map_hides():
    found = pg.find_path(pg.Grid([[1, 14.041], [14.042, 1], [1, 1]]), (0, 0), (2, 1), "dijkstra")
    assert judge(found, 1, (1, 0)) == (False, "(1, 0) has g = 14.042, but another open cell has 14.041.")
    right, why = judge_on_the_map(found, 1, (1, 0))
    assert right
    assert "(0, 1) goes first, on g: 14.041 against 14.042" in why
    assert not judge_on_the_map(run(), 2, (1, 2))[0]


def test_only_a_search_that_ran_and_found_no_way_costs_infinity():
    refused = PathSide(pg.Grid.from_text(".3."), (0, 0), (0, 2), SearchSettings("jps"))
    walled_off = PathSide(pg.Grid.from_text(".#."), (0, 0), (0, 2), SearchSettings("jps"))
    assert (refused.summary["cost"], walled_off.summary["cost"]) == ("–", "∞")
