"""Moves as people give them: any iterable from an engine, and notation as it is typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, wraps
from typing import Any

import numpy as np

from playground.core.errors import quoted
from playground.core.state import UNCHANGING
from playground.core.values import tidy

Move = Any
"""Anything hashable whose `str` is its notation."""


class ListMove(list[Any]):
    """A move that is a list, as `np.argwhere(...).tolist()` makes them, fit to be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def plain_move(move: Move) -> Move:
    """A move with Python's numbers for NumPy's, which would be written as np.int64(0)."""
    kind = type(move)
    if kind in UNCHANGING:
        return move
    if kind is tuple:
        return move if UNCHANGING.issuperset(map(type, move)) else tuple(map(plain_move, move))
    if kind is list:
        return ListMove(map(plain_move, move))
    if isinstance(move, np.ndarray | np.generic):
        return tuple(map(plain_move, np.asarray(move))) if move.ndim else move.item()
    return move._make(map(plain_move, move)) if isinstance(move, tuple) and hasattr(move, "_make") else move


def giving_a_list(method: Callable[[Any], Any]) -> Callable[[Any], list[Move]]:
    """Wrap an engine's `legal_moves`, which may give any iterable. A set is sorted by its notation."""

    @wraps(method)
    def as_a_list(position: Any) -> Any:
        moves = method(position)
        if type(moves) is list and UNCHANGING.issuperset(map(type, moves)):
            return moves
        if type(position).legal_moves is not as_a_list:  # through super(), which should get it as written
            return moves
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(
                f"{type(position).__name__}.legal_moves gave {quoted(moves)}. It must give a list or "
                "other collection of moves, and an empty one once the game is over."
            )
        plain = list(map(plain_move, moves))
        return sorted(plain, key=str) if isinstance(moves, set | frozenset) else plain

    vars(as_a_list)["gives_a_list"] = True
    return as_a_list


class Spellings:
    """Finds moves by their notation.

    The exact spelling wins. Then letter case does not matter, and then nor do spaces beside punctuation.
    """

    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = {str(move): move for move in reversed(list(moves))}

    @cached_property
    def _loosely(self) -> dict[str, list[str]]:
        spelt: dict[str, list[str]] = {}
        for notation in reversed(self._moves):
            spelt.setdefault(_without_spacing(notation), []).append(notation)
        return spelt

    def fitting(self, name: object) -> list[Move]:
        """The moves that a move or a text may stand for."""
        if (text := str(plain_move(name))) in self._moves:
            return [self._moves[text]]
        alike = self._loosely.get(_without_spacing(text), [])
        for spelt in (str.strip, _without_spaces, tidy):
            if closer := [each for each in alike if spelt(each) == spelt(text)]:
                return [self._moves[each] for each in closer]
        return [self._moves[each] for each in alike]

    def get(self, name: object) -> Move | None:
        """The move that it stands for, unless there is none or several."""
        return found[0] if len(found := self.fitting(name)) == 1 else None


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _without_spacing(text: str) -> str:
    numbers = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", tidy(text))  # as saves of formats 1 and 2 have them
    return re.sub(r" ?([^\w\s]) ?", r"\1", numbers)


def check_notation_of(moves: Sequence[Move], engine: str) -> None:
    """Refuse moves that a saved game could not tell apart, or find again."""
    named: dict[str, Move] = {}
    for move in moves:
        if " object at 0x" in str(move):
            raise ValueError(
                f"{engine}.legal_moves gives a {type(move).__name__}, which has no notation. Make it a "
                "@dataclass(frozen=True), or use a tuple or a text."
            )
        if (other := named.setdefault(str(move), move)) != move:
            raise ValueError(
                f"{engine}.legal_moves gives {quoted(other)} and {quoted(move)}, which are both written "
                f"{quoted(str(move))}. Each move needs a str() of its own."
            )
