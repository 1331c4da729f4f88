"""Noticing an engine that is wrong, before a search builds on it."""

import copy
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from playground.core.chance import choice
from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.position import Move, Position, following
from playground.core.record import MAX_ENTRIES


def method_name(position: Position, method: str) -> str:
    return f"{type(position).__name__}.{method}"


def culprit(position: Position, error: BaseException) -> str:
    """The engine's method that an error came out of."""
    called = (frame.name for frame in traceback.extract_tb(error.__traceback__))
    return method_name(position, next((name for name in called if hasattr(position, name)), "apply"))


def legal_moves(position: Position) -> list[Move]:
    try:
        return position.legal_moves()
    except FAULTS as error:
        raise Fault(raised(error, method_name(position, "legal_moves")), position) from error


def apply(position: Position, move: Move, rng: Random) -> None:
    try:
        position.apply(move, rng)
    except FAULTS as error:
        raise apply_raised(position, move, error) from error


def apply_raised(position: Position, move: Move, error: BaseException) -> Fault:
    return Fault(raised(error, method_name(position, f"apply({quoted(str(move))})")), position)


def check_a_line(position: Position, length: int) -> None:
    """Along some random moves, the same question must always get the same answer."""
    rng = Random(0)
    for _ in range(length):
        moves = list(legal_moves(position))
        if any(list(legal_moves(position)) != moves for _ in range(2)):
            raise Fault(
                f"{method_name(position, 'legal_moves')} gives different moves, or another order, from one "
                "call to the next",
                position,
            )
        if not moves:
            return
        position = _checked_move(position, choice(moves, rng), rng.random())


def _checked_move(position: Position, move: Move, seed: float) -> Position:
    try:
        with unchanged(position):
            first = following(position, move, Random(seed))
        reached = copy.deepcopy(first.state())
        again = following(position, move, Random(seed))
    except Fault:
        raise
    except FAULTS as error:
        raise apply_raised(position, move, error) from error
    if _differ(reached, again.state):
        raise Fault(
            f"{method_name(position, 'apply')} gives different results for {quoted(str(move))}: it changes a "
            "shared object, or takes its chance from somewhere other than its rng",
            position,
        )
    return first


@contextmanager
def unchanged(position: Position) -> Iterator[None]:
    """Meanwhile, moves are made only on copies of this position."""
    state, moves, text = copy.deepcopy(position.state()), list(legal_moves(position)), str(position)
    yield
    if _differ(state, position.state) or list(legal_moves(position)) != moves or str(position) != text:
        raise Fault(
            f"{method_name(position, 'apply')} changes a shared object: a move on a copy also changed the "
            "original. Keep all state in the position's attributes, and copy all of it. This happened",
            text,
        )


def _differ(kept: object, state: Callable[[], object]) -> bool:
    """False for a state that cannot tell, as when it holds objects with no `==` of their own."""
    try:
        return bool(kept != state()) and kept == copy.deepcopy(kept)
    except ValueError:  # NumPy's arrays
        return False


def check_it_ends(position: Position) -> None:
    world, rng = position.copy(), Random(0)
    for _ in range(MAX_ENTRIES):
        if not (moves := legal_moves(world)):
            return
        apply(world, choice(moves, rng), rng)
    raise Fault(
        f"{type(position).__name__} seems to have no end: after {MAX_ENTRIES:,} random moves, legal_moves is "
        "still not empty. Give the game an end, or an `estimate` for a search to go by. The moves began",
        position,
    )
