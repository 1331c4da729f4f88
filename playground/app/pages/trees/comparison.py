"""What the lab shows. It knows no browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from playground.ai import bots
from playground.ai.engine.typed_tree import EXAMPLE, TypedPosition, tree_game
from playground.ai.explain.trace import Trace
from playground.core.bots import NamedBot, name_of
from playground.core.errors import quoted, unknown
from playground.core.game import Game

SEARCHES = list(bots.SEARCHES)
REMEMBERING = [
    NamedBot("alphabeta", tuple((name, True) for name in names))
    for names in (["table"], ["ordering"], ["table", "ordering"])
]
"""These differ from plain alpha-beta only in a game: in a typed tree no position or move comes twice."""
NOBODY = "none"
EXAMPLES = {
    "Two moves deep": EXAMPLE,
    "The best order": "[[4, 6, 9], [3, 5, 8], [1, 2, 7]]",
    "The worst order": "[[7, 2, 1], [8, 5, 3], [9, 6, 4]]",
    "Three moves deep": "[[[2, 6], [8, 3]], [[1, 4], [9, 7]], [[7, 5], [9, 0]]]",
    "A deep cut": "[5, [[[3, 9], [7, 6]], [[2, 8], [4, 1]]], [6, [8, 2]]]",
    "Chance": "[[(0.5, [3, 9]), (0.5, [8, 6])], [(0.9, [2, 4]), (0.1, [20, 30])]]",
}


class Prepared(NamedTuple):
    """A search that needs no game, and is made when it is chosen."""

    name: str
    run: Callable[[], Trace]


@dataclass(frozen=True)
class TreeSide:
    name: str
    search: Any
    """A bot, or a search that was made elsewhere."""
    trace: Trace


@dataclass(frozen=True)
class TreeComparison:
    game: Game | None
    sides: list[TreeSide]
    quiz: bool
    title: str = "Game tree lab"
    choices: Mapping[str, Any] = field(default_factory=dict)
    """The searches to choose from, by name, if they are not the game searches."""
    opened_by: Mapping[str, str] = field(default_factory=dict)
    """The part of its address that names a puzzle or a graph."""

    @property
    def text(self) -> str | None:
        """The tree as it would be typed. None for a game's position."""
        position = self.game and self.game.position
        return position.text() if isinstance(position, TypedPosition) else None

    @property
    def address(self) -> str | None:
        """What opens it on the served page, if that can be said without code."""
        names = [side.name for side in self.sides]
        if self.opened_by:
            query = dict(self.opened_by)
        elif self.text is not None and set(names) <= set(SEARCHES):
            query = {"page": "trees", "tree": self.text.replace(" ", "")}
        else:
            return None
        query |= {"left": names[0], "right": names[1] if len(names) > 1 else NOBODY}
        return "?" + urlencode(query | ({"quiz": "1"} if self.quiz else {}), safe=",")


def compare(tree: Any, left: Any, right: Any, quiz: bool) -> TreeComparison:
    """Run two searches on one tree.

    `tree` is a game, nested lists or their text. It searches, so it belongs in the background.
    """
    game = tree if isinstance(tree, Game) or isinstance(left, Prepared) else tree_game(tree)
    searches = [left] if right is None or right == NOBODY else [left, right]
    first, *others = (_side(game, search) for search in searches)
    on_paper = game and isinstance(game.position, TypedPosition)
    if quiz and not (on_paper or first.trace.growth.question):
        raise ValueError("The quiz needs a typed tree, whose branches are on show before they are searched.")
    if others and others[0].name == first.name and right != left:  # the choosers go by name
        others = [replace(others[0], name=f"{first.name} (2)")]
    return TreeComparison(game, [first, *others], quiz)


def _side(game: Any, search: Any) -> TreeSide:
    if isinstance(search, Prepared):
        return TreeSide(search.name, search, search.run())
    if isinstance(search, Trace):
        return TreeSide(search.name, search, search)
    if not isinstance(decision := game.decide(search), Trace):
        raise ValueError(
            f"{quoted(name_of(search))} leaves no tree. Give one of {', '.join(SEARCHES)}, or what "
            "pg.trace_search returns."
        )
    return TreeSide(name_of(search), search, decision)


def from_query(query: Mapping[str, str]) -> TreeComparison:
    """An address can name searches, but never settings or code."""
    quiz = query.get("quiz", "0").strip().lower() not in ("0", "false", "no")
    usual = ("alphabeta", NOBODY) if quiz else ("minimax", "alphabeta")
    left, right = query.get("left", usual[0]).strip().lower(), query.get("right", usual[1]).strip().lower()
    for name, known in [(left, SEARCHES), (right, [*SEARCHES, NOBODY])]:
        if name not in known:
            raise unknown("search", name, known)
    tree = query.get("tree", EXAMPLE)
    if "[" not in tree:  # such a link has no chance node, whatever its numbers look like
        tree = tree.replace("(", "[").replace(")", "]")
    return compare(tree, left, right, quiz)
