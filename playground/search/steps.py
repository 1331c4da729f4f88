"""A search's trace, told as a sentence for each expansion."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from playground.core.words import counted, listed
from playground.search.best_first import Node, Trace
from playground.search.grid import Cell


@dataclass(frozen=True)
class Expansion:
    text: str
    cell: Cell
    g: float
    h: float
    f: float
    opened: tuple[Cell, ...]
    """The cells that it put on the frontier, or found a better way to."""


def tell(trace: Trace, algorithm: str) -> Iterator[Expansion]:
    children: dict[int, list[Node]] = defaultdict(list)
    for node in trace.found[1:]:
        assert node.parent
        children[node.parent.number].append(node)

    frontier = trace.found[:1]
    best = {node.cell: node for node in frontier}

    def front() -> Node | None:
        while frontier and frontier[0] is not best[frontier[0].cell]:
            heapq.heappop(frontier)
        return frontier[0] if frontier else None

    for node in trace.expanded:
        front()
        heapq.heappop(frontier)
        why = _why(node, front(), algorithm)
        opened = children[node.number]
        what = _what(opened, best)
        for child in opened:
            best[child.cell] = child
            heapq.heappush(frontier, child)
        if node is trace.goal:
            what = f"It is the goal: the arrows lead back to the start, at a cost of {_n(node.g)}."
        elif not front():
            what += f" The frontier is empty after {counted(len(trace.expanded), 'cell')}: there is no way."
        yield Expansion(f"{why} {what}", node.cell, node.g, node.h, node.f, tuple(n.cell for n in opened))


def _why(node: Node, rival: Node | None, algorithm: str) -> str:
    """Why this cell, and not the next in line."""
    g, h, f = _n(node.g), _n(node.h), _n(node.f)
    name, value = {
        "astar": ("f", f"f = g + h = {g} + {h} = {f}"),
        "dijkstra": ("g", f"g = {g}"),
        "greedy": ("h", f"h = {h}"),
    }.get(algorithm, ("", ""))
    if not node.parent:
        return f"Start at {node.cell}, with {value}." if value else f"Start at {node.cell}."
    if not rival:
        return f"Take {node.cell}, the only open cell{value and f', with {value}'}."
    if not name:
        return f"Take {node.cell}, the open cell that was found {'first' if algorithm == 'bfs' else 'last'}."
    if node.f != rival.f:
        return f"Take {node.cell}: its {value} is the lowest on the frontier."
    tie = f"Take {node.cell}, with {value}. It ties with {rival.cell} on {name}"
    if node.tie != rival.tie:
        return f"{tie}, and the lower h wins: {h} against {_n(rival.h)}."
    return f"{tie}{' and on h' if algorithm == 'astar' else ''}, and was found first."


def _what(opened: list[Node], known: dict[Cell, Node]) -> str:
    """What expanding it did to the frontier."""
    new = [node.cell for node in opened if node.cell not in known]
    again = [node.cell for node in opened if node.cell in known]
    deeds = [f"opens {listed(new)}"] if new else []
    if again:
        deeds.append(f"becomes the parent of {listed(again)}")
    return f"It {', and '.join(deeds)}." if deeds else "It opens nothing new."


def _n(value: float) -> str:
    return f"{round(value, 2):g}"
