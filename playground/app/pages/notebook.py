"""The three labs in a notebook. Each imports its view, and so Panel, only when it is opened."""

from collections.abc import Mapping
from types import FunctionType
from typing import TYPE_CHECKING, Any

from playground.ai.engine.typed_tree import EXAMPLE
from playground.app.pages.pathfinding.editor import experiment_from
from playground.app.pages.trees.comparison import compare
from playground.app.pages.trees.paths import compare_paths
from playground.core.game import Game
from playground.games.carjam.game import CarJam

if TYPE_CHECKING:
    from playground.app.pages.balance.page import BalanceLab
    from playground.app.pages.trees.page import TreeLab


def balance_lab(rules: Any, bots: Any = ()) -> "BalanceLab":
    """The lab as a Panel object, with these rules as B, and your own bots among the choices."""
    from playground.app.pages.balance.page import in_a_notebook

    return in_a_notebook(rules, bots)


def pathfinding_lab(
    grid: Any = None,
    start: Any = None,
    goal: Any = None,
    *,
    left: Mapping[str, Any] | None = None,
    right: Mapping[str, Any] | None = None,
    step: int | None = None,
) -> Any:
    """Two searches side by side, on a grid that you can draw in.

    `grid` may also be a game of Car Chaos Jam, a file, or a link from the lab. `left` and `right` are
    `find_path`'s keyword arguments, such as `{"algorithm": "bfs"}` or `{"heuristic": my_guess}`.
    `step` is the one to open at, from 1. The lab's `grid`, `start` and `goal` are always those on screen.

    On a graph, a successor function or another game for one, the searches are drawn as trees.
    """
    if _is_drawn_as_trees(grid):
        from playground.app.pages.trees.page import TreeLab

        return TreeLab(compare_paths(grid, start, goal, left, right))
    from playground.app.pages.pathfinding.page import PathLab

    experiment = experiment_from(grid, start, goal, left, right)
    return PathLab(experiment if step is None else experiment.at(step))


def _is_drawn_as_trees(space: object) -> bool:
    is_puzzle = isinstance(space, Game) and not isinstance(space, CarJam)
    return is_puzzle or isinstance(space, Mapping | FunctionType) or hasattr(space, "adjacency")


def tree_lab(tree: Any = EXAMPLE, left: Any = None, right: Any = None, *, quiz: bool = False) -> "TreeLab":
    """Searches side by side, on nested lists, their text, or a game's position.

    `left` and `right` are each a search's name, a `pg.bot(...)`, or what `pg.trace_search` returns. With
    neither, they are minimax and alpha-beta; for a `quiz`, alpha-beta stands alone.
    """
    from playground.app.pages.trees.page import TreeLab

    if left is None:
        left, right = ("alphabeta", right) if quiz else ("minimax", right or "alphabeta")
    return TreeLab(compare(tree, left, right, quiz))
