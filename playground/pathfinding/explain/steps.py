"""A path search's steps, in words."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, overload

from playground.core.words import counted, listed
from playground.pathfinding.iterative_deepening import ROUNDING
from playground.pathfinding.settings import SearchSettings
from playground.pathfinding.space import Node, cost_of
from playground.pathfinding.trace import NOBODY, PathTrace, Way

S = TypeVar("S")

# A search's numbers in words.


def number(value: float, decimals: int = 2) -> str:
    if value == math.inf:
        return "∞"
    if 0 < value < 1e15 and value == int(value):  # as most are, on a grid
        return str(int(value))
    if 0 < abs(value) < 0.1 or abs(value) >= 1e15:
        return f"{value:.{decimals}g}"
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def decimals_between(one: float, other: float) -> int:
    """How many decimals it takes to tell two numbers apart."""
    return next((count for count in range(2, 13) if number(one, count) != number(other, count)), 2)


def weighted_h(way: Way, settings: SearchSettings) -> float:
    return settings.h_weight * way.h if settings.h_weight else 0


def score_of(way: Way, settings: SearchSettings) -> float:
    order = way.number if settings.algorithm == "bfs" else -way.number
    h = weighted_h(way, settings)
    score = {"f": way.g + h, "g": way.g, "h": h}.get(settings.score, order)
    return round(score, 9) if abs(score) > 0.1 else score


def sum_of(way: Way, settings: SearchSettings, decimals: int = 2) -> str:
    """A way's score in words, such as 'f = g + h = 1 + 2 = 3'."""
    g, h, score = (number(value, decimals) for value in (way.g, way.h, score_of(way, settings)))
    h = settings.h_name.replace("h", h)
    if settings.score == "f":
        return f"f = g + {settings.h_name} = {g} + {h} = {score}"
    if settings.h_weight != 1:
        return f"{settings.h_name} = {h} = {score}"
    return settings.score and f"{settings.score} = {score}"


def tie_won(way: Way, rival: Way, settings: SearchSettings) -> str:
    """What they tie on, and why the first goes first."""
    if not settings.tie_break.endswith("_h"):
        return f"{settings.score}, and was found {'first' if settings.tie_break == 'oldest' else 'last'}"
    if way.tie == rival.tie:
        return f"{'f and on h' if settings.score == 'f' else settings.score}, and was found first"
    which, decimals = "lower" if settings.tie_break == "low_h" else "higher", decimals_between(way.h, rival.h)
    both = f"{number(way.h, decimals)} against {number(rival.h, decimals)}"
    return f"{settings.score}, and the {which} h wins: {both}"


# A search's trace, told as a sentence for each expansion.


@dataclass(frozen=True)
class Expansion:
    """One step of a search.

    For somebody's own search g, h and f are NaN: they cannot be seen from outside.
    """

    text: str
    cell: Node
    g: float
    h: float
    """Times the weight."""
    f: float
    opened: tuple[Node, ...]
    """The nodes that it put on the frontier, or found a better way to."""

    @property
    def node(self) -> Node:
        return self.cell


class LazySteps(Sequence[S]):
    """The steps of a long search, each put into words only when it is read."""

    def __init__(self, length: int, told: Callable[[int], S]) -> None:
        self._numbers, self._told = range(length), lru_cache(maxsize=8)(told)

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> S: ...
    @overload
    def __getitem__(self, index: slice) -> list[S]: ...
    def __getitem__(self, index: int | slice) -> S | list[S]:
        if isinstance(index, slice):
            return [self[step] for step in self._numbers[index]]
        return self._told(self._numbers[index])

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'step')}>"


def tell(trace: PathTrace, step: int) -> Expansion:
    way, settings = trace.taken(step), trace.settings
    opened = tuple(trace.nodes[child] for child in trace.found_in(step))
    text = sentence(trace, step)
    if callable(settings.algorithm):
        return Expansion(text, way.node, way.g, way.h, way.g, opened)
    g, h, f = map(_whole_if_it_is, (way.g, weighted_h(way, settings), score_of(way, settings)))
    return Expansion(text, way.node, g, h, f, opened)


def sentence(trace: PathTrace, step: int) -> str:
    if callable(trace.settings.algorithm):
        return _seen_from_outside(trace, step)
    if trace.settings.algorithm == "bidirectional":
        return _from_both_ends(trace, step)
    if trace.bounds:
        text = _within_a_bound(trace, step)
    else:
        text = f"{_why(trace, trace.taken(step), trace.rival(step))} {_what(trace, step)}"
    return text + (_about_overestimates(trace) if is_last(trace, step) else "")


def is_within(trace: PathTrace, way: int, step: int) -> bool:
    """Whether a way lies within iterative deepening's bound at a step."""
    score = trace.g[way] + weighted_h(trace.way(way), trace.settings)
    return (score if trace.settings.informed else len(trace.path_to(way)) - 1) <= trace.bounds[
        step
    ] + ROUNDING


def _within_a_bound(trace: PathTrace, step: int) -> str:
    way, settings, bound = trace.taken(step), trace.settings, number(trace.bounds[step])
    limit = f"f ≤ {bound}" if settings.informed else counted(int(trace.bounds[step]), "step")
    value = f", with {sum_of(way, settings)}" if settings.informed else ""
    if way.parent == NOBODY:
        text = f"{'Start again' if step else 'Start'} at {way.node}{value}. The bound is {limit}."
    else:
        text = f"Within the bound of {limit}, go on to {way.node}{value}."
    if is_last(trace, step) and trace.path:
        return f"{text} It is the goal, at a cost of {number(way.g)}."
    children = [child for child in trace.found_in(step) if trace.parents[child] == way.number]
    if beyond := [trace.nodes[child] for child in children if not is_within(trace, child, step)]:
        text += f" Beyond the bound: {_some_of(beyond)}."
    return text + (" Nothing lay beyond this bound, so there is no way." if is_last(trace, step) else "")


def _about_overestimates(trace: PathTrace) -> str:
    for way, left in trace.overestimates.items():
        along = len(trace.path_to(way)) - 1
        where = f"{trace.nodes[way]}, {counted(along, 'step')} along" if along else "the start"
        return (
            f" h overestimates on this path: at {where}, it says {number(trace.h[way])} where "
            f"{number(left)} is enough. So a cheaper path may have been missed."
        )
    return ""


def _whole_if_it_is(value: float) -> float:
    """A trace keeps floats, but a student who prints g should see 3, as on paper."""
    return int(value) if float(value).is_integer() and abs(value) < 2**53 else value


def changes(trace: PathTrace, step: int) -> tuple[list[Node], list[Node]]:
    """The nodes that this step reached for the first time, and those that it reached again."""
    children = trace.found_in(step)
    return (
        [trace.nodes[child] for child in children if child not in trace.replaced],
        [trace.nodes[child] for child in children if child in trace.replaced],
    )


def is_last(trace: PathTrace, step: int) -> bool:
    return trace.finished and step == len(trace.expanded) - 1


def inconsistent_edge(trace: PathTrace, step: int) -> tuple[Node, Node] | None:
    """An edge from the node taken along which somebody's own h falls by more than the edge costs."""
    settings, node = trace.settings, trace.nodes[trace.expanded[step]]
    if (
        settings.algorithm != "astar"
        or not callable(settings.heuristic)
        or node == trace.goal
        or trace.as_tree
    ):
        return None
    for neighbor, cost in trace.space.neighbors(node):
        if neighbor in trace.firsts and _h(trace, node) > cost + _h(trace, neighbor) + trace.space.resolution:
            return node, neighbor
    return None


def _h(trace: PathTrace, node: Node) -> float:
    return trace.h[trace.firsts[node]]


def _seen_from_outside(trace: PathTrace, step: int) -> str:
    way, (new, _) = trace.taken(step), changes(trace, step)
    text = f"{trace.settings.title} expands {way.node}{' again' if way.number in trace.replaced else ''}."
    if new:
        text += f" It is shown {listed(new)} for the first time."
    if is_last(trace, step) and trace.path:
        text += f" It returns a path that costs {number(cost_of(trace.path, trace.space))}."
    return text


def _why(trace: PathTrace, way: Way, rival: Way | None) -> str:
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


def _what(trace: PathTrace, step: int) -> str:
    if is_last(trace, step) and trace.path:
        cost = number(trace.taken(step).g)
        parents = "arrows" if trace.space.noun == "cell" else "parents"
        return f"It is the goal: the {parents} lead back to the start, at a cost of {cost}."
    text = _deeds(trace, step)
    if edge := inconsistent_edge(trace, step):
        text += f" {_inconsistency(trace, *edge)}"
    if is_last(trace, step):
        text += f" The frontier is empty after {counted(step + 1, trace.space.noun)}: there is no way."
    return text


def _deeds(trace: PathTrace, step: int) -> str:
    new, again = changes(trace, step)
    replaced = [trace.replaced[child] for child in trace.found_in(step) if child in trace.replaced]
    closed = [trace.nodes[old] for old in replaced if trace.settings.reopens and old in trace.step_of]
    groups = {
        "jumps to" if trace.settings.algorithm == "jps" else "opens": new,
        "becomes the parent of": [node for node in again if node not in closed],
        "finds a cheaper way to the closed": closed,
    }
    deeds = [f"{verb} {_some_of(nodes)}" for verb, nodes in groups.items() if nodes]
    if not deeds:
        return "It opens nothing new."
    return f"It {', and '.join(deeds)}{', which A* must reopen' if closed else ''}."


def _some_of(nodes: list[Node]) -> str:
    return listed(nodes if len(nodes) <= 12 else [*nodes[:8], f"{len(nodes) - 8:,} more"])


def _inconsistency(trace: PathTrace, node: Node, neighbor: Node) -> str:
    values = _h(trace, node), _h(trace, neighbor), trace.space.cost(node, neighbor)
    high, low, cost = (number(value, decimals_between(values[0], sum(values[1:]))) for value in values)
    fall = f"it falls from {high} to {low}, but the edge costs only {cost}"
    return f"h is not consistent on the edge {node} → {neighbor}: {fall}."


def _from_both_ends(trace: PathTrace, step: int) -> str:
    way = trace.taken(step)
    end = "goal" if way.number in trace.backward else "start"
    why = f"no open {trace.space.noun} at either end has a lower g than {number(way.g)}"
    text = f"From the {end}, take {way.node}: {why}. {_deeds(trace, step)}"
    if step in trace.meetings:
        node, cost = trace.meetings[step]
        text += f" The two searches meet at {node}, in a path that costs {number(cost)}."
    if is_last(trace, step) and trace.path:
        cost = cost_of(trace.path, trace.space)
        text += f" No way through both frontiers can cost less than {number(cost)}, so the search is over."
    elif is_last(trace, step):
        text += " Its frontier is empty, and the two have not met: there is no way."
    return text
