"""A search's trace, told as a sentence for each expansion."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from playground.core.words import counted, listed
from playground.search.grid import Cell
from playground.search.own import OwnTrace
from playground.search.trace import Node

if TYPE_CHECKING:
    from playground.search.path import Found, Settings


@dataclass(frozen=True)
class Expansion:
    """For somebody's own search g, h and f are NaN: they cannot be seen from outside."""

    text: str
    cell: Cell
    g: float
    h: float
    f: float
    opened: tuple[Cell, ...]
    """The cells that it put on the frontier, or found a better way to."""


def tell(found: "Found", step: int) -> Expansion:
    trace, settings = found._trace, found._settings
    node = trace.taken(step)
    new, again = changes(found, step)
    last = step == found.expanded - 1
    if isinstance(trace, OwnTrace):
        text = f"{settings.title} expands {node.cell}{'' if trace.is_first(node) else ' again'}."
        text += f" It is shown {listed(new)} for the first time." if new else ""
        text += f" It returns a path that costs {number(found.cost)}." if last and found.path else ""
        return Expansion(text, node.cell, node.g, node.h, node.g, tuple(new))

    rival = trace.rivals[step]
    deeds = [f"opens {listed(new)}"] if new else []
    deeds += [f"becomes the parent of {listed(again)}"] if again else []
    what = f"It {', and '.join(deeds)}." if deeds else "It opens nothing new."
    if last and trace.path:
        what = f"It is the goal: the arrows lead back to the start, at a cost of {number(node.g)}."
    elif last and rival is None and not deeds and not trace.cut_short:
        what += f" The frontier is empty after {counted(found.expanded, 'cell')}: there is no way."
    why = _why(node, None if rival is None else trace.node(rival), settings)
    opened = tuple(child.cell for child in trace.found_in(step))
    return Expansion(f"{why} {what}", node.cell, node.g, node.h, score_of(node, settings), opened)


def changes(found: "Found", step: int) -> tuple[list[Cell], list[Cell]]:
    """The cells that this step reached for the first time, and those that it reached again."""
    trace = found._trace
    children = trace.found_in(step)
    return (
        [child.cell for child in children if trace.is_first(child)],
        [child.cell for child in children if not trace.is_first(child)],
    )


def score_of(node: Node, settings: "Settings") -> float:
    order = node.number if settings.algorithm == "bfs" else -node.number
    return round({"f": node.g + node.h, "g": node.g, "h": node.h}.get(settings.score, order), 9)


def sum_of(node: Node, settings: "Settings") -> str:
    """Its score in words, such as 'f = g + h = 1 + 2 = 3'."""
    working = f"g + h = {number(node.g)} + {number(node.h)} = " if settings.score == "f" else ""
    return settings.score and f"{settings.score} = {working}{number(score_of(node, settings))}"


def _why(node: Node, rival: Node | None, settings: "Settings") -> str:
    """Why this cell, and not the next in line."""
    value = sum_of(node, settings)
    if node.parent < 0:
        return f"Start at {node.cell}, with {value}." if value else f"Start at {node.cell}."
    if not rival:
        return f"Take {node.cell}, the only open cell{value and f', with {value}'}."
    if not value:
        end = "first" if settings.algorithm == "bfs" else "last"
        return f"Take {node.cell}, the open cell that was found {end}."
    if node.rank != rival.rank:
        return f"Take {node.cell}: its {value} is the lowest on the frontier."
    return f"Take {node.cell}, with {value}. It ties with {rival.cell} on {tie_won(node, rival, settings)}."


def tie_won(node: Node, rival: Node, settings: "Settings") -> str:
    """What they tie on, and why the node goes first."""
    if not settings.tie_break.endswith("_h"):
        return f"{settings.score}, and was found {'first' if settings.tie_break == 'oldest' else 'last'}"
    if node.tie == rival.tie:
        return f"{'f and on h' if settings.score == 'f' else settings.score}, and was found first"
    which = "lower" if settings.tie_break == "low_h" else "higher"
    return f"{settings.score}, and the {which} h wins: {number(node.h)} against {number(rival.h)}"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
