"""A search's tree with its steps: all that is needed to draw it."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from playground.ai.engine.depth_first import SearchNode
from playground.ai.engine.tree import Node, Path, TreeStep
from playground.ai.explain.growth import Growth, growth_of
from playground.ai.explain.picture import printed
from playground.ai.explain.steps import figure, steps_below
from playground.core.bots import Decision, Step
from playground.core.checks import whole_number
from playground.core.display import Displayed
from playground.core.words import counted
from playground.drawing.pictures import Picture


class Trace(Displayed):
    name = "The search"

    def __init__(self, tree: Node, value: float, nodes: int, tell: Callable[[], Iterable[Step]]) -> None:
        self.tree, self.value, self.nodes = tree, value, nodes
        self._tell = tell

    @cached_property
    def steps(self) -> list[Step]:
        return list(self._tell())

    @cached_property
    def growth(self) -> Growth:
        return growth_of(self.tree, [step for step in self.steps if isinstance(step, TreeStep)])

    @property
    def headline(self) -> str:
        return f"{counted(self.nodes, 'position')}, value {figure(self.value)}"

    def below(self, path: Path) -> "Trace":
        """A subtree that takes one step here, searched again so that it can be stepped by itself."""
        node = self.tree.at(path)
        if not isinstance(node, SearchNode) or node.value is None:
            raise ValueError("Nothing was searched below this node.")
        twin = node.searched_again()
        return Trace(twin, node.value, 1 + twin.below, partial(steps_below, twin))

    def picture(self, step: int | None = None) -> Picture:
        """The tree as it stands at a step, counted from 1 as in the stepper. By default the last."""
        last = len(self.growth.steps)
        number = last if step is None else whole_number(step, "The step", 1, last)
        return Picture(printed(self.growth, number - 1))

    def __panel__(self) -> Any:
        from playground.ui.stepper.stepper import stepper_for_tree

        return stepper_for_tree(self)


# A decision that comes with its tree.


class SearchDecision(Trace, Decision[Any]):
    tree: Node
    value: float
    nodes: int

    def __init__(
        self, tree: Node, best: Node, value: float, nodes: int, tell: Callable[[], Iterable[Step]], why: str
    ) -> None:
        """Decide on the move of `best`. `why` ends the last step."""
        Decision.__init__(self, best.move)
        Trace.__init__(self, tree, value, nodes, tell)
        number = next(number for number, child in enumerate(tree.children) if child.move is best.move)
        self._last = TreeStep(f"It plays “{best.move}”. {why}", event="choose", path=(number,))

    @cached_property
    def steps(self) -> list[Step]:
        return [*self._tell(), self._last]

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the steps untold. Unlike a generator, the way to them can leave a worker."""
        return vars(self)
