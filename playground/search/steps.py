"""A search's trace, told as a sentence for each expansion."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import overload

from playground.core.words import counted, listed
from playground.search.space import Node, cost_of
from playground.search.trace import NOBODY, Trace, Way
from playground.search.wording import number, score_of, sum_of, tie_won, weighted_h


@dataclass(frozen=True)
class Expansion:
    """For somebody's own search g, h and f are NaN: they cannot be seen from outside."""

    text: str
    cell: Node
    g: float
    h: float
    """Times the weight."""
    f: float
    opened: tuple[Node, ...]
    """The nodes that it put on the frontier, or found a better way to."""


class Steps(Sequence[Expansion]):
    """Like a list, but a step is traced and put into words only when it is read."""

    def __init__(self, length: int, trace_through: Callable[[int], Trace]) -> None:
        self._numbers, self._trace_through = range(length), trace_through

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Expansion: ...
    @overload
    def __getitem__(self, index: slice) -> list[Expansion]: ...
    def __getitem__(self, index: int | slice) -> Expansion | list[Expansion]:
        if isinstance(index, slice):
            return [self[step] for step in self._numbers[index]]
        step = self._numbers[index]
        return tell(self._trace_through(step), step)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Steps | list) and len(self) == len(other) and list(self) == list(other)

    def __add__(self, other: Sequence[Expansion]) -> list[Expansion]:
        return [*self, *other]

    def __radd__(self, other: Sequence[Expansion]) -> list[Expansion]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 1000 else f"<{counted(len(self), 'step')}>"


def tell(trace: Trace, step: int) -> Expansion:
    way, settings = trace.taken(step), trace.settings
    opened = tuple(trace.nodes[child] for child in trace.found_in(step))
    if callable(settings.algorithm):
        return Expansion(_seen_from_outside(trace, step), way.node, way.g, way.h, way.g, opened)
    text = f"{_why(trace, way, trace.rival(step))} {_what(trace, step)}"
    return Expansion(text, way.node, way.g, weighted_h(way, settings), score_of(way, settings), opened)


def changes(trace: Trace, step: int) -> tuple[list[Node], list[Node]]:
    """The nodes that this step reached for the first time, and those that it reached again."""
    children = trace.found_in(step)
    return (
        [trace.nodes[child] for child in children if trace.is_first(child)],
        [trace.nodes[child] for child in children if not trace.is_first(child)],
    )


def is_last(trace: Trace, step: int) -> bool:
    return trace.finished and step == len(trace.expanded) - 1


def _seen_from_outside(trace: Trace, step: int) -> str:
    way, (new, _) = trace.taken(step), changes(trace, step)
    text = f"{trace.settings.title} expands {way.node}{'' if trace.is_first(way.number) else ' again'}."
    if new:
        text += f" It is shown {listed(new)} for the first time."
    if is_last(trace, step) and trace.path:
        text += f" It returns a path that costs {number(cost_of(trace.path, trace.space))}."
    return text


def _why(trace: Trace, way: Way, rival: Way | None) -> str:
    """Why this node, and not the next in line."""
    settings, noun = trace.settings, trace.space.noun
    value = sum_of(way, settings)
    with_value = f", with {value}" if value else ""
    if way.parent == NOBODY:
        return f"Start at {way.node}{with_value}."
    if not rival:
        return f"Take {way.node}, the only open {noun}{with_value}."
    if not value:
        end = "first" if settings.algorithm == "bfs" else "last"
        return f"Take {way.node}, the open {noun} that was found {end}."
    if way.rank != rival.rank:
        return f"Take {way.node}: its {value} is the lowest on the frontier."
    return f"Take {way.node}{with_value}. It ties with {rival.node} on {tie_won(way, rival, settings)}."


def _what(trace: Trace, step: int) -> str:
    if is_last(trace, step) and trace.path:
        cost = number(trace.taken(step).g)
        return f"It is the goal: the arrows lead back to the start, at a cost of {cost}."
    new, again = changes(trace, step)
    deeds = [f"opens {listed(new)}"] if new else []
    deeds += [f"becomes the parent of {listed(again)}"] if again else []
    text = f"It {', and '.join(deeds)}." if deeds else "It opens nothing new."
    if is_last(trace, step):
        text += f" The frontier is empty after {counted(step + 1, trace.space.noun)}: there is no way."
    return text
