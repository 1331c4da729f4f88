"""A* on 256×256 maps, beside networkx and python-pathfinding, on the same queries in one run."""

import math
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from random import Random

import networkx as nx
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as PeerGrid
from pathfinding.finder.a_star import AStarFinder

import playground as pg
from playground.pathfinding.grid import Cell
from playground.pathfinding.grid_moves import manhattan, octile

SIDE, QUERIES, ROUNDS = 256, 20, 3

Finder = Callable[[Cell, Cell], tuple[float, list[Cell]]]
"""Gives the seconds that its search alone took, and the path."""


def scattered(rng: Random) -> pg.Grid:
    """A quarter of the cells are walls."""
    return pg.Grid(tuple("".join(rng.choices(".#", [3, 1], k=SIDE)) for _ in range(SIDE)))


def rooms(rng: Random) -> pg.Grid:
    """Rooms of 15×15, with a door in each wall."""
    marks = [["." if row % 16 and col % 16 else "#" for col in range(SIDE)] for row in range(SIDE)]
    for row, col in product(range(0, SIDE, 16), repeat=2):
        marks[row][col + rng.randrange(1, 16)] = marks[row + rng.randrange(1, 16)][col] = "."
    return pg.Grid(tuple(map("".join, marks)))


def finders(grid: pg.Grid, graph: nx.DiGraph, diagonal: bool) -> dict[str, Finder]:
    """Each has its map ready, off the clock. python-pathfinding clears its marks at each search's start."""
    peer = PeerGrid(matrix=[[int(mark != "#") for mark in line] for line in grid.lines])
    moves = DiagonalMovement.only_when_no_obstacle if diagonal else DiagonalMovement.never

    def timed(search: Callable[[], list[Cell] | None]) -> tuple[float, list[Cell]]:
        started = time.perf_counter()
        path = search()
        return time.perf_counter() - started, path or []

    def ours(start: Cell, goal: Cell) -> tuple[float, list[Cell]]:
        return timed(lambda: pg.find_path(grid, start, goal, diagonal=diagonal).path)

    def networkx(start: Cell, goal: Cell) -> tuple[float, list[Cell]]:
        return timed(lambda: nx.astar_path(graph, start, goal, octile if diagonal else manhattan))

    def pathfinding(start: Cell, goal: Cell, cleared: bool = False) -> tuple[float, list[Cell]]:
        if cleared:
            peer.cleanup()
            peer.dirty = False
        finder, ends = AStarFinder(diagonal_movement=moves), (peer.node(*start[::-1]), peer.node(*goal[::-1]))
        return timed(lambda: [(node.y, node.x) for node in finder.find_path(*ends, peer)[0]])

    return {
        "ours": ours,
        "networkx": networkx,
        "python-pathfinding": pathfinding,
        "... cleared beforehand": partial(pathfinding, cleared=True),
    }


def race(grid: pg.Grid, diagonal: bool, rng: Random) -> dict[str, float]:
    """Each finder's mean seconds a query, in its median round. All must agree on the cost."""
    graph = nx.DiGraph()
    for cell in product(range(SIDE), range(SIDE)):
        if grid.is_open(*cell):
            graph.add_weighted_edges_from((cell, near, cost) for near, cost in grid.neighbors(cell, diagonal))
    cells = sorted(max(nx.weakly_connected_components(graph), key=len))
    queries = [rng.sample(cells, 2) for _ in range(QUERIES)]
    runners = finders(grid, graph, diagonal)
    rounds = {name: [0.0] * ROUNDS for name in runners}
    for number, (start, goal) in product(range(ROUNDS), queries):
        costs = []
        for name, find in runners.items():
            seconds, path = find(start, goal)
            rounds[name][number] += seconds / QUERIES
            costs.append(sum(math.dist(*step) for step in pairwise(path)))
        assert max(costs) - min(costs) < 1e-6, (start, goal, costs)
    return {name: statistics.median(times) for name, times in rounds.items()}


def main() -> None:
    for make, diagonal in product((scattered, rooms), (False, True)):
        rng = Random(1)
        times = race(make(rng), diagonal, rng)
        ours = times.pop("ours")
        peers = (f"{name} {1000 * peer:6.1f} ms ({peer / ours:.1f}×)" for name, peer in times.items())
        print(f"{make.__name__:9} {8 if diagonal else 4}-way  ours {1000 * ours:5.1f} ms", *peers, sep="   ")


if __name__ == "__main__":
    main()
