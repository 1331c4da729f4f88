"""The game tree lab in a notebook. Panel is imported only when one is opened."""

from typing import TYPE_CHECKING, Any

from playground.ai.typed_tree import EXAMPLE
from playground.pages.trees.comparison import compare

if TYPE_CHECKING:
    from playground.pages.trees.view import TreeLab


def tree_lab(tree: Any = EXAMPLE, left: Any = None, right: Any = None, *, quiz: bool = False) -> "TreeLab":
    """Searches side by side, on nested lists, their text, or a game's position.

    `left` and `right` are each a search's name, a `pg.bot(...)`, or what `pg.trace_search` returns. With
    neither, they are minimax and alpha-beta; for a `quiz`, alpha-beta stands alone.
    """
    from playground.pages.trees.view import TreeLab

    if left is None:
        left, right = ("alphabeta", right) if quiz else ("minimax", right or "alphabeta")
    return TreeLab(compare(tree, left, right, quiz))
