"""A path search as a tree that grows, for the stepper that draws the game searches."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from itertools import pairwise
from typing import Any, ClassVar

from playground.ai.engine.tree import LEAF, PICTURED, NodeKind, Path, TreeStep
from playground.ai.engine.tree import Node as TreeNode
from playground.ai.explain.growth import Growth, Look, Marked, NodeState
from playground.ai.explain.trace import Trace
from playground.core.position import Position
from playground.core.words import counted
from playground.drawing.pictures import as_address, svg_of
from playground.pathfinding.explain.steps import LazySteps, is_within, number, score_of, sentence, sum_of
from playground.pathfinding.space import cost_of
from playground.pathfinding.state_space import State
from playground.pathfinding.trace import NOBODY, PathTrace

DEEPEST = 40
"""Of a deeper line, only the last levels are drawn."""
FRONTIER_ROWS, LONGEST_NAME = 8, 14


class WayNode(TreeNode):
    """One way to a node, by its number in the trace."""

    def __init__(self, trace: PathTrace, way: int) -> None:
        self.way, node = way, trace.nodes[way]
        self.position, self.move = (node.position, node.move) if isinstance(node, State) else (node, node)


class SearchGrowth(Growth):
    names: ClassVar = {LEAF: "expanded", PICTURED: "expanded"}

    def __init__(self, trace: PathTrace) -> None:
        self._trace, settings = trace, trace.settings
        super().__init__(WayNode(trace, 0), LazySteps(len(trace.expanded), self._step))
        self._pictures: dict[int, str] = {}
        self._of_a_game = isinstance(trace.nodes[0], State)
        self.cut_means = "beyond the bound" if trace.bounds else "reached a better way"
        self.waiting_means = "still to visit" if trace.bounds else "on the frontier"
        self.key = {"f": "g + h = f", "g": "g", "h": "h"}.get(settings.score, "")
        self.question = "" if callable(settings.algorithm) else "Which is expanded next?"

    def _line(self, way: int) -> list[int]:
        """The ways that lead down to this one, from the highest that is drawn."""
        line = [way]
        while (parent := self._trace.parents[line[-1]]) != NOBODY and len(line) <= DEEPEST:
            line.append(parent)
        return line[::-1]

    def _below(self, way: int, at: int) -> list[int]:
        trace = self._trace
        if (step := trace.step_of.get(way, at + 1)) > at:
            return []
        return [child for child in trace.found_in(step) if trace.parents[child] == way]

    def _step(self, at: int) -> TreeStep:
        line = self._line(self._trace.expanded[at])
        path = tuple(self._below(above, at).index(way) for above, way in pairwise(line))
        return TreeStep(sentence(self._trace, at), self._frontier(at), event="enter", path=path)

    @cached_property
    def _replaced_by(self) -> dict[int, int]:
        return {old: new for new, old in self._trace.replaced.items()}

    def _state(self, way: int, at: int) -> NodeState:
        trace = self._trace
        if trace.step_of.get(way, at + 1) <= at:
            return "reached"
        if trace.bounds:
            return "waiting" if is_within(trace, way, at) else "cut"
        return "cut" if self._replaced_by.get(way, len(trace.nodes)) < trace.found_in(at).stop else "waiting"

    def _frontier(self, at: int) -> dict[str, Any] | None:
        trace, settings = self._trace, self._trace.settings
        if trace.bounds or callable(settings.algorithm):
            return None
        waiting = [way for way in range(trace.found_in(at).stop) if self._state(way, at) == "waiting"]
        order = trace.order
        first = map(
            trace.way, nsmallest(FRONTIER_ROWS, waiting, lambda way: order(trace.g[way], trace.h[way], way))
        )
        rows = [[str(way.node), number(way.g), number(way.h), number(way.g + way.h)] for way in first]
        head, columns = [f"Frontier: {len(waiting):,}", "g", "h", "f"], 4 if settings.informed else 2
        return {"head": head[:columns], "rows": [row[:columns] for row in rows]} if rows else None

    def root_at(self, at: int) -> TreeNode:
        return WayNode(self._trace, self._line(self._trace.expanded[at])[0])

    def children(self, node: Any, path: Path, at: int) -> Sequence[TreeNode]:
        return [WayNode(self._trace, way) for way in self._below(node.way, at)]

    def _picture(self, node: Any) -> str:
        if node.way not in self._pictures:
            svg = None
            with suppress(ValueError):  # the board reports a picture's faults
                svg = svg_of(node.position) if isinstance(node.position, Position) else None
            if len(self._pictures) > 500:
                self._pictures = {}
            self._pictures[node.way] = as_address(svg) if svg else ""
        return self._pictures.get(node.way, "")

    def kind(self, node: TreeNode) -> NodeKind:
        return PICTURED if self._picture(node) else LEAF

    def label(self, node: TreeNode, parent: TreeNode) -> str:
        return str(node.move) if self._of_a_game else ""

    def look(self, node: Any, path: Path, at: int) -> Look:
        trace, settings = self._trace, self._trace.settings
        way, picture = trace.way(node.way), self._picture(node)
        name = "" if picture else " ".join(str(node.position).split())
        g, h, f = (number(each) for each in (way.g, way.h, score_of(way, settings)))
        notes = {"f": (f"g={g}", f"h={h}", f"f={f}"), "g": (f"g={g}",), "h": (f"h={h}",)}.get(
            settings.score, ()
        )
        footnote = {"f": f"{g}+{h}={f}", "g": g, "h": h}.get(settings.score, "")
        if at == len(self.steps) - 1 and node.way in trace.overestimates:
            notes += ("too high",)
        shown = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        return Look(self._state(node.way, at), shown, notes, footnote, picture=picture)

    def mark(self, at: int, answer: Path | None) -> Marked:
        trace, coming = self._trace, at + 1
        if answer is None or coming == len(self.steps):
            right = answer is None and coming == len(self.steps)
            text = "the search is over." if coming == len(self.steps) else "the search goes on."
            return Marked(right, f"{'Right' if right else 'Not so'}: {text}", at, coming)
        chosen: Any = self.line_to(answer, at)[-1]
        way, taken, state = trace.way(chosen.way), trace.taken(coming), self._state(chosen.way, at)
        if way.number == taken.number or (trace.bounds and not answer and taken.parent == NOBODY):
            return Marked(True, "Right.", coming, coming)
        if state == "waiting" and not trace.bounds and trace.settings.score and way.rank == taken.rank:
            return Marked(True, f"As good: it ties with {taken.node}, which goes first.", coming, coming)
        why = {"reached": "has been expanded", "cut": "is crossed out"}.get(state, "has to wait its turn")
        if state == "waiting" and not trace.bounds and trace.settings.score:
            why = f"has {sum_of(way, trace.settings)}, and another has less"
        return Marked(False, f"Not so: {way.node} {why}.", at, coming)


class SearchTree(Trace):
    """A path search, for whatever shows a tree."""

    def __init__(self, trace: PathTrace) -> None:
        self._trace, self.name = trace, trace.settings.title
        cost = cost_of(trace.path, trace.space) if trace.path else float("inf")
        super().__init__(WayNode(trace, 0), cost, len(trace.expanded), tuple)

    @cached_property
    def growth(self) -> Growth:
        return SearchGrowth(self._trace)

    @cached_property
    def steps(self) -> Any:
        return self.growth.steps

    @property
    def headline(self) -> str:
        found = f"cost {number(self.value)}" if self._trace.path else "no way"
        return f"{counted(self.nodes, 'node')} expanded, {found}"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("growth", "steps")}
