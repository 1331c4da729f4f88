"""A behaviour tree: selectors and sequences over leaves that succeed or fail."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

Status = Literal["trying", "success", "failure"]


@dataclass(frozen=True, eq=False)
class Leaf:
    """A question or an action, with a sentence for each way that it can end."""

    label: str
    run: Callable[[Any], object]
    success: str
    failure: str = ""


@dataclass(frozen=True, eq=False)
class Composite:
    """A selector tries its children until one succeeds, and a sequence until one fails."""

    label: str
    kind: Literal["selector", "sequence"]
    children: tuple["Behaviour", ...]


Behaviour = Leaf | Composite
Ticks = list[tuple[Behaviour, Status]]


def tick(node: Behaviour, blackboard: Any, trace: Ticks) -> bool:
    if isinstance(node, Leaf):
        succeeded = bool(node.run(blackboard))
    else:
        trace.append((node, "trying"))
        results = (tick(child, blackboard, trace) for child in node.children)
        succeeded = any(results) if node.kind == "selector" else all(results)
    trace.append((node, "success" if succeeded else "failure"))
    return succeeded


@lru_cache(maxsize=256)  # there are few ways through a tree
def moments(
    root: Composite, *trace: tuple[Behaviour, Status]
) -> list[tuple[Behaviour, Status, dict[str, Any]]]:
    """Each branch as it is entered and each leaf as it ends, with a picture of the tree at that moment."""
    found = []
    statuses: dict[Behaviour, Status] = {}
    unlit = {child: picture(child, statuses) for child in root.children}  # shared by many of the pictures
    visited: Behaviour | None = None
    for node, status in trace:
        statuses[node] = status
        if node in unlit:
            visited = node
            if status != "trying":
                unlit[node] = picture(node, statuses)
        if isinstance(node, Leaf) or status == "trying":
            children = [picture(each, statuses, node) if each is visited else unlit[each] for each in unlit]
            found.append((node, status, _drawn(root, statuses, node, children)))
    return found


def picture(
    node: Behaviour, statuses: dict[Behaviour, Status], lit: Behaviour | None = None
) -> dict[str, Any]:
    children = (
        [picture(child, statuses, lit) for child in node.children] if isinstance(node, Composite) else []
    )
    return _drawn(node, statuses, lit, children)


def _drawn(
    node: Behaviour, statuses: dict[Behaviour, Status], lit: Behaviour | None, children: list[Any]
) -> dict[str, Any]:
    return {"label": node.label, "status": statuses.get(node), "lit": node is lit, "children": children}
