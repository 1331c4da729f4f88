"""The tree that any search leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from playground.core.bots import Step
from playground.core.position import Move

NodeKind = Literal["max", "min", "chance", "leaf", "random", "pictured"]
MAX: Final = "max"
MIN: Final = "min"
CHANCE: Final = "chance"
LEAF: Final = "leaf"
RANDOM: Final = "random"
"""Only in a drawing: another seat's turn, which expectimax averages over as if it were chance."""
PICTURED: Final = "pictured"
"""Only in a drawing: a puzzle's position, which is shown by its own picture."""

Path = tuple[int, ...]
"""The way from the root to a node: the number of the child to take at each level."""


class Node:
    """A position, or a chance node between a move and its outcomes. A field that does not apply is None."""

    move: Move = None
    """The move that led here. The root and an outcome of chance have none."""
    kind: NodeKind = LEAF
    position: Any = None
    value: float | None = None
    pruned = False
    probability = 1.0
    """Below a chance node."""
    fell = ""
    """For an outcome of chance: what the dice showed, where that is known."""
    sampled = False
    """Whether this chance node's outcomes are samples, and not all that there are."""
    visits: int | None = None
    below = 0
    """How many positions a depth-first search visited under this node."""

    @property
    def children(self) -> Sequence["Node"]:
        return ()

    def at(self, path: Path) -> "Node":
        node = self
        for number in path:
            node = node.children[number]
        return node

    def __repr__(self) -> str:
        move = "" if self.move is None else f" {str(self.move)!r}"
        return f"<pruned{move}>" if self.pruned else f"<{self.kind} node{move}, value {self.value}>"


class NotTried(Node):
    """A move that was cut off."""

    pruned = True

    def __init__(self, move: Move) -> None:
        self.move = move


@dataclass(frozen=True)
class TreeStep(Step):
    """A step of a search, and the node that it is about."""

    event: str = ""
    path: Path = ()
    numbers: dict[str, float] = field(default_factory=dict, repr=False)
    """What is known of that node from here on, such as `value`, `alpha` and `beta`."""
    shows: str = field(default="", repr=False)
    """Its value as it is drawn, such as "≥3"."""
    notes: tuple[str, ...] = field(default=(), repr=False)
    """Its bounds as they are drawn, such as "α=3"."""
    source: int | None = field(default=None, repr=False)
    """The child whose value comes up."""
    best: int | None = field(default=None, repr=False)
    """The child that is preferred so far."""

    @property
    def focus(self) -> Path:
        """The path to the step's node, or to the child whose value comes up."""
        return self.path if self.source is None else (*self.path, self.source)
