"""How a tree grows: which nodes there are at each step, and what is known of them by then."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal, NamedTuple, cast

from playground.ai.engine.tree import CHANCE, LEAF, MAX, MIN, RANDOM, Node, NodeKind, Path, TreeStep
from playground.ai.engine.typed_tree import Chance, TypedPosition
from playground.ai.explain.beam_tree import BeamNode
from playground.ai.explain.steps import Figures, figure, in_full, name_of_node, percentage, way_to
from playground.ai.mcts import MctsNode
from playground.core.outcomes import what_fell
from playground.core.position import outcomes_after, state_key

NodeState = Literal["waiting", "reached", "cut", "below a cut"]


@dataclass(frozen=True)
class Look:
    """What a node shows at one step."""

    state: NodeState = "reached"
    value: str = ""
    notes: tuple[str, ...] = ()
    """Beside it, while its children are drawn."""
    footnote: str = ""
    """Beneath it, while they are not."""
    best: int | None = None
    """The child that is preferred so far."""
    untold: bool = False
    """Whether all that lies below it takes one step."""
    picture: str = ""
    """The address of a pictured node's image."""


class Marked(NamedTuple):
    right: bool
    text: str
    step: int
    """Where to go on from."""
    question: int
    """The step that was asked for, or one past the last. Each is scored once."""


class Growth:
    """A search's tree as it stands at each step. `at` is always the index of a step."""

    cut_means = "cut off"
    key = ""
    """What the numbers mean, where that is not plain."""
    names: ClassVar[Mapping[NodeKind, str]] = {
        MAX: "Max",
        MIN: "Min",
        RANDOM: "another seat, at random",
        CHANCE: "chance",
        LEAF: "leaf",
    }
    waiting_means = "not reached yet"
    question = ""
    """What its quiz asks, if it has one."""
    on_paper = False
    """Whether the whole tree is drawn from the first step on."""

    def __init__(self, root: Node, steps: Sequence[TreeStep]) -> None:
        self.root, self.steps = root, steps

    def children(self, node: Node, path: Path, at: int) -> Sequence[Node]:
        raise NotImplementedError

    def look(self, node: Node, path: Path, at: int) -> Look:
        raise NotImplementedError

    def root_at(self, at: int) -> Node:
        return self.root

    def mark(self, at: int, answer: Path | None) -> Marked:
        """Mark an answer to the `question`: a node, or None for "there is none"."""
        raise NotImplementedError

    def kind(self, node: Node) -> NodeKind:
        return RANDOM if node.kind == CHANCE and node.position is not None else node.kind

    def label(self, node: Node, parent: Node) -> str:
        """The text on the edge that leads to a node: its move, what fell, and how likely that was."""
        likelihood = percentage(node.probability) if node.move is None or node.fell else ""
        return " · ".join(filter(None, [way_to(node), likelihood]))

    def line_to(self, path: Path, at: int) -> list[Node]:
        """The nodes from the root along the path, as far as they are there yet."""
        line = [self.root_at(at)]
        for depth, number in enumerate(path):
            children = self.children(line[-1], path[:depth], at)
            if not 0 <= number < len(children):
                break
            line.append(children[number])
        return line


@dataclass(eq=False)
class NotReached(Node):
    move: str | None = None
    fell: str = ""
    probability: float = 1.0


class PaperNode(Node):
    """A node of a typed tree, whether or not the search gets there."""

    def __init__(self, position: TypedPosition, searched: Node, max_seat: int) -> None:
        """Copy the typed tree below `position`, with what the search found.

        `position` may stand on a chance node, as no game's does.
        """
        here, tried = position.nodes[position.at], searched.children
        self.position = None if isinstance(here, Chance) else position
        self.move, self.fell = searched.move, searched.fell
        self.probability, self.below = searched.probability, searched.below
        if isinstance(here, Chance):
            self.kind = CHANCE
            others = [NotReached(fell=name, probability=probability) for name, probability in here.items()]
        elif moves := position.legal_moves():
            self.kind = searched.kind if tried else MAX if position.turn == max_seat else MIN
            others = [NotReached(move) for move in moves]
        else:
            self.value, others = position.returns()[max_seat], []
        met = {child.move or child.fell for child in tried}
        self._children = [
            PaperNode(child.position or position.below(child.move or child.fell), child, max_seat)
            for child in [*tried, *(other for other in others if (other.move or other.fell) not in met)]
        ]

    @property
    def children(self) -> Sequence[Node]:
        return self._children


class DepthFirstGrowth(Growth):
    def __init__(self, root: Node, steps: Sequence[TreeStep]) -> None:
        if isinstance(position := root.position, TypedPosition):
            self.on_paper = True
            root = PaperNode(position, root, 1 - position.turn if root.kind == MIN else position.turn)
        super().__init__(root, steps)
        self.has_bounds = any("alpha" in step.numbers for step in steps)
        self._about: dict[Path, list[int]] = {}
        self.cuts: dict[Path, int] = {}
        """The step at which the rest of a node's moves are cut off."""
        for index, step in enumerate(steps):
            if step.event != "choose":
                self._about.setdefault(step.path, []).append(index)
            if step.event == "cut":
                self.cuts[step.path] = index
        if self.on_paper and (
            self.has_bounds or self.cuts
        ):  # its branches are on show before they are reached
            self.question = "Which branch is cut next?"

    def mark(self, at: int, answer: Path | None) -> Marked:
        end = len(self.steps)
        coming = min((index for index in self.cuts.values() if index > at), default=end)
        wrong = partial(Marked, False, step=at, question=coming)
        if answer is None:
            if coming < end:
                return wrong("Not so: a branch is still to be cut. Look for where α reaches β.")
            return Marked(True, "Right: nothing more is cut.", end - 1, coming)
        name = name_of_node(self.root.at(answer), answer)
        if (above := self.cut_above(answer)) is None:
            return wrong(f"Not so: the search does not cut {name} off.")
        if self.cuts[above] <= at:
            return wrong(f"Not so: {name} is cut off already.", question=self.cuts[above])
        if self.cuts[above] == coming:
            return Marked(True, f"Right: {name} is cut off.", coming, coming)
        return wrong(f"Nearly: {name} is cut off too, but another branch comes first.")

    def kind(self, node: Node) -> NodeKind:
        """The kind of node to draw.

        On a problem sheet with no other chance, expectimax's opponent is the chance node.
        """
        return node.kind if self.on_paper and not self.root.position.has_chance else super().kind(node)

    def _latest(self, path: Path, at: int) -> TreeStep | None:
        indices = self._about.get(path, [])
        count = bisect_right(indices, at)
        return self.steps[indices[count - 1]] if count else None

    def cut_above(self, path: Path) -> Path | None:
        """The node at which the way to this one is cut off, if it ever is."""
        if path in self._about:
            return None
        last = next(path[:depth] for depth in reversed(range(len(path))) if path[:depth] in self._about)
        return last if last in self.cuts else None

    def children(self, node: Node, path: Path, at: int) -> Sequence[Node]:
        step = self._latest(path, at)
        return node.children if self.on_paper or (step and step.event != "folded") else ()

    def look(self, node: Node, path: Path, at: int) -> Look:
        value = in_full(node.value) if self.on_paper and node.value is not None else ""
        if step := self._latest(path, at):
            footnote = f"+{node.below:,}" if node.below and at >= self._about[path][-1] else ""
            if step.event == "recall":
                return Look("reached", step.shows, footnote="seen")
            return Look(
                "reached", value or step.shows, step.notes, footnote, step.best, step.event == "folded"
            )
        notes = ("",) if self.on_paper and self.has_bounds else ()  # room for them, so that nothing shifts
        if (above := self.cut_above(path)) is not None and self.cuts[above] <= at:
            return Look("cut" if above == path[:-1] else "below a cut", value, notes)
        return Look("waiting", value, notes)


class MctsGrowth(Growth):
    key = "5×: visits. Means are for who moved there."

    def __init__(self, root: Node, steps: Sequence[TreeStep]) -> None:
        super().__init__(root, steps)
        self._rolls: dict[Node, dict[Hashable, list[str]]] = {}
        self._added: dict[Path, int] = {(): 0}
        self._backed_up: dict[Path, list[int]] = defaultdict(list)
        for index, step in enumerate(steps):
            self._added.setdefault(step.path, index)
            if step.event == "back up":
                for depth in range(len(step.path) + 1):
                    self._backed_up[step.path[:depth]].append(index)

    def kind(self, node: Node) -> NodeKind:
        """The search learns who moves at a node only when it expands it."""
        if node.kind != LEAF or node.position is None or node.position.over:
            return node.kind
        return MAX if node.position.turn == self.root.position.turn else MIN

    def label(self, node: Node, parent: Node) -> str:
        """The search only sees an outcome happen. Which rolls lead there is worked out here."""
        if node.move is not None or not (mover := cast(MctsNode, parent).parent):
            return super().label(node, parent)
        if parent not in self._rolls:
            rolls = self._rolls[parent] = defaultdict(list)
            for outcome in outcomes_after(mover.position, parent.move):
                rolls[state_key(outcome[1])].append(what_fell(outcome))
        return " or ".join(filter(None, self._rolls[parent][state_key(node.position)]))

    def _finished(self, at: int) -> bool:
        return self.steps[at].event in ("rest", "choose")

    def children(self, node: Node, path: Path, at: int) -> Sequence[Node]:
        if self._finished(at):
            return node.children
        return [child for n, child in enumerate(node.children) if self._added.get((*path, n), at + 1) <= at]

    def look(self, node: Node, path: Path, at: int) -> Look:
        node, best = cast(MctsNode, node), None
        if self._finished(at):
            visits, mean = node.visits, node.value
            if (counts := [child.visits for child in node.children]) and node.kind != CHANCE:
                best = counts.index(max(counts))
        else:
            so_far = (self.steps[index] for index in self._backed_up.get(path, []) if index <= at)
            returns = [step.numbers[f"seat {node.seat}"] for step in so_far]
            visits, mean = len(returns), sum(returns) / max(1, len(returns))
        if not visits:
            return Look()
        notes, step = [f"{visits:,}×"], self.steps[at]
        if step.table and path and path[:-1] == step.path[:-1]:
            notes += [f"UCB {row[-1]}" for row in step.table["rows"] if row[0] == str(node.move)][:1]
        return Look(
            "reached", figure(round(mean, 2)), tuple(notes), "\n".join(notes).replace(" ", "\n"), best
        )


class BeamGrowth(Growth):
    cut_means = "dropped"

    def __init__(self, root: Node, steps: Sequence[TreeStep]) -> None:
        super().__init__(root, steps)
        self._figures: dict[Path, Figures] = {}
        """For each node's children."""

    def children(self, node: Node, path: Path, at: int) -> Sequence[Node]:
        step = self.steps[at]
        children = cast(BeamNode, node).children
        if step.event == "choose":
            return children
        return [child for child in children if child.depth <= step.numbers.get("depth", 0)]

    def look(self, node: Node, path: Path, at: int) -> Look:
        node = cast(BeamNode, node)
        state: NodeState = "cut" if node.pruned else "reached"
        if path[:-1] not in self._figures:
            siblings = cast(BeamNode, self.root.at(path[:-1])).children
            self._figures[path[:-1]] = Figures(n for each in siblings for n in (each.guess, each.value))
        figure = self._figures[path[:-1]]
        if self.steps[at].event != "choose":
            return Look(state, figure(node.guess))
        best = None
        if node.reached and node.kind != CHANCE:
            best = node.reached.index(node.best_child())
        return Look(state, figure(node.value), best=best)


def growth_of(root: Node, steps: Sequence[TreeStep]) -> Growth:
    if isinstance(root, MctsNode):
        return MctsGrowth(root, steps)
    return BeamGrowth(root, steps) if isinstance(root, BeamNode) else DepthFirstGrowth(root, steps)
