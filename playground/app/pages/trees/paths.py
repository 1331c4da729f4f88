"""Two path searches side by side, on a puzzle or a graph. They are drawn as trees, in the tree lab's page."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from playground.app.pages.trees.comparison import NOBODY, Prepared, TreeComparison, compare
from playground.core.bots import name_of
from playground.core.checks import fields
from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.history.timeline import parse_changes, parse_seed
from playground.pathfinding.find_path import tree_of
from playground.pathfinding.solve import ALGORITHMS, solve

TITLE = "Pathfinding lab"
INFORMED = ("astar", "idastar", "greedy")

TOWNS = {
    "Ashby": (0, 4), "Brook": (2, 7), "Cliff": (3, 4), "Dale": (2, 1), "Elm": (6, 8),
    "Ford": (7, 4), "Glen": (6, 0), "Heath": (10, 7), "Inch": (10, 1), "Juniper": (13, 4),
}  # fmt: skip
ROADS = {
    "Ashby": {"Brook": 4, "Cliff": 3, "Dale": 4},
    "Brook": {"Elm": 5, "Cliff": 4},
    "Cliff": {"Ford": 7},
    "Dale": {"Glen": 5},
    "Elm": {"Heath": 5, "Ford": 5},
    "Ford": {"Juniper": 11},
    "Glen": {"Inch": 5},
    "Heath": {"Juniper": 5},
    "Inch": {"Juniper": 6},
}
"""The road that heads straight for Juniper is not the shortest."""


def straight_line(town: str, goal: str) -> float:
    return math.floor(math.dist(TOWNS[town], TOWNS[goal]))


def compare_paths(
    space: Any, start: Any, goal: Any, left: Any, right: Any, quiz: bool = False
) -> TreeComparison:
    """`left` and `right` are the keyword arguments of `solve` for a game, and otherwise of `find_path`."""
    allowed = [
        "algorithm",
        "heuristic",
        "cost",
        *([] if isinstance(space, Game) else ["weight", "tie_break"]),
    ]
    one = fields({} if left is None else left, "left", (), allowed)
    other = fields({"algorithm": "ucs"} if right is None else right, "right", (), allowed)
    if "cost" in one | other:  # two searches of one space
        one, other = ({"cost": (other | one)["cost"]} | each for each in (one, other))
    sides = [_prepared(space, start, goal, each) for each in (one, other)]
    choices = [
        _prepared(space, start, goal, each | {"algorithm": name})
        for name in ALGORITHMS
        for each in (one, other)
    ]
    comparison = compare(None, sides[0], sides[1], quiz)
    return replace(comparison, title=TITLE, choices={each.name: each for each in choices})


def _prepared(space: Any, start: Any, goal: Any, arguments: Mapping[str, Any]) -> Prepared:
    algorithm, heuristic = arguments.get("algorithm", "astar"), arguments.get("heuristic")
    guided = heuristic is not None and algorithm in INFORMED
    name = f"{name_of(algorithm)}, {name_of(heuristic)}" if guided else name_of(algorithm)
    if isinstance(space, Game):
        return Prepared(name, lambda: solve(space, **arguments).tree)
    return Prepared(name, partial(tree_of, space, start, goal, **arguments))


def from_query(query: Mapping[str, str], games: Mapping[str, type[Game]]) -> TreeComparison:
    """`space` is "roads", or the key of a game, whose own bots then search. An address names no code."""
    space, quiz = query["space"], query.get("quiz") == "1"
    kept = {"page": "pathfinding", "space": space}
    if space == "roads":
        both_ways: dict[str, dict[str, int]] = {town: dict(ROADS.get(town, {})) for town in TOWNS}
        for town, roads in ROADS.items():
            for other, length in roads.items():
                both_ways[other][town] = length
        search = partial(tree_of, both_ways, "Ashby", "Juniper", heuristic=straight_line)
        searches: dict[str, Any] = {
            name: Prepared(name, partial(search, algorithm=name)) for name in ALGORITHMS
        }
        game = None
    elif space in games and "bfs" in games[space].bots:
        kind, kept["seed"] = games[space], query.get("seed", "1")
        game = kind(kind.Rules(**parse_changes(query.get("rules", ""), kind.Rules)), parse_seed(kept["seed"]))
        kept |= {"rules": query["rules"]} if "rules" in query else {}
        searches = {name: name for name in game.bots if name.partition("-")[0] in ALGORITHMS}
    else:
        raise unknown("space", space, ["roads", *(key for key, kind in games.items() if "bfs" in kind.bots)])
    left, right = query.get("left", "astar"), query.get("right", "bfs" if game else "greedy")
    known = searches | {NOBODY: NOBODY}
    for name in (left, right):
        if name not in known or left == NOBODY:
            raise unknown("search", name, searches)
    comparison = compare(game, known[left], known[right], False)
    return replace(comparison, quiz=quiz, title=TITLE, choices=searches, opened_by=kept)
