"""Where a search stood after one of its steps. replay.js works out the same for the live pictures."""

from dataclasses import dataclass
from typing import Literal

from playground.search.space import Node
from playground.search.trace import NOBODY, Trace

State = Literal["open", "closed", "current"]


@dataclass(frozen=True)
class Standing:
    trace: Trace
    step: int
    """How many have been taken."""
    ways: dict[Node, int]
    """The number of the way that is shown for each node that has been reached."""
    states: dict[Node, State]
    frontier: list[int]
    """In the order in which they would be taken."""
    path: list[Node]
    """Empty until the last step."""

    def parent_of(self, number: int) -> Node | None:
        """Somebody's own search keeps its parents to itself."""
        parent = self.trace.parents[number]
        return (
            None if parent == NOBODY or callable(self.trace.settings.algorithm) else self.trace.nodes[parent]
        )


def standing_after(trace: Trace, step: int, path: list[Node]) -> Standing:
    known = range(trace.found_in(step - 1).stop if step else 0)
    taken = trace.expanded[:step]
    ways = {trace.nodes[number]: number for number in known}
    # Where two searches meet, a node that one has closed stays closed.
    kept = taken if trace.settings.algorithm == "bidirectional" else taken[-1:]
    ways |= {trace.nodes[number]: number for number in kept}
    done = set(taken)
    states: dict[Node, State] = {
        node: "closed" if number in done else "open" for node, number in ways.items()
    }
    if taken:
        states[trace.nodes[taken[-1]]] = "current"
    gone, order = done | {old for new, old in trace.replaced.items() if new in known}, trace.order
    frontier = sorted((n for n in known if n not in gone), key=lambda n: order(trace.g[n], trace.h[n], n))
    return Standing(trace, step, ways, states, frontier, path)
