"""Words that the steps of all the searches share."""

from collections.abc import Mapping

from playground.ai.tree import Node, Path
from playground.core.words import listed

BOUND_LETTERS = {"alpha": "α", "beta": "β"}


def figure(value: float) -> str:
    """To three digits, or to a whole number if that has more."""
    text = f"{value:,.0f}" if abs(value) >= 100 else f"{value:z.3g}"
    return text.replace("inf", "∞").replace("-", "−")


def bounds(window: Mapping[str, float]) -> str:
    """'α = 3 and β = ∞'."""
    return " and ".join(f"{BOUND_LETTERS[name]} = {figure(value)}" for name, value in window.items())


def name_of_node(node: Node, path: Path) -> str:
    if node.move is not None:
        return f"“{node.move}”"
    return f"outcome {path[-1] + 1}" if path else "the root"


def moves_cut_at(node: Node) -> str:
    cut = [f"“{child.move}”" for child in node.children if child.pruned]
    return listed(cut) if len(cut) <= 3 else f"the other {len(cut)} moves"
