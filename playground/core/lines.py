"""Every line that has been tried, as a tree of frames in which a shared beginning is held once."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from playground.core.timeline import Frame


@dataclass(eq=False, repr=False, slots=True)
class Node:
    frame: Frame
    parent: "Node | None" = None
    depth: int = 0
    """The number of entries that lead here."""
    children: dict[tuple[str, str], "Node"] = field(default_factory=dict)

    def child(self, frame: Frame) -> "Node | None":
        """Where the entry of `frame` already leads from here."""
        return self.children.get((frame.kind, frame.entry))

    def path(self) -> list["Node"]:
        """From the start to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def latest_end(self) -> "Node":
        node = self
        while node.children:
            node = next(reversed(node.children.values()))
        return node


class Branch(NamedTuple):
    """The part of a line that no line before it has."""

    source: int | None
    """The line that it leaves, or None for the trunk."""
    fork: Node
    """The last node that it shares."""
    nodes: list[Node]


class Lines:
    def __init__(self, first: Frame) -> None:
        self.path = [Node(first)]
        """The present line, from the start to its end."""
        self.ends = [self.path[0]]
        """The last node of each line, the oldest line first."""
        self.present = 0
        self.entries = 0
        """In all lines together."""

    def grow(self, parent: Node, frame: Frame) -> Node:
        """A new node. The caller sees to `ends`."""
        node = parent.children[frame.kind, frame.entry] = Node(frame, parent, parent.depth + 1)
        self.entries += 1
        return node

    def enter(self, depth: int, frame: Frame) -> Frame:
        """Go from this depth of the present line into a line that has `frame` next. Returns the one kept."""
        parent = self.path[depth]
        if known := parent.child(frame):
            if known is not self.path[depth + 1]:
                self.follow(self.ends.index(known.latest_end()))
            return known.frame
        node = self.grow(parent, frame)
        if parent is self.ends[self.present]:
            self.ends[self.present] = node
        else:
            self.present = len(self.ends)
            self.ends.append(node)
        self.path[depth + 1 :] = [node]
        return frame

    def follow(self, line: int) -> None:
        self.present, self.path = line, self.ends[line].path()

    def delete(self, line: int) -> int:
        """Drop what this line alone has. Returns how many of its entries stay, as part of others."""
        present, node = self.ends[self.present], self.ends.pop(line)
        while node.parent and not node.children:
            del node.parent.children[node.frame.kind, node.frame.entry]
            self.entries -= 1
            node = node.parent
        self.follow(self.ends.index(node.latest_end() if line == self.present else present))
        return node.depth

    def branches(self, trunk: int) -> list[Branch]:
        """One for each line, off the first `trunk` entries of the present line or off an earlier branch."""
        sources: dict[Node, int | None] = dict.fromkeys(self.path[: trunk + 1])
        branches = []
        for line, node in enumerate(self.ends):
            own = []
            while node.parent and node not in sources:
                sources[node] = line
                own.append(node)
                node = node.parent
            branches.append(Branch(sources[node], node, own[::-1]))
        return branches

    def copy(self) -> Self:
        """The frames are shared, since they never change."""
        twin = type(self)(self.path[0].frame)
        twins = {self.path[0]: twin.path[0]}
        for branch in self.branches(0):
            last = twins[branch.fork]
            for node in branch.nodes:
                last = twins[node] = twin.grow(last, node.frame)
        twin.ends = [twins[end] for end in self.ends]
        twin.follow(self.present)
        return twin
