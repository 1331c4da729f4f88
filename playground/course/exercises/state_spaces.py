"""The exercises of "Searching a state space"."""

from collections.abc import Iterator
from itertools import pairwise, product
from random import Random
from typing import Any

from playground.core.errors import quoted
from playground.course import Wrong, exercise
from playground.course.exercises.game_trees import number
from playground.course.pictures import plain
from playground.examples.sliding_puzzle import SlidingPuzzle, manhattan, misplaced
from playground.pathfinding.find_path import find_path
from playground.pathfinding.solve import solve

Roads = dict[str, list[str]]


@exercise(
    "The two jugs",
    cases=lambda rng: sorted(product(range(6), range(4)), key=sum),
    draw=lambda case: plain(f"{case[0]} litres in the large jug, and {case[1]} in the small one"),
    hint="There are six things to do. Pouring stops when one jug is empty or the other is full.",
)
def jugs(answer: Any, case: tuple[int, int]) -> None:
    large, small = case
    down, up = min(large, 3 - small), min(small, 5 - large)
    expected = {
        (5, small),
        (large, 3),
        (0, small),
        (large, 0),
        (large - down, small + down),
        (large + up, small - up),
    }
    steps = list(answer(case))
    if not all(isinstance(step, tuple) and len(step) == 2 and isinstance(step[0], tuple) for step in steps):
        raise Wrong(f"Each successor is a pair such as `((5, 0), 1)`, but it gives `{quoted(steps)}`.")
    reached = {state for state, _ in steps}
    if extra := reached - expected - {case}:
        raise Wrong(f"No single step leads to {min(extra)}.")
    if missing := expected - reached - {case}:
        raise Wrong(f"It leaves out {min(missing)}.")
    if any(cost != 1 for _, cost in steps):
        raise Wrong("Each step costs 1.")


def puzzles(rng: Random) -> Iterator[Any]:
    yield SlidingPuzzle(start={"tiles": list(range(9))}).position
    for scramble in (1, 2, 3, 4, 6, 8, 10, 14, 18):
        yield from (
            SlidingPuzzle(SlidingPuzzle.Rules(scramble=scramble), rng.randrange(999)).position
            for _ in range(3)
        )


@exercise(
    "A heuristic for the tiles",
    cases=puzzles,
    draw=lambda position: position.picture(),
    hint="Add up how many rows and columns each tile is from its home. The gap is no tile.",
)
def moves_left(answer: Any, position: Any) -> None:
    guess, truth = number(answer(position.copy())), solve(position, heuristic=manhattan).cost
    if guess > truth:
        raise Wrong(f"It guesses {guess:g}, but {truth:g} is enough. A* must not be put off the best way.")
    if guess < manhattan(position):
        than = (
            "Counting misplaced tiles says as much"
            if guess <= misplaced(position)
            else "It can safely say more"
        )
        raise Wrong(
            f"It guesses only {guess:g}. {than}: the tiles need at least {manhattan(position)} moves."
        )


def maps(rng: Random) -> Iterator[Roads]:
    yield from ({"S": ["G"], "G": []}, {"S": ["A", "G"], "A": ["G"], "G": []})
    yield {"S": ["A", "B"], "A": ["S", "B"], "B": ["S", "C"], "C": ["G"], "G": []}
    for size in (4, 5, 6, 7, 8):
        towns = ["S", *"ABCDEF"[: size - 2], "G"]
        for _ in range(6):
            roads = {town: rng.sample(towns[:-1], 2) for town in towns}
            for town, following in pairwise(towns):
                roads[town].append(following)
            yield roads


@exercise(
    "Iterative deepening",
    cases=maps,
    draw=lambda roads: plain("\n".join(f"{town} → {', '.join(near)}" for town, near in roads.items())),
    hint="Search depth first with at most 0 steps, then with at most 1, and so on until that finds a path.",
)
def deepening(answer: Any, roads: Roads) -> None:
    def successors(town: str) -> list[tuple[str, int]]:
        return [(near, 1) for near in roads[town]]

    path = answer("S", lambda town: town == "G", successors)
    if not (isinstance(path, list) and path[:1] == ["S"] and path[-1] == "G"):
        raise Wrong(f"It should return a list from S to G, not `{quoted(path)}`.")
    for town, following in pairwise(path):
        if following not in roads[town]:
            raise Wrong(f"Its path goes from {town} to {following}, which is no step.")
    if len(path) - 1 > (fewest := find_path(successors, "S", "G", "bfs").cost):
        raise Wrong(f"Its path, {' '.join(path)}, has {len(path) - 1} steps, but {fewest:g} will do.")
