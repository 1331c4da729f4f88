"""Minimax, alpha-beta and expectimax, told in the order in which they went."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from playground.ai.depth_first import KEPT_NODES, SearchNode
from playground.ai.tree import CHANCE, LEAF, MAX, Node, Path, TreeStep
from playground.ai.words import Figures, moves_cut_at, name_of_node
from playground.core.words import counted

SIGNS = {"": "", "at most ": "≤", "at least ": "≥"}


def steps_below(root: SearchNode) -> Iterator[TreeStep]:
    """Through all of a small tree. In a large one, a subtree that the search did not keep takes one step."""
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
    if node.kind == LEAF:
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
    if node.search.algorithm.__name__ != "alphabeta" or node.kind == CHANCE:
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
    if node.kind in (LEAF, CHANCE):  # below chance the bounds start afresh, so its value is exact
        return True
    return not _takes_one_step(node, whole) and all(_nothing_was_cut(child, whole) for child in node.children)


def _at_most_or_least(node: SearchNode, whole: bool) -> str:
    """Outside its window, alpha-beta's value may be only a bound."""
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
