"""A search's tree with its steps: all that is needed to draw it."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

from playground.ai.depth_first import SearchNode
from playground.ai.depth_first_steps import steps_below
from playground.ai.drawing.art import printed
from playground.ai.drawing.growth import Growth, growth_of
from playground.ai.tree import Node, Path, TreeStep
from playground.core.bots import Step
from playground.core.checks import whole_number
from playground.core.display import Displayed
from playground.core.pictures import Picture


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

    def below(self, path: Path) -> "Trace":
        """A subtree that takes one step here, searched again so that it can be stepped by itself."""
        node = self.tree.at(path)
        if not isinstance(node, SearchNode) or node.value is None:
            raise ValueError("Nothing was searched below this node.")
        twin = node.searched_again()
        return Trace(twin, node.value, 1 + twin.below, partial(steps_below, twin))

    def picture(self, step: int | None = None) -> Picture:
        """The tree as it stands at a step, counted from 1 as in the stepper. By default the last."""
        last = len(self.steps)
        number = last if step is None else whole_number(step, "The step", 1, last)
        return Picture(printed(self.growth, number - 1))

    def __panel__(self) -> Any:
        from playground.ui.stepper import stepper_for_tree

        return stepper_for_tree(self)
