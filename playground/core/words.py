"""Small pieces of English, for errors and explanations."""

from collections.abc import Iterable


def counted(n: int, noun: str) -> str:
    """A number with its noun: '1 car', '2 cars'."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    """Items as a phrase: 'a', 'a and b', 'a, b and c'."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
