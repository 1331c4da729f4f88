"""Every line that has been tried, as a tree of frames in which a shared beginning is held once."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from playground.core.record import StoredLine
from playground.core.timeline import Frame


@dataclass(eq=False, repr=False, slots=True)
class Node:
    frame: Frame
    parent: "Node | None" = None
    depth: int = 0
    """The number of entries that lead here."""
    children: dict[tuple[str, str], "Node"] = field(default_factory=dict)
    line: int = 0
    """The oldest line that passes here."""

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


@dataclass(frozen=True, eq=False)
class Branch:
    """The part of a line that no line before it has."""

    source: int | None
    """The line that it leaves, or None for the trunk."""
    fork: Node
    """The last node that it shares."""
    end: Node

    @property
    def nodes(self) -> list[Node]:
        nodes, node = [], self.end
        while node.parent and node is not self.fork:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    @cached_property
    def recorded(self) -> StoredLine:
        """As a record has it. It is kept, since a served game is recorded at every move."""
        nodes = self.nodes
        return {
            "from": self.source,
            "after": self.fork.depth,
            "entries": [node.frame.recorded_entry for node in nodes],
            "positions": {
                str(node.depth): node.frame.recorded_position for node in nodes if node.frame.dealt
            },
        }


class Lines:
    def __init__(self, first: Frame) -> None:
        self.path = [Node(first)]
        """The present line, from the start to its end."""
        self.ends = [self.path[0]]
        """The last node of each line, the oldest line first."""
        self.present = 0
        self.entries = 0
        """In all lines together."""
        self._branches = [Branch(None, self.path[0], self.path[0])]
        """Each line off the earlier ones. A move changes only one, however many there are."""

    def grow(self, parent: Node, frame: Frame) -> Node:
        """A new node. The caller then calls `set_ends`."""
        node = parent.children[frame.kind, frame.entry] = Node(frame, parent, parent.depth + 1)
        self.entries += 1
        return node

    def enter(self, depth: int, frame: Frame) -> Frame:
        """Go from this depth of the present line into a line that has `frame` next. Returns the one kept."""
        parent = self.path[depth]
        if known := parent.child(frame):
            if known is not self.path[depth + 1]:
                self.follow(known.latest_end().line)
            return known.frame
        node = self.grow(parent, frame)
        if parent is self.ends[self.present]:
            self.ends[self.present] = node
            self._branches[self.present] = replace(self._branches[self.present], end=node)
        else:
            self.present = len(self.ends)
            self.ends.append(node)
            self._branches.append(Branch(parent.line if parent.depth else None, parent, node))
        node.line = self.present
        self.path[depth + 1 :] = [node]
        return frame

    def set_ends(self, ends: list[Node]) -> None:
        """Make these the lines. The caller then calls `follow`."""
        self.ends, self._branches = ends, []
        taken: set[Node] = set()
        for line, end in enumerate(ends):
            node = end
            while node.parent and node not in taken:
                taken.add(node)
                node.line, node = line, node.parent
            self._branches.append(Branch(node.line if node.depth else None, node, end))

    def follow(self, line: int) -> None:
        self.present, self.path = line, self.ends[line].path()

    def delete(self, line: int) -> int:
        """Drop what this line alone has. Returns how many of its entries stay, as part of others."""
        present, node = self.ends[self.present], self.ends.pop(line)
        while node.parent and not node.children:
            del node.parent.children[node.frame.kind, node.frame.entry]
            self.entries -= 1
            node = node.parent
        self.set_ends(self.ends)
        self.follow(self.ends.index(node.latest_end() if line == self.present else present))
        return node.depth

    def branches(self, trunk: int) -> list[Branch]:
        """One for each line, off the first `trunk` entries of the present line or off an earlier branch."""
        branches, shared = list(self._branches), self.path[: trunk + 1]
        for node, following in zip(shared, [*shared[1:], None], strict=True):
            for child in node.children.values():
                if child is not following:
                    branches[child.line] = Branch(None, node, self.ends[child.line])
        if not shared[-1].children:
            branches[self.present] = Branch(None, shared[-1], shared[-1])
        return branches

    def copy(self) -> Self:
        """The frames are shared, since they never change."""
        twin = type(self)(self.path[0].frame)
        twins = {self.path[0]: twin.path[0]}
        for branch in self.branches(0):
            last = twins[branch.fork]
            for node in branch.nodes:
                last = twins[node] = twin.grow(last, node.frame)
        twin.set_ends([twins[end] for end in self.ends])
        twin.follow(self.present)
        return twin
