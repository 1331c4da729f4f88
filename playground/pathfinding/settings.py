"""How to search: the algorithms, and `find_path`'s keyword arguments, checked."""

import inspect
import numbers
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from playground.core.bots import name_of
from playground.core.errors import quoted, unknown
from playground.core.overrides import takes
from playground.pathfinding.best_first import PRIORITY
from playground.pathfinding.grid_moves import HEURISTICS, zero
from playground.pathfinding.space import Heuristic, Neighbors, Node, Space

Search = Callable[[Node, Node, Neighbors], Generator[Node, None, list[Node] | None]]
"""Yields each node that it expands, and returns the path."""

MAX_WEIGHT = 1e9


class Algorithm(NamedTuple):
    title: str
    score: str
    """What it ranks open nodes by: "f", "g", "h", or "" for the order in which they were found."""
    priority: Callable[[float, float, int], float]
    """From g, h and the place in the order of finding. The lowest is taken first."""


ALGORITHMS = {
    "astar": Algorithm("A*", "f", PRIORITY["astar"]),
    "dijkstra": Algorithm("Dijkstra", "g", PRIORITY["dijkstra"]),
    "greedy": Algorithm("Greedy search", "h", PRIORITY["greedy"]),
    "bfs": Algorithm("Breadth-first search", "", PRIORITY["bfs"]),
    "dfs": Algorithm("Depth-first search", "", PRIORITY["dfs"]),
    "bidirectional": Algorithm("Bidirectional search", "g", PRIORITY["dijkstra"]),
    "jps": Algorithm("Jump point search", "f", PRIORITY["astar"]),
}

DEEPENING = {
    "ids": Algorithm("Iterative deepening", "", PRIORITY["dfs"]),
    "idastar": Algorithm("IDA*", "f", PRIORITY["astar"]),
}
"""These keep no frontier, and are drawn only as trees."""
KNOWN = ALGORITHMS | DEEPENING | {"ucs": ALGORITHMS["dijkstra"]._replace(title="Uniform-cost search")}

TIE_BREAKS: dict[str, Callable[[float, int], float]] = {
    "low_h": lambda h, order: h,
    "high_h": lambda h, order: -h,
    "oldest": lambda h, order: order,
    "newest": lambda h, order: -order,
}
"""The lowest wins, and then the node that was found first."""


@dataclass(frozen=True)
class SearchSettings:
    algorithm: str | Search = "astar"
    heuristic: str | Heuristic | None = None
    diagonal: bool = False
    weight: float = 1
    tie_break: str = "low_h"

    def __post_init__(self) -> None:
        if callable(self.algorithm):
            _check_arguments("search", self.algorithm, "start", "goal", "neighbors")
        else:
            _check_name("algorithm", self.algorithm, KNOWN)
        if callable(self.heuristic):
            if takes(self.heuristic, ["node"]) and not takes(self.heuristic, ["node", "goal"]):
                object.__setattr__(self, "heuristic", _of_a_node_alone(self.heuristic))
            _check_arguments("heuristic", self.heuristic, "cell", "goal")
        elif isinstance(self.heuristic, dict):
            raise ValueError("A heuristic is a function. For a dict h, give lambda node, goal: h[node].")
        elif self.heuristic is not None:
            _check_name("heuristic", self.heuristic, HEURISTICS)
        _check_name("tie-break", self.tie_break, TIE_BREAKS)
        if self.diagonal not in (False, True):
            raise ValueError(f"diagonal must be True or False, not {quoted(self.diagonal)}.")
        if isinstance(self.weight, str) and self.weight.isidentifier():  # networkx's habit
            raise ValueError(
                "The weight must be a number, which multiplies the heuristic. "
                f"For an edge attribute, write cost={quoted(self.weight)}."
            )
        if not isinstance(self.weight, numbers.Real) or not 0 <= self.weight <= MAX_WEIGHT:
            raise ValueError(
                f"The weight must be a number from 0 up to a billion, not {quoted(self.weight)}."
            )

    @property
    def title(self) -> str:
        return name_of(self.algorithm) if callable(self.algorithm) else KNOWN[self.algorithm].title

    @property
    def score(self) -> str:
        """What open nodes are ranked by, if that is a number that we know."""
        return "" if callable(self.algorithm) else KNOWN[self.algorithm].score

    @property
    def informed(self) -> bool:
        return self.score in ("f", "h")

    @property
    def h_weight(self) -> float:
        return float(self.weight) if self.informed else 1

    @property
    def h_name(self) -> str:
        return "h" if self.h_weight == 1 else f"{self.h_weight:g} × h"

    @property
    def reopens(self) -> bool:
        """Whether h may be admissible but not consistent, so that A* has to open closed nodes again."""
        return self.score == "f" and self.weight <= 1 and callable(self.heuristic)

    def heuristic_on(self, space: Space) -> Heuristic:
        if not self.informed:
            return zero
        return self.heuristic if callable(self.heuristic) else space.heuristic(self.heuristic)


def _of_a_node_alone(heuristic: Any) -> Heuristic:
    both = partial(_without_the_goal, heuristic)
    vars(both)["__name__"] = name_of(heuristic)
    return both


def _without_the_goal(heuristic: Callable[[Node], float], node: Node, goal: Node) -> float:
    return heuristic(node)


def _check_name(kind: str, name: object, known: dict[str, Any]) -> None:
    if not isinstance(name, str) or name not in known:
        raise unknown(kind, name, known)


def _check_arguments(kind: str, function: Callable[..., Any], *names: str) -> None:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        raise ValueError(f"The {kind} {name_of(function)} must take ({', '.join(names)}).") from None
    except ValueError:
        pass  # a built-in function, with no signature to check
