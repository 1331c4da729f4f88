"""Looking ahead in any game, with checks that its engine can be searched."""

import copy
import math
import numbers
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from playground.core.bots import Seen, name_of
from playground.core.chance import Sampled, choice
from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.history.lines import MAX_ENTRIES
from playground.core.position import Move, Position, following, hides_something, outcomes_after

# Noticing an engine that is wrong, before a search builds on it.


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
    """Refuse an engine that, along some random moves, answers the same question in two ways."""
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
    """Refuse an engine whose moves, made on copies inside this block, change the position itself."""
    state, moves, text = copy.deepcopy(position.state()), list(legal_moves(position)), str(position)
    yield
    if _differ(state, position.state) or list(legal_moves(position)) != moves or str(position) != text:
        raise Fault(
            f"{method_name(position, 'apply')} changes a shared object: a move on a copy also changed the "
            "original. Keep all state in the position's attributes, and copy all of it. This happened",
            text,
        )


def _differ(kept: object, state: Callable[[], object]) -> bool:
    """Whether the state has changed.

    False for a state that cannot tell, as when it holds objects with no `==` of their own.
    """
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


# What every search asks of a game, on behalf of one seat.

Evaluate = Callable[[Any, int], float]
Outcomes = list[tuple[float, Position]]

WORLDS = 8
"""How many deals of the hidden cards a search averages over."""
CHECKED_MOVES = 8


class Lookahead:
    """A fault in the game's code becomes an error that names the method and the position."""

    def __init__(self, seen: Seen, rng: Random, evaluate: Evaluate | None = None) -> None:
        if evaluate is not None and not callable(evaluate):
            raise ValueError(f"evaluate must be a function of (position, seat), not {quoted(evaluate)}.")
        # A deep copy, so that not even a wrong `copy` lets the search change the real game.
        self.root: Position = copy.deepcopy(seen.sample(rng))
        check_a_line(self.root, CHECKED_MOVES if seen.explains else 1)
        self.seat = seen.seat
        self.hidden = hides_something(self.root)
        self.met_an_end = False
        self._evaluate = evaluate
        self._worlds = [self.root]

    def determinize(self, seen: Seen, rng: Random) -> None:
        """Deal the hidden cards in several ways.

        From now on, a first move's outcomes include the ways in which the hidden cards may lie.
        """
        if self.hidden:
            self._worlds += [copy.deepcopy(seen.sample(rng)) for _ in range(WORLDS - 1)]

    def outcomes(self, position: Position, move: Move) -> Outcomes:
        if position is self.root and len(self._worlds) > 1:
            worlds = (self._outcomes_in(world, move) for world in self._worlds)
            return Sampled((chance / WORLDS, after) for outcomes in worlds for chance, after in outcomes)
        return self._outcomes_in(position, move)

    def _outcomes_in(self, position: Position, move: Move) -> Outcomes:
        try:
            outcomes = outcomes_after(position, move)
        except FAULTS as error:
            raise apply_raised(position, move, error) from error
        return outcomes if isinstance(outcomes, list) else list(outcomes)

    def worth(self, position: Position, over: bool) -> Sequence[float]:
        """What a position is worth to each seat: what the end returns, or else the game's estimate."""
        self.met_an_end |= over
        name = "returns" if over else "estimate"
        try:
            worth: Sequence[float] = position.returns() if over else position.estimate()
            fits = len(worth) == position.seats and not math.isnan(sum(worth))
        except FAULTS as error:
            raise Fault(raised(error, method_name(position, name)), position) from error
        if not fits:
            raise Fault(
                f"{method_name(position, name)} must give a number for each seat, but gave {quoted(worth)}",
                position,
            )
        return worth

    def score(self, position: Position, over: bool, seat: int) -> float:
        if over or not self._evaluate:
            return self.worth(position, over)[seat]
        try:
            guess: object = self._evaluate(position, seat)
        except FAULTS as error:
            raise Fault(raised(error, self._evaluate_name()), position) from error
        if not isinstance(guess, numbers.Real) or math.isnan(guess):
            raise Fault(f"{self._evaluate_name()} must give a number, but gave {quoted(guess)}", position)
        return float(guess)

    def _evaluate_name(self) -> str:
        return f"The evaluate function {name_of(self._evaluate)}"

    def check_it_ends(self) -> None:
        """Refuse an endless game, if the search has met no end and has nothing else to go by."""
        if not self.met_an_end and not self._evaluate and type(self.root).estimate is Position.estimate:
            check_it_ends(self.root)
