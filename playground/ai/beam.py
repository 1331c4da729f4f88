"""Beam search, over any kind of node."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

N = TypeVar("N")


class BeamLevel(NamedTuple, Generic[N]):
    """All the nodes of one depth, the best first."""

    kept: list[N]
    dropped: list[N]


def beam_search(
    start: N, expand: Callable[[N], Iterable[N]], value: Callable[[N], float], width: int
) -> Iterator[BeamLevel[N]]:
    """Go one level deeper at a time, and keep the `width` nodes of highest value. Of equals, the first wins.

    It ends when nothing is left to expand, or when the caller has seen enough.
    """
    kept = [start]
    while reached := [child for node in kept for child in expand(node)]:
        reached.sort(key=value, reverse=True)
        kept, dropped = reached[:width], reached[width:]
        yield BeamLevel(kept, dropped)
