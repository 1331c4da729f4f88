"""Searches over states: from a successor function, towards a test, by deepening, and in any game for one."""

import heapq
import pickle
from random import Random

import pytest

import playground as pg
from playground.examples import Gridworld, NoughtsAndCrosses, SlidingPuzzle
from playground.examples.sliding_puzzle import manhattan
from playground.pathfinding import solve as solving
from playground.pathfinding.solve import ALGORITHMS

ROADS = {"S": {"A": 1, "B": 3}, "A": {"B": 1, "G1": 9}, "B": {"G2": 4}}


def puzzle(scramble=8, **rules):
    return SlidingPuzzle(SlidingPuzzle.Rules(scramble=scramble, **rules), seed=1)


def add_or_double(number):
    return [(number + 1, 1), (2 * number, 1)]


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_the_textbooks_puzzle_takes_26_moves(algorithm):
    game = SlidingPuzzle(start={"tiles": [7, 2, 4, 5, 0, 6, 8, 3, 1]})
    found = pg.solve(game, algorithm, heuristic=manhattan)
    for move in found.moves:
        game.play(move)
    assert (found.cost, game.position.tiles) == (26, list(range(9)))
    assert all("<image" in found.picture(step).svg for step in (1, 700, found.expanded))


@pytest.mark.parametrize("algorithm", ["astar", "ucs", "idastar", "bfs", "ids"])
def test_each_finds_the_best_path_of_its_kind_on_random_graphs(algorithm):
    for seed in range(25):
        rng = Random(seed)
        graph = {n: {m: rng.randint(1, 9) for m in rng.sample(range(8), 2)} for n in range(8)}
        found = pg.find_path(lambda node, graph=graph: graph[node].items(), 0, 7, algorithm)
        best = pg.find_path(graph, 0, 7, "bfs" if algorithm in ("bfs", "ids") else "dijkstra")
        assert (
            len(found.path or ()) == len(best.path or ())
            if algorithm in ("bfs", "ids")
            else found.cost == best.cost
        )
        assert all(found.picture(step).svg for step in {1, found.expanded})


def test_a_goal_may_be_a_test_and_a_heuristic_may_leave_the_goal_out():
    assert pg.find_path(ROADS, "S", lambda node: node.startswith("G")).path == ["S", "A", "B", "G2"]
    assert pg.find_path(pg.Grid("...\n.#."), (0, 0), lambda cell: cell[0] == 1 and cell[1]).cost == 3
    for heuristic in (lambda node: node != 100, lambda node, goal: node != goal):
        assert pg.find_path(add_or_double, 1, 100, heuristic=heuristic).cost == 8


def test_deepening_tells_its_bound():
    texts = [step.text for step in pg.find_path(ROADS, "S", "G2", "ids").steps]
    assert texts[:2] == [
        "Start at S. The bound is 0 steps. Beyond the bound: A and B.",
        "Start again at S. The bound is 1 step.",
    ]


def test_it_points_at_a_heuristic_that_overestimates():
    honest, rash = (
        pg.solve(puzzle(), heuristic=lambda position, n=n: n * manhattan(position)) for n in (1, 3)
    )
    assert "overestimates" not in honest.steps[-1].text
    assert "overestimates on this path: at the start, it says 24 where 8 is enough" in rash.steps[-1].text


def test_a_cost_is_for_a_position_and_a_move():
    def tile(position, move):
        return position.tiles[position.slides()[move]]

    game = puzzle(4)
    found, total = pg.solve(game, "ucs", cost=tile), 0
    for move in found.moves:
        total += tile(game.position, move)
        game.play(move)
    assert (found.cost, game.over) == (total, True)


def test_a_game_that_cannot_be_won_has_no_moves():
    game = SlidingPuzzle(start={"tiles": [0, 2, 1, 3]})
    assert [(pg.solve(game, name).moves, pg.solve(game, "bfs").expanded) for name in ("astar", "ids")] == [
        (None, 12)
    ] * 2
    with pytest.raises(ValueError, match="No way wins from here"):
        game.decide()


def test_car_chaos_jam_is_a_puzzle_too():
    game = pg.CarJam(start={"board": ["RB.", "GR.", "BRG"], "reserve": "BG", "cars": "RGB"})
    for move in pg.solve(game, "dfs").moves:
        game.play(move)
    assert game.position.outcome == "won"


def test_a_students_own_generator_runs_as_on_a_grid():
    def cheapest_first(start, goal, neighbors):
        frontier, closed = [(0, [start])], set()
        while frontier:
            cost, path = heapq.heappop(frontier)
            if path[-1] not in closed:
                closed.add(path[-1])
                yield path[-1]
                if path[-1] == goal:
                    return path
                for near, step in neighbors(path[-1]):
                    heapq.heappush(frontier, (cost + step, [*path, near]))

    found = pg.solve(puzzle(5), cheapest_first)
    assert (len(found.moves), "<image" in found.picture(9).svg) == (5, True)
    assert pg.find_path(add_or_double, 1, 10, cheapest_first).cost == 4


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_is_a_bot_that_gets_there(algorithm):
    game, bot = puzzle(5, size=2), pg.bot(algorithm, heuristic=manhattan)
    assert pg.simulate(game.rules, 3, bot, workers=1).table.won.all()
    assert pickle.loads(pickle.dumps(game.decide(bot))).picture().svg
    while not game.over and len(game.history) < 12:
        game.play(game.decide(bot).move)
    assert game.over


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        (lambda: pg.solve(NoughtsAndCrosses()), "has 2 seats"),
        (lambda: pg.solve(Gridworld()), "through chance.* value_iteration"),
        (lambda: pg.solve(puzzle(), heuristic=lambda position: 1 / 0), "ZeroDivisionError.* at line"),
        (lambda: pg.solve(puzzle(), heuristic="manhattan"), "function of a position"),
        (lambda: pg.solve(puzzle(60, size=5), "bfs"), "more than 1,000 states, which is the limit"),
        (lambda: pg.find_path(lambda n: [n + 1], 0, 5), "a pair of a node and a cost"),
        (lambda: pg.find_path(lambda n: [(n + 1, -1)], 0, 5), "cannot be negative"),
        (lambda: pg.find_path(add_or_double, [1], 5), "Use a tuple"),
        (lambda: pg.find_path(add_or_double, 1, 5, "jps"), "needs a grid or a graph"),
    ],
)
def test_a_refusal_names_its_cause(search, cause, monkeypatch):
    monkeypatch.setattr(solving, "MOST_STATES", 1_000)
    with pytest.raises(ValueError, match=cause):
        search()


def test_a_very_deep_line_is_drawn_from_part_way_down():
    found = pg.find_path(lambda n: [(n + 1, 1)], 0, 3000, "dfs")
    assert (">3000<" in found.picture().svg, ">5<" in found.picture().svg) == (True, False)


def test_the_quiz_asks_for_the_next_node():
    growth = pg.find_path(ROADS, "S", lambda node: node == "G2", "ucs").tree.growth
    right, wrong = growth.mark(0, (0,)), growth.mark(0, (1,))
    assert (right.right, right.step, wrong.right) == (True, 1, False)
    assert wrong.text == "Not so: B has g = 3, and another has less."
