"""Minimax, alpha-beta and expectimax, told in the order in which they went."""

from collections.abc import Iterator
from math import inf

from playground.ai.depth_first import KEPT_NODES, SearchNode
from playground.ai.tree import CHANCE, LEAF, MAX, Path, TreeStep
from playground.ai.words import figure, name_of_node
from playground.core.words import counted, listed


def steps_below(node: SearchNode, path: Path = ()) -> Iterator[TreeStep]:
    """Through the part of the tree that the search kept. A subtree further down takes one step."""
    assert node.value is not None
    name, value = name_of_node(node, path), figure(node.value)
    if node.kind == LEAF:
        how = "the game is over, and is worth" if node.position.over else "it stops looking, and guesses"
        yield TreeStep(f"At {name} {how} {value}.", event="score", path=path, numbers={"value": node.value})
    elif node.room < KEPT_NODES and node.room <= len(node.branches):
        text = (
            f"Below {name} it searches {counted(node.below, 'position')} in the same way, and gets {value}."
        )
        yield TreeStep(text, event="folded", path=path, numbers={"value": node.value, **_window(node)})
    elif node.kind == CHANCE:
        yield from _averaging(node, path)
    else:
        yield from _choosing(node, path)


def _window(node: SearchNode) -> dict[str, float]:
    if node.search.algorithm.__name__ != "alphabeta" or node.kind == CHANCE:
        return {}
    alpha, beta = node.window or (-inf, inf)
    return {"alpha": alpha, "beta": beta}


def _averaging(node: SearchNode, path: Path) -> Iterator[TreeStep]:
    name, count = name_of_node(node, path), len(node.branches)
    if node.position is not None:
        text = f"At {name} another seat moves, which is taken to pick any of its {counted(count, 'move')}."
    elif node.sampled:
        text = f"What follows {name} cannot be listed, so it is sampled: {counted(count, 'outcome')}."
    else:
        text = f"After {name} chance decides, between {counted(count, 'outcome')}."
    yield TreeStep(text, event="enter", path=path)
    total = 0.0
    for number, child in enumerate(node.children):
        assert isinstance(child, SearchNode)
        assert child.value is not None
        yield from steps_below(child, (*path, number))
        total += child.probability * child.value
        sum_ = "The average is" if number == count - 1 else "The sum so far is"
        text = f"It adds {figure(child.probability)} × {figure(child.value)}. {sum_} {figure(total)}."
        yield TreeStep(text, event="update", path=path, numbers={"value": total})


def _choosing(node: SearchNode, path: Path) -> Iterator[TreeStep]:
    who, best_of, bound, better = (
        ("Max", max, "alpha", "higher") if node.kind == MAX else ("Min", min, "beta", "lower")
    )
    window, children = _window(node), node.children
    text = f"At {name_of_node(node, path)} {who} chooses among {counted(len(children), 'move')}"
    if window:
        text += f", with α = {figure(window['alpha'])} and β = {figure(window['beta'])}"
    yield TreeStep(f"{text}.", event="enter", path=path, numbers=window)
    best: float | None = None
    for number, child in enumerate(children):
        if not isinstance(child, SearchNode):
            assert best is not None
            yield _cut(node, path, best, window)
            return
        assert child.value is not None
        yield from steps_below(child, (*path, number))
        before, best = best, child.value if best is None else best_of(best, child.value)
        text = f"“{child.move}” gives {_at_most_or_least(child)}{figure(child.value)}"
        if before is None:
            text += f", which is {who}’s best so far."
        elif best != before:
            text += f", {better} than {figure(before)}, so {who} prefers it."
        else:
            text += f", no {better} than {figure(before)}, so {who} keeps its choice."
        if window and best_of(window[bound], best) != window[bound]:
            window = window | {bound: best}
            text += f" Now {'α' if bound == 'alpha' else 'β'} = {figure(best)}."
        yield TreeStep(text, event="update", path=path, numbers={"value": best, **window})


def _at_most_or_least(node: SearchNode) -> str:
    """Outside its window, alpha-beta's value is only a bound."""
    if not node.window or node.kind in (LEAF, CHANCE) or node.value is None:
        return ""
    alpha, beta = node.window
    return "at most " if node.value <= alpha else "at least " if node.value >= beta else ""


def _cut(node: SearchNode, path: Path, best: float, window: dict[str, float]) -> TreeStep:
    cut = [f"“{child.move}”" for child in node.children if child.pruned]
    moves = listed(cut) if len(cut) <= 3 else f"the other {len(cut)} moves"
    here, alpha, beta = figure(best), figure(window["alpha"]), figure(window["beta"])
    if node.kind == MAX:
        why = f"Max gets at least {here} here, but Min can already hold it to {beta}"
    else:
        why = f"Min holds Max to {here} or less here, but Max is already sure of {alpha}"
    text = f"{why} elsewhere. Nothing more here can change the choice (α ≥ β), so it cuts off {moves}."
    return TreeStep(text, event="cut", path=path, numbers={"value": best, **window})
