import math
import tracemalloc
from itertools import pairwise, product
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.pathfinding import find_path

ALGORITHMS = ["astar", "dijkstra", "greedy", "bfs", "dfs"]
OPEN = pg.Grid.from_text("...\n...\n...")

grids = st.lists(st.text("....##259", min_size=6, max_size=6), min_size=6, max_size=6).map(
    lambda rows: ["." + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "."]
)


def graph_of(rows, diagonal):
    cost = {
        (r, c): int(m.replace(".", "1")) for r, row in enumerate(rows) for c, m in enumerate(row) if m != "#"
    }
    graph = nx.DiGraph()
    graph.add_nodes_from(cost)
    for (r, c), (s, d) in product(cost, cost):
        length = math.hypot(r - s, c - d)
        if length == 1 or (diagonal and 1 < length < 2 and (r, d) in cost and (s, c) in cost):
            graph.add_edge((r, c), (s, d), weight=length * cost[s, d])
    return graph


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(rows=grids, diagonal=st.booleans())
def test_paths_agree_with_networkx(algorithm, rows, diagonal):
    graph = graph_of(rows, diagonal)
    found = pg.find_path(pg.Grid.from_text("\n".join(rows)), (0, 0), (5, 5), algorithm, diagonal=diagonal)
    assert len({step.cell for step in found.steps}) == len(found.steps) == found.expanded
    if not nx.has_path(graph, (0, 0), (5, 5)):
        assert (found.path, found.cost) == (None, math.inf)
        assert found.expanded == len(nx.descendants(graph, (0, 0))) + 1
        return
    assert (found.path[0], found.path[-1]) == ((0, 0), (5, 5))
    assert found.cost == pytest.approx(sum(graph.edges[edge]["weight"] for edge in pairwise(found.path)))
    if algorithm in ("astar", "dijkstra"):
        assert found.cost == pytest.approx(nx.dijkstra_path_length(graph, (0, 0), (5, 5)))
    if algorithm == "bfs":
        assert len(found.path) - 1 == nx.shortest_path_length(graph, (0, 0), (5, 5))


@given(rows=grids, rng=st.randoms())
def test_an_admissible_but_inconsistent_heuristic_still_gives_the_cheapest_path(rows, rng):
    exact = nx.shortest_path_length(graph_of(rows, False), target=(5, 5), weight="weight")
    guesses = {cell: cost * rng.choice([0, 1]) for cell, cost in exact.items()}
    grid = pg.Grid.from_text("\n".join(rows))
    found = pg.find_path(grid, (0, 0), (5, 5), heuristic=lambda cell, goal: guesses.get(cell, 0))
    assert found.cost == exact.get((0, 0), math.inf)
    assert len(found.steps) == found.expanded


def test_a_digit_is_the_cost_of_entering():
    found = pg.find_path(pg.Grid.from_text("..#\n.5."), (0, 0), (1, 2))
    assert (found.cost, len(found.path)) == (7, 4)


def test_free_cells_do_not_mislead_the_default_heuristic():
    assert pg.find_path(pg.Grid.from_text("....\n0000"), (0, 0), (0, 3)).cost == 1


@pytest.mark.parametrize("diagonal", [False, True])
def test_equal_f_goes_to_the_lower_h(diagonal):
    found = pg.find_path(pg.Grid.from_text("\n".join(["." * 30] * 30)), (0, 0), (17, 29), diagonal=diagonal)
    assert found.expanded == len(found.path)


def test_a_weight_trades_cost_for_cells():
    grid = pg.Grid.from_text(".....\n.333.")
    exact, hasty = (pg.find_path(grid, (1, 0), (1, 4), weight=weight) for weight in (1, 5))
    assert (exact.cost, hasty.cost) == (6, 10)
    assert hasty.expanded < exact.expanded


def test_start_goal_and_walls():
    grid = pg.Grid.from_text(".#")
    assert pg.find_path(grid, (0, 0), (0, 0)).path == [(0, 0)]
    assert pg.find_path(grid, (0, 0), (0, 1)).path is pg.find_path(grid, (0, 1), (0, 0)).path is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": (-1, 0)}, r"start \(-1, 0\) is outside the grid"),
        ({"goal": (0, 3)}, "outside the grid"),
        ({"goal": 4}, "must be a cell"),
        ({"grid": "..."}, "needs a Grid"),
        ({"algorithm": "a*star"}, "Did you mean 'astar'"),
        ({"heuristic": "manhatan"}, "Did you mean 'manhattan'"),
        ({"heuristic": lambda cell, goal: None}, r"gave None for \(0, 0\)"),
        ({"weight": -1}, "from 0 up"),
        ({"tie_break": "lowh"}, "Did you mean 'low_h'"),
        ({"diagonal": "no"}, "True or False"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        pg.find_path(**{"grid": OPEN, "start": (0, 0), "goal": (2, 2)} | arguments)


def test_each_step_has_a_sentence_ties_included():
    assert [step.text for step in pg.find_path(OPEN, (0, 0), (1, 1)).steps] == [
        "Start at (0, 0), with f = g + h = 0 + 2 = 2. It opens (1, 0) and (0, 1).",
        "Take (1, 0), with f = g + h = 1 + 1 = 2. It ties with (0, 1) on f and on h, and was found first. "
        "It opens (2, 0) and (1, 1).",
        "Take (1, 1), with f = g + h = 2 + 0 = 2. It ties with (0, 1) on f, and the lower h wins: "
        "0 against 1. It is the goal: the arrows lead back to the start, at a cost of 2.",
    ]


def test_the_last_step_of_a_failed_search_says_that_it_ran_out():
    steps = pg.find_path(pg.Grid.from_text("..#."), (0, 0), (0, 3)).steps
    assert steps[-1].text.endswith("The frontier is empty after 2 cells: there is no way.")


@pytest.mark.parametrize(
    ("tie_break", "second", "expanded", "words"),
    [
        ("low_h", (1, 0), 5, "on f and on h, and was found first"),
        ("high_h", (1, 0), 9, "the higher h wins"),
        ("oldest", (1, 0), 9, "on f, and was found first"),
        ("newest", (0, 1), 5, "on f, and was found last"),
    ],
)
def test_tie_breaks(tie_break, second, expanded, words):
    found = pg.find_path(OPEN, (0, 0), (2, 2), tie_break=tie_break)
    assert (found.steps[1].cell, found.expanded, found.cost) == (second, expanded, 4)
    assert any(words in step.text for step in found.steps)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize(
    ("algorithm", "marks"),
    [
        ("jps", "...#"),
        ("jps", "3333333#"),
        ("jps", "000#"),
        ("bidirectional", "...#"),
        ("bidirectional", ".#0259"),
    ],
)
def test_jumps_and_both_ends_find_a_cheapest_path_cell_by_cell(algorithm, marks, diagonal):
    rng = Random(marks)
    for _ in range(150):
        rows, cols = rng.randint(1, 10), rng.randint(1, 10)
        grid = pg.Grid(["".join(rng.choices(marks, k=cols)) for _ in range(rows)])
        ends = [(rng.randrange(rows), rng.randrange(cols)) for _ in range(2)]
        found, best = (pg.find_path(grid, *ends, name, diagonal=diagonal) for name in (algorithm, "dijkstra"))
        assert found.cost == pytest.approx(best.cost)
        if found.path:
            assert [found.path[0], found.path[-1]] == ends
            assert len(set(found.path)) == len(found.path)
            assert all(to in dict(grid.neighbors(cell, diagonal)) for cell, to in pairwise(found.path))


def test_jump_point_search_takes_only_turning_points_and_only_even_ground():
    found = pg.find_path(pg.Grid(("." * 30,) * 30), (0, 0), (17, 29), "jps", diagonal=True)
    assert [step.cell for step in found.steps] == [(0, 0), (17, 17), (17, 29)]
    assert found.steps[0].text.endswith("It jumps to (17, 17).")
    with pytest.raises(ValueError, match="costs differ, from 1 to 5"):
        pg.find_path(pg.Grid("..5"), (0, 0), (0, 1), "jps")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_search_handles_odd_ends_and_leaves_its_grid_alone(algorithm):
    grid = pg.Grid.from_text(text := "..#.\n.3##")
    same, walled_in, on_wall = (
        pg.find_path(grid, (0, 0), goal, algorithm) for goal in [(0, 0), (0, 3), (0, 2)]
    )
    assert (same.path, same.cost, same.expanded) == ([(0, 0)], 0, 1)
    assert (walled_in.path, walled_in.cost, walled_in.expanded) == (None, math.inf, 4)
    assert (on_wall.path, on_wall.cost, on_wall.steps) == (None, math.inf, [])
    assert str(grid) == text


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("marks", [".", "...#", "..#", "......#2359"])
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_a_long_search_keeps_no_trace_yet_takes_the_same_cells(algorithm, marks, diagonal):
    rng = Random(marks)
    for rows, cols in [(1, 40), (40, 1), (2, 40), *[(18, 30)] * 12]:
        lines = ["".join(rng.choices(marks, k=cols)) for _ in range(rows)]
        lines[-1] = lines[-1][:-1] + "."
        lines[0] = "." + lines[0][1:]
        start, goal = rng.sample([(0, 0), (rows - 1, cols - 1)], 2)
        found = pg.find_path(pg.Grid(tuple(lines)), start, goal, algorithm, diagonal=diagonal)
        assert not found._trace.expanded
        assert (found.path, found.expanded) == (found.trace.path, len(found.steps))
        assert found.expanded == len(found.trace.expanded)


@pytest.mark.parametrize("diagonal", [False, True])
def test_long_searches_agree_with_networkx(diagonal):
    rng = Random(1)
    rows = ["." + "".join(rng.choices("......#259", k=38)) + "." for _ in range(8)]
    costs = nx.shortest_path_length(graph_of(rows, diagonal), (0, 0), weight="weight")
    for goal in product(range(8), range(32, 40)):
        found = pg.find_path(pg.Grid(tuple(rows)), (0, 0), goal, diagonal=diagonal)
        assert found.cost == pytest.approx(costs.get(goal, math.inf), abs=1e-9)


def test_a_trace_takes_memory_in_proportion_to_its_steps():
    grid = pg.Grid(("." * 512,) * 512)
    pg.find_path(grid, (0, 0), (0, 0))

    def bytes_a_step(distance):
        tracemalloc.start()
        found = pg.find_path(grid, (256, 256), (256, 256 + distance), "dijkstra")
        steps = len(list(found.steps))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak / steps

    assert max(bytes_a_step(10), bytes_a_step(40)) < 2000


def test_steps_are_traced_only_as_far_as_they_are_read_and_up_to_a_limit(monkeypatch):
    grid = pg.Grid(("." * 40,) * 40)
    whole = list(pg.find_path(grid, (0, 0), (39, 39), "dijkstra").steps)
    monkeypatch.setattr(find_path, "FIRST_STEPS", 10)
    monkeypatch.setattr(find_path, "MAX_STEPS", 100)
    found = pg.find_path(grid, (0, 0), (39, 39), "dijkstra")
    assert (len(found.steps), len(found._trace.expanded)) == (1600, 0)
    assert (found.steps[:10], len(found._trace.expanded)) == (whole[:10], 10)
    assert found.steps[5:100] == whole[5:100]
    with pytest.raises(ValueError, match="took 1,600 steps, and only the first 100 can be read"):
        found.steps[-1]


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("scale", [1e-12, 0.5, 1000])
def test_the_default_heuristic_is_admissible_for_any_costs(scale, diagonal):
    rng = np.random.default_rng(1)
    for _ in range(8):
        grid = pg.Grid(np.where(rng.random((7, 7)) < 0.15, np.inf, scale * rng.random((7, 7))))
        graph = nx.DiGraph()
        graph.add_nodes_from(cells := list(product(range(7), range(7))))
        for cell in (cell for cell in cells if grid.is_open(*cell)):
            graph.add_weighted_edges_from((cell, *step) for step in grid.neighbors(cell, diagonal))
        least = nx.shortest_path_length(graph, (0, 0), weight="weight").get((6, 6), math.inf)
        assert pg.find_path(grid, (0, 0), (6, 6), diagonal=diagonal).cost == pytest.approx(least, 1e-9, 0)


def test_a_weight_is_part_of_the_sum():
    astar, greedy = (pg.find_path(OPEN, (0, 0), (2, 2), name, weight=1.5) for name in ("astar", "greedy"))
    assert "f = g + 1.5 × h = 1 + 1.5 × 3 = 5.5." in astar.steps[1].text
    assert "with 1.5 × h = 1.5 × 3 = 4.5." in greedy.steps[1].text


def test_a_steps_whole_numbers_print_as_whole_numbers():
    step = pg.find_path(pg.Grid("..#\n.5."), (0, 0), (1, 2)).steps[1]
    assert f"{step.g} + {step.h} = {step.f}" == "1 + 2 = 3"
