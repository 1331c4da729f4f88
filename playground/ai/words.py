"""Words that the steps of all the searches share."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from playground.ai.tree import Node, Path
from playground.core.words import listed

BOUND_LETTERS = {"alpha": "α", "beta": "β"}
NOISE = 1e-11
"""Numbers that differ by less than this share are the same but for rounding."""
MOST_DIGITS = 9
"""Beyond the usual three. They show any difference that is more than noise."""


def figure(value: float, more: int = 0) -> str:
    """In full if three decimals hold it. Otherwise to three digits or a whole number, plus `more`."""
    if math.isfinite(value) and math.isclose(value, round(value, 3), rel_tol=NOISE):
        return _to_decimals(value, 3)
    return _to_decimals(value, more) if abs(value) >= 100 else _typeset(f"{value:z.{3 + more}g}")


def in_full(value: float) -> str:
    """As it was typed."""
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
        """Or even in the wrong order, as 1.061 and 1.06 would be for 1.061 and 1.0611."""
        read = {value: _read(self(value)) for value in sorted(self._more)}
        pairs = [
            (low, high)
            for low, high in pairwise(read)
            if read[low] >= read[high] and not math.isclose(low, high, rel_tol=NOISE)
        ]
        return list({value for pair in pairs for value in pair if self._more[value] < MOST_DIGITS})

    def bounds(self, window: Mapping[str, float]) -> str:
        """'α = 3 and β = ∞'."""
        return " and ".join(f"{BOUND_LETTERS[name]} = {self(value)}" for name, value in window.items())

    def notes(self, window: Mapping[str, float]) -> tuple[str, ...]:
        """The same, to stand beside a node."""
        return tuple(f"{BOUND_LETTERS[name]}={self(value)}" for name, value in window.items())


def percentage(probability: float) -> str:
    """'17%', '12.5%' or '0.46%': never 0% for what can happen, or 100% for what need not."""
    percent = 100 * probability
    whole = math.isclose(percent, round(percent, 1), rel_tol=NOISE) or percent > 99
    return f"{percent:.{6 if whole else 2}g}%"


def way_to(node: Node) -> str:
    """Its move, or what fell. Somebody's own search has both in one node."""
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
