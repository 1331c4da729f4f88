"""The game tree lab's page."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from panel.viewable import Child

from playground.ai.explain.trace import Trace
from playground.app.pages.trees import paths
from playground.app.pages.trees.comparison import (
    EXAMPLES,
    NOBODY,
    REMEMBERING,
    SEARCHES,
    TreeComparison,
    compare,
    from_query,
)
from playground.core.errors import unknown
from playground.drawing.pictures import Picture
from playground.drawing.svg import together
from playground.runtime import background
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Later, Page
from playground.ui.part import Part
from playground.ui.stepper.stepper import DECISION, Stepper, tree_story

# The game tree lab on screen.


class TreeLab(Part):
    left: Any = Child()
    right: Any = Child()
    _comparison: TreeComparison

    _esm = script(__file__, "lab.js")
    _stylesheets = styles(
        __file__,
        "../../../ui/frame.css",
        "../../../ui/toolbar/menu.css",
        "../../../ui/toolbar/sharing.css",
        "lab.css",
    )

    def __init__(self, comparison: TreeComparison, links: dict[str, str] | None = None) -> None:
        """Show two searches side by side. `links` leads to the app's other pages. A notebook has none."""
        steppers = {side: Stepper(sizing_mode="stretch_both") for side in ("left", "right")}
        super().__init__(
            self._draw_state, sizing_mode="stretch_both" if links else "stretch_width", **steppers
        )
        self._other_pages = links
        self._asked = 0
        self._given = {side.name: side.search for side in comparison.sides}
        if not comparison.choices and comparison.text is None:
            self._given |= {str(search): search for search in REMEMBERING}
        self._searches = {**(comparison.choices or {name: name for name in SEARCHES}), **self._given}
        self._show(comparison)

    def needs_python(self) -> bool:
        return True

    def picture(self) -> Picture:
        steppers = (self.left, self.right)[: len(self._comparison.sides)]
        title = " and ".join(side.name for side in self._comparison.sides)
        return together([stepper.picture() for stepper in steppers], title)

    def do_search(self, text: str | None, left: str, right: str) -> None:
        known = self._searches | {NOBODY: NOBODY}
        for name in (left, right):
            if name not in known:
                raise unknown("search", name, known)
        now, searches = self._comparison, [known[left], known[right]]
        tree = now.game if now.text is None or text is None else str(text)
        self._asked += 1
        background.start(compare, tree, *searches, now.quiz, then=partial(self._searched, self._asked))

    def do_quiz(self, on: bool) -> None:
        """A side's Quiz button was pressed. The address follows, and so does the next tree."""
        self._comparison = replace(self._comparison, quiz=bool(on))
        self._draw_state("")

    def _searched(self, asked: int, done: Future[TreeComparison]) -> None:
        if asked == self._asked:
            with self.reporting():
                found = done.result()
                self._show(replace(self._comparison, game=found.game, sides=found.sides))

    def _show(self, comparison: TreeComparison) -> None:
        self._comparison = comparison
        for stepper, side in zip((self.left, self.right), comparison.sides, strict=False):
            stepper.tell(DECISION, partial(tree_story, side.name, side.trace, quiz=comparison.quiz))
        self._draw_state("")

    def _draw_state(self, error: str) -> None:
        comparison = self._comparison
        # A search that was made elsewhere cannot follow to another tree.
        fixed = any(isinstance(search, Trace) for search in self._given.values())
        self.draw(
            {
                "asked": self._asked,
                "title": comparison.title,
                "text": None if fixed else comparison.text,
                "examples": EXAMPLES,
                "searches": list(self._searches),
                "sides": [side.name for side in comparison.sides],
                "address": comparison.address,
                "quiz": comparison.quiz,
                "links": self._other_pages,
                "error": error,
            }
        )


# The game tree lab as a page.


def open_page(arrival: Arrival) -> Later[TreeComparison]:
    return Later(lambda: from_query(arrival.query), lambda comparison: TreeLab(comparison, arrival.links))


def open_paths(arrival: Arrival) -> Later[TreeComparison]:
    """The pathfinding lab, on a puzzle or a graph."""
    work = partial(paths.from_query, arrival.query, arrival.games)
    return Later(work, lambda comparison: TreeLab(comparison, arrival.links))


PAGE = Page("Game tree lab", open_page)
