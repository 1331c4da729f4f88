"""The searches' steps, each told in a sentence."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf, log, sqrt
from random import Random
from typing import Any

from playground.ai.engine.any_game_mcts import MctsForAnyGame
from playground.ai.engine.depth_first import KEPT_NODES, SearchNode
from playground.ai.engine.lookahead import Lookahead
from playground.ai.engine.tree import CHANCE, LEAF, MAX, Node, Path, TreeStep
from playground.ai.mcts import MctsNode
from playground.core.position import Move, Position
from playground.core.words import counted, listed

# Words that the steps of all the searches share.

BOUND_LETTERS = {"alpha": "α", "beta": "β"}
NOISE = 1e-11
"""Numbers that differ by less than this share are the same but for rounding."""
MOST_DIGITS = 9
"""Beyond the usual three. They show any difference that is more than noise."""


def figure(value: float, more: int = 0) -> str:
    """A number as text.

    In full if three decimals hold it. Otherwise to three digits or a whole number, plus `more`.
    """
    if math.isfinite(value) and math.isclose(value, round(value, 3), rel_tol=NOISE):
        return _to_decimals(value, 3)
    return _to_decimals(value, more) if abs(value) >= 100 else _typeset(f"{value:z.{3 + more}g}")


def in_full(value: float) -> str:
    """A number with all its digits, as it was typed."""
    return figure(value, MOST_DIGITS)


def _to_decimals(value: float, decimals: int) -> str:
    text = f"{value:z,.{decimals}f}"
    return _typeset(text.rstrip("0").rstrip(".") if "." in text else text)


def _typeset(text: str) -> str:
    return text.replace("inf", "∞").replace("-", "−")


def _read(text: str) -> float:
    return float(text.replace("∞", "inf").replace("−", "-").replace(",", ""))


class Figures:
    """Writes numbers that are shown together, each with the digits that tell it from the others.

    Two are written alike only if no more than a rounding error parts them.
    """

    def __init__(self, values: Iterable[float | None]) -> None:
        self._more = {value: 0 for value in values if value is not None}
        while alike := self._written_alike():
            for value in alike:
                self._more[value] += 1

    def __call__(self, value: float) -> str:
        return figure(value, self._more.get(value, 0))

    def _written_alike(self) -> list[float]:
        """The numbers that read alike or in the wrong order, as 1.061 and 1.06 for 1.061 and 1.0611."""
        read = {value: _read(self(value)) for value in sorted(self._more)}
        pairs = [
            (low, high)
            for low, high in pairwise(read)
            if read[low] >= read[high] and not math.isclose(low, high, rel_tol=NOISE)
        ]
        return list({value for pair in pairs for value in pair if self._more[value] < MOST_DIGITS})

    def bounds(self, window: Mapping[str, float]) -> str:
        """A window in words, such as 'α = 3 and β = ∞'."""
        return " and ".join(f"{BOUND_LETTERS[name]} = {self(value)}" for name, value in window.items())

    def notes(self, window: Mapping[str, float]) -> tuple[str, ...]:
        """The same, to stand beside a node."""
        return tuple(f"{BOUND_LETTERS[name]}={self(value)}" for name, value in window.items())


def percentage(probability: float) -> str:
    """A probability as '17%' or '0.46%': never 0% for what can happen, or 100% for what need not."""
    percent = 100 * probability
    whole = math.isclose(percent, round(percent, 1), rel_tol=NOISE) or percent > 99
    return f"{percent:.{6 if whole else 2}g}%"


def way_to(node: Node) -> str:
    """What leads to a node: its move, or what fell. Somebody's own search has both in one node."""
    return f"{'' if node.move is None else node.move} {node.fell}".strip()


def name_of_node(node: Node, path: Path) -> str:
    if node.move is not None:
        return f"“{way_to(node)}”"
    if not path:
        return "the root"
    return f"the outcome “{node.fell}”" if node.fell else f"outcome {path[-1] + 1}"


def moves_cut_at(node: Node) -> str:
    cut = [f"“{child.move}”" for child in node.children if child.pruned]
    return listed(cut) if len(cut) <= 3 else f"the other {len(cut)} moves"


# Minimax, alpha-beta and expectimax, told in the order in which they went.

SIGNS = {"": "", "at most ": "≤", "at least ": "≥"}


def steps_below(root: SearchNode) -> Iterator[TreeStep]:
    """The steps of a depth-first search. In a large tree, a subtree that was not kept takes one step."""
    whole = root.below < KEPT_NODES
    return _steps(root, (), whole, Figures([*root.window, *_values_told(root, whole)]))


def _takes_one_step(node: SearchNode, whole: bool) -> bool:
    return not whole and node.room < KEPT_NODES and node.room <= len(node.branches)


def _values_told(node: Node, whole: bool) -> Iterator[float | None]:
    yield node.value
    if isinstance(node, SearchNode) and not _takes_one_step(node, whole):
        for child in node.children:
            yield from _values_told(child, whole)


def _steps(node: SearchNode, path: Path, whole: bool, figure: Figures) -> Iterator[TreeStep]:
    assert node.value is not None
    name, value = name_of_node(node, path), figure(node.value)
    if node.recalled:
        bound = _at_most_or_least(node, whole)
        text = f"At {name} is a position seen before, by another order. The table gives {bound}{value}."
        yield TreeStep(
            text, event="recall", path=path, numbers={"value": node.value}, shows=SIGNS[bound] + value
        )
    elif node.kind == LEAF:
        how = "the game is over, and is worth" if node.position.over else "it stops looking, and guesses"
        text = f"At {name} {how} {value}."
        yield TreeStep(text, event="score", path=path, numbers={"value": node.value}, shows=value)
    elif _takes_one_step(node, whole):
        bound, window = _at_most_or_least(node, whole), _window(node)
        yield TreeStep(
            f"Below {name} it searches {counted(node.below, 'position')} in the same way, "
            f"and gets {bound}{value}.",
            event="folded",
            path=path,
            numbers={"value": node.value, **window},
            shows=SIGNS[bound] + value,
            notes=figure.notes(window),
        )
    elif node.kind == CHANCE:
        yield from _averaging(node, path, whole, figure)
    else:
        yield from _choosing(node, path, whole, figure)


def _window(node: SearchNode) -> dict[str, float]:
    if not node.search.method.prunes or node.kind == CHANCE:
        return {}
    alpha, beta = node.window or (-inf, inf)
    return {"alpha": alpha, "beta": beta}


def _averaging(node: SearchNode, path: Path, whole: bool, figure: Figures) -> Iterator[TreeStep]:
    assert node.value is not None
    name, count = name_of_node(node, path), len(node.branches)
    if node.position is not None:
        which = f"is taken to pick any of its {count:,} moves" if count > 1 else "has only one move"
        text = f"At {name} another seat moves, which {which}."
    elif node.sampled:
        text = f"What follows {name} cannot be listed, so it is sampled: {counted(count, 'outcome')}."
    else:
        text = f"After {name} chance decides, between {counted(count, 'outcome')}."
    yield TreeStep(text, event="enter", path=path)
    total = 0.0
    for number, child in enumerate(node.children):
        assert isinstance(child, SearchNode)
        assert child.value is not None
        yield from _steps(child, (*path, number), whole, figure)
        total += child.probability * child.value
        text = f"It adds {figure(child.probability)} × {figure(child.value)}."
        if number == count - 1:
            text, shows = f"{text} The average is {figure(node.value)}.", figure(node.value)
        else:
            text, shows = f"{text} The sum so far is {figure(total)}.", f"{figure(total)}…"
        yield TreeStep(text, event="update", path=path, numbers={"value": total}, shows=shows, source=number)


def _choosing(node: SearchNode, path: Path, whole: bool, figure: Figures) -> Iterator[TreeStep]:
    who, best_of, bound, better = (
        ("Max", max, "alpha", "higher") if node.kind == MAX else ("Min", min, "beta", "lower")
    )
    window, children = _window(node), node.children
    so_far = "≥" if node.kind == MAX else "≤"
    choice = f"chooses among {len(children):,} moves" if len(children) > 1 else "has only one move"
    text = f"At {name_of_node(node, path)} {who} {choice}"
    if window:
        text += f", with {figure.bounds(window)}"
    if node.reordered:
        text += f". It tries “{children[0].move}” first, since that move has cut the search off elsewhere"
    step = TreeStep(f"{text}.", event="enter", path=path, numbers=window, notes=figure.notes(window))
    yield step
    best: float | None = None
    chosen = 0
    for number, child in enumerate(children):
        if not isinstance(child, SearchNode):
            assert best is not None
            yield replace(step, text=_why_it_cuts(node, best, window, figure), event="cut", source=None)
            return
        assert child.value is not None
        yield from _steps(child, (*path, number), whole, figure)
        before, best = best, child.value if best is None else best_of(best, child.value)
        text = f"“{child.move}” gives {_at_most_or_least(child, whole)}{figure(child.value)}"
        if before is None:
            text += f", which is {who}’s best so far."
        elif best != before:
            than = "only by a rounding error" if figure(best) == figure(before) else f"than {figure(before)}"
            text += f", {better} {than}, so {who} prefers it."
            chosen = number
        else:
            text += f", no {better} than {figure(before)}, so {who} keeps its choice."
        if window and best_of(window[bound], best) != window[bound]:
            window = window | {bound: best}
            text += f" Now {figure.bounds({bound: best})}."
        sign = SIGNS[_at_most_or_least(node, whole)] if child is children[-1] else so_far
        step = TreeStep(
            text,
            event="update",
            path=path,
            numbers={"value": best, **window},
            shows=sign + figure(best),
            notes=figure.notes(window),
            source=number,
            best=chosen,
        )
        yield step


def _nothing_was_cut(node: Node, whole: bool) -> bool:
    if not isinstance(node, SearchNode):
        return False
    if node.recalled:
        return node.recalled[0] == node.recalled[1]
    if node.kind in (LEAF, CHANCE):  # below chance the bounds start afresh, so its value is exact
        return True
    return not _takes_one_step(node, whole) and all(_nothing_was_cut(child, whole) for child in node.children)


def _at_most_or_least(node: SearchNode, whole: bool) -> str:
    """Whether a node's value is "at most" or "at least", or else "".

    Outside its window, alpha-beta's value may be only a bound.
    """
    if not node.window or node.value is None or _nothing_was_cut(node, whole):
        return ""
    alpha, beta = node.window
    if node.value <= alpha:
        return "at most "
    return "at least " if node.value >= beta else ""


def _why_it_cuts(node: SearchNode, best: float, window: dict[str, float], figure: Figures) -> str:
    here, alpha, beta = figure(best), figure(window["alpha"]), figure(window["beta"])
    if node.kind == MAX:
        why = f"Max gets at least {here} here, but Min can already hold it to {beta}"
    else:
        why = f"Min holds Max to {here} or less here, but Max is already sure of {alpha}"
    moves = moves_cut_at(node)
    return f"{why} elsewhere. Nothing more here can change the choice (α ≥ β), so it cuts off {moves}."


# Monte Carlo tree search, told by running its first playouts again.

TOLD_PLAYOUTS = 60


class ToldMcts(MctsForAnyGame):
    """The same search, with a step for each thing that it does."""

    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__(lookahead)
        self.steps: list[TreeStep] = []
        self._path: Path = ()

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        self._path = ()
        return super().descend(world, rng)

    def select(self, options: list[MctsNode]) -> MctsNode:
        best = super().select(options)
        bonuses = [self.exploration * sqrt(log(node.offered) / node.visits) for node in options]
        ucb = Figures(node.value + bonus for node, bonus in zip(options, bonuses, strict=True))
        rows = [
            [str(node.move), node.visits, figure(node.value), figure(bonus), ucb(node.value + bonus)]
            for node, bonus in zip(options, bonuses, strict=True)
        ]
        lit = options.index(best)
        text = (
            f"Selection: “{best.move}” has the highest UCB for seat {best.seat}: {figure(best.value)} + "
            f"{figure(self.exploration)} × √(ln {best.offered} / {best.visits}) = {rows[lit][-1]}."
        )
        table = {"head": ["Move", "Visits", "Mean", "Bonus", "UCB"], "rows": rows, "lit": lit}
        self._go_down_to(best, "select", text, table)
        return best

    def expand(self, parent: MctsNode, seat: int, move: Move) -> MctsNode:
        new = super().expand(parent, seat, move)
        self._go_down_to(new, "expand", f"Expansion: “{move}” has not been tried here, so it joins the tree.")
        return new

    def _go_down_to(self, node: MctsNode, event: str, text: str, table: dict[str, Any] | None = None) -> None:
        if not self._path:
            text = f"Playout {self.root.visits + 1}. {text}"
        self._path = (*self._path, self.root.at(self._path).children.index(node))
        self.steps.append(TreeStep(text, table, event=event, path=self._path))

    def make_move(self, node: MctsNode, world: Position, rng: Random) -> list[MctsNode]:
        nodes = super().make_move(node, world, rng)
        for outcome in nodes[1:]:
            how = "one that it has met before" if outcome.visits else "a new one, which joins the tree"
            self._go_down_to(outcome, "chance", f"Chance picks an outcome of “{node.move}”: {how}.")
        return nodes

    def play_out(self, world: Position, rng: Random) -> None:
        ended = world.over
        super().play_out(world, rng)
        if ended:
            text = "Playout: the game is over here already, and is worth"
        elif world.over:
            text = "Playout: it plays on to the end, which is worth"
        else:
            text = f"Playout: after {self.longest_playout} moves it stops, and guesses"
        worth = figure(self.worth(world)[self.root.seat])
        text += f" {worth} to the mover."
        self.steps.append(TreeStep(text, event="playout", path=self._path, shows=worth))

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        super().back_up(path, returns)
        text = (
            "Backing up: each node on the way gets a visit, and what the playout gave to the seat that moved "
            f"there. “{path[1].move}” now has {counted(path[1].visits, 'visit')} and a mean of "
            f"{figure(path[1].value)}."
        )
        numbers = {f"seat {seat}": worth for seat, worth in enumerate(returns)}
        self.steps.append(TreeStep(text, event="back up", path=self._path, numbers=numbers))


def steps_of(done: MctsForAnyGame, sample: Callable[[Random], Position], rng: Random) -> Iterator[TreeStep]:
    """The steps of a finished MCTS, which is run again to tell them.

    `rng` is as it was when the search began.
    """
    rng = copy.copy(rng)  # two dashboards may ask at once
    told = ToldMcts(done.lookahead)
    if done.lookahead.hidden:
        text = "It cannot see everything, so what is hidden is sampled afresh for each playout."
        yield TreeStep(text, event="enter")
    for _ in range(min(TOLD_PLAYOUTS, done.root.visits)):
        told.iterate(sample(rng), rng)
    yield from told.steps
    if rest := done.root.visits - told.root.visits:
        yield TreeStep(f"It makes {counted(rest, 'more playout')} in the same way.", event="rest")
