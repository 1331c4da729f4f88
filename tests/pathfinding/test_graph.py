import math
import subprocess
import sys
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest

import playground as pg
from playground.pathfinding.explain.graph_layout import layout
from tests.pathfinding.students import ripple
from tests.ui.harness import shown

ROADS = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 4}}
JUMPY = {"S": 1, "A": 5, "B": 0, "G": 0}


def streets():
    """As OSMnx makes them. The straight way is the longest, and one street has a twin."""
    graph = nx.MultiDiGraph()
    for node, x, y in [("S", 0, 0), ("A", 30, 40), ("G", 60, 0)]:
        graph.add_node(node, x=x, y=y)
    for u, v, length in [("S", "G", 900), ("S", "A", 70), ("S", "A", 50), ("A", "G", 50)]:
        graph.add_edge(u, v, osmid=7, name="High Street", oneway=True, length=length)
    return graph


def random_graphs(kind):
    rng = Random(kind.__name__)
    for _ in range(60):
        graph = kind()
        graph.add_nodes_from(nodes := [0, 1, "a", "b", (0, 1), (1, 0), 2.5, frozenset()])
        for _ in range(rng.randrange(22)):
            weight = rng.choice([{}, {"weight": 0}, {"weight": 9 * rng.random()}, {"weight": np.uint8(200)}])
            graph.add_edge(*rng.choices(nodes, k=2), **weight)
        exact = kind(graph)
        for *_, attributes in exact.edges(data=True):
            attributes["weight"] = float(attributes.get("weight", 1))
        start, goal = rng.choices(nodes, k=2)
        yield graph, start, goal, nx.shortest_path_length(exact, target=goal, weight="weight")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra", "bidirectional"])
def test_paths_agree_with_networkx_even_if_h_is_not_consistent(algorithm, kind):
    rng = Random(1)
    for graph, start, goal, left in random_graphs(kind):
        h = {node: rng.choice([0, left.get(node, math.inf)]) for node in graph}
        found = pg.find_path(graph, start, goal, algorithm, lambda node, goal, h=h: h[node])
        assert found.cost == pytest.approx(left.get(start, math.inf))
        assert len([step.text for step in found.steps]) == found.expanded
        if found.path:
            assert (found.path[0], found.path[-1]) == (start, goal)
            assert all(graph.has_edge(*edge) for edge in pairwise(found.path))


@pytest.mark.parametrize(
    ("algorithm", "path"),
    [("astar", "SABG"), ("bidirectional", "SABG"), ("bfs", "SBG"), ("dfs", "SBG"), (ripple, "SBG")],
)
def test_a_dict_is_a_graph_whose_dead_ends_need_no_key(algorithm, path):
    assert pg.find_path(ROADS, "S", "G", algorithm).path == list(path)
    assert pg.find_path(ROADS, "G", "S", algorithm).path is None


def test_the_steps_point_at_the_edge_that_breaks_consistency():
    found = pg.find_path(ROADS, "S", "G", heuristic=lambda node, goal: JUMPY[node])
    assert (found.cost, [step.node for step in found.steps]) == (6, list("SBABG"))
    assert found.steps[2].text == (
        "Take A: its f = g + h = 1 + 5 = 6 is the lowest on the frontier. It finds a cheaper way to the "
        "closed B, which A* must reopen. h is not consistent on the edge A → B: it falls from 5 to 0, but "
        "the edge costs only 1."
    )
    scene = shown(found.__panel__())["scene"]
    [flaw] = scene["flaws"]
    assert (flaw["step"], scene["names"][flaw["tail"]], scene["names"][flaw["head"]]) == (2, "A", "B")


def test_a_search_from_both_ends_goes_on_past_its_first_meeting():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("S", "M", 5), ("M", "G", 5), ("S", "A", 3), ("A", "B", 3), ("B", "G", 3)])
    steps = pg.find_path(graph, "S", "G", "bidirectional").steps
    assert "meet at M, in a path that costs 10" in steps[1].text
    assert "meet at B, in a path that costs 9" in steps[2].text
    assert steps[-1].text.endswith("can cost less than 9, so the search is over.")


def test_the_steps_stay_true_when_the_graph_is_changed():
    graph = nx.path_graph(3)
    found = pg.find_path(graph, 0, 2)
    graph.clear()
    assert (found.cost, found.steps[1].opened) == (2, (2,))


def test_a_named_heuristic_measures_between_positions():
    lattice = nx.grid_2d_graph(6, 6)
    placed = nx.convert_node_labels_to_integers(lattice, label_attribute="pos")
    assert pg.find_path(lattice, (0, 0), (5, 5), heuristic="manhattan").expanded == 11
    found = pg.find_path(placed, 0, 35, heuristic="manhattan")
    assert (found.expanded, shown(found.__panel__())["scene"]["points"][8]) == (11, [1, -2])


@pytest.mark.parametrize(
    "form", [nx.MultiDiGraph, nx.MultiGraph, lambda roads: roads.adj, nx.to_dict_of_dicts]
)
def test_cost_names_an_attribute_or_is_a_function_of_each_parallel_edge(form):
    roads = form(streets())
    found = pg.find_path(roads, "S", "G", cost="length")
    assert (found.path, found.cost) == (list("SAG"), 100)
    assert pg.find_path(roads, "S", "G", cost=lambda u, v, data: data["length"] / 10).cost == 10
    assert pg.find_path(roads, "S", "G", cost=lambda u, v, data: 1).path == list("SG")


def test_a_multigraphs_adjacency_keeps_its_weights_and_words_are_no_cost():
    graph = nx.MultiGraph(
        [("S", "G", {"weight": 7}), ("S", "G", {"weight": 4}), ("G", "H", {"colour": "red"})]
    )
    assert pg.find_path(graph.adj, "S", "H").cost == 5


def test_x_and_y_are_a_position():
    found = pg.find_path(streets(), "S", "G", heuristic="euclidean", cost="length")
    assert [step.h for step in found.steps] == [60, 50, 0]
    assert shown(found.__panel__())["scene"]["points"][1] == [30, -40]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"grid": ROADS | {"X": {"Y": -1}}}, "from 'X' to 'Y' has the weight -1.* not negative"),
        ({"grid": nx.Graph([("S", "G", {"weight": "3"})])}, "has the weight '3'"),
        ({"grid": {"S": {"G": math.nan}}}, "has the weight nan"),
        ({"grid": {"S": [("G", 1)]}}, "needs a dict of its neighbors"),
        ({"start": "s"}, "The start is not in the graph.* Choose from: S, A, B, G"),
        ({"goal": [1]}, r"The goal \[1\] is not in the graph"),
        ({"algorithm": "jps"}, "needs a grid"),
        ({"diagonal": True}, "is for grids"),
        ({"heuristic": "euclidean"}, "for each a `pos`, or an `x` and a `y`"),
        ({"grid": streets()}, "no 'weight', but has 'osmid' and 'length'.* cost='length'"),
        ({"grid": streets().adj}, "no 'weight'"),
        ({"grid": nx.Graph([("S", "G", {"km": "2.5"})])}, "cost='km'"),
        ({"grid": streets(), "cost": "lenght"}, "from 'S' to 'G' has no attribute 'lenght'.*'length'"),
        ({"cost": "length"}, "has no attribute 'length'"),
        ({"grid": streets(), "cost": "name"}, "has the name 'High Street'"),
        ({"grid": streets(), "cost": lambda u, v, data: data["time"]}, "raised KeyError: 'time'"),
        ({"cost": lambda u, v, data: None}, "has the cost None"),
        ({"weight": "length"}, "write cost='length'"),
        ({"cost": 3}, "cost must name an edge attribute"),
        ({"grid": pg.Grid(".."), "cost": "length"}, "is for graphs"),
        ({"heuristic": JUMPY}, r"lambda node, goal: h\[node\]"),
        ({"heuristic": lambda node, goal: {"S": 1}[node]}, "raised KeyError: 'A'"),
    ],
)
def test_bad_graphs_and_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        pg.find_path(**{"grid": ROADS, "start": "S", "goal": "G"} | arguments)


def test_edges_are_lines_arrows_or_bent_apart():
    found = pg.find_path({1: {1: 5, 2: 1, 3: 1}, 2: {1: 1, 3: 2}, 3: {1: 4}}, 1, 3)
    edges = shown(found.__panel__())["scene"]["edges"]
    assert [edge["shape"] for edge in edges] == ["line", "bent", "arrow", "bent"]


def test_of_a_large_graph_only_what_was_reached_is_drawn():
    near, far = (shown(pg.find_path(nx.path_graph(999), 0, end).__panel__())["scene"] for end in (9, 500))
    assert (len(near["points"]), near["total"], far["points"]) == (10, 999, None)


@pytest.mark.parametrize("graph", [nx.ladder_graph(5), nx.balanced_tree(2, 3), nx.empty_graph(4)])
def test_a_layout_keeps_nodes_apart_and_the_start_on_the_left(graph):
    points = layout(len(graph), list(graph.edges), 0, len(graph) - 1)
    assert min(math.dist(*pair) for pair in combinations(points, 2)) > 0.5
    assert points[0, 0] <= points[-1, 0]


def test_graphs_need_no_networkx():
    code = (
        "import sys; sys.modules['networkx'] = None; import playground as pg;"
        "from playground.pathfinding.view.scene import graph_scene_of;"
        "found = pg.find_path({1: {2: 3}}, 1, 2); graph_scene_of(found, found.space)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
