"""A decision that comes with its tree."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from playground.ai.trace import Trace
from playground.ai.tree import Node, TreeStep
from playground.ai.words import figure
from playground.core.bots import Decision, Step


class SearchDecision(Trace, Decision[Any]):
    tree: Node
    value: float
    nodes: int

    def __init__(
        self, tree: Node, best: Node, nodes: int, tell: Callable[[], Iterable[Step]], why: str
    ) -> None:
        """`why` is the last step's sentence, up to the value."""
        assert best.value is not None
        Decision.__init__(self, best.move)
        Trace.__init__(self, tree, best.value, nodes, tell)
        text = f"It plays “{best.move}”. {why} {figure(best.value)}."
        self._last = TreeStep(text, event="choose", path=(tree.children.index(best),))

    @cached_property
    def steps(self) -> list[Step]:
        return [*self._tell(), self._last]

    def __getstate__(self) -> dict[str, Any]:
        """Unlike a generator, its way to the steps can leave a worker, so they still wait to be asked for."""
        return vars(self)
