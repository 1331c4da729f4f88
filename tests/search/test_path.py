import math
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg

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
