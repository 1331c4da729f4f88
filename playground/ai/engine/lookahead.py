"""Looking ahead in any game, with checks that its engine can be searched."""

import copy
import math
import numbers
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from playground.ai.engine.ends import Ends, finite
from playground.core.bots import Seen, name_of
from playground.core.chance import choice
from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.history.lines import MAX_ENTRIES
from playground.core.outcomes import Sampled
from playground.core.position import (
    Move,
    Position,
    following,
    has_estimate,
    hides_something,
    is_built_in,
    make_move,
    outcomes_after,
    state_key,
    warn_of_sampling,
)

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
        make_move(position, move, rng)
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
        reached = state_key(first)
        again = following(position, move, Random(seed))
    except Fault:
        raise
    except FAULTS as error:
        raise apply_raised(position, move, error) from error
    if reached != state_key(again):
        raise Fault(
            f"{method_name(position, 'apply')} gives different results for {quoted(str(move))}: it changes a "
            "shared object, or takes its chance from somewhere other than its rng",
            position,
        )
    return first


@contextmanager
def unchanged(position: Position) -> Iterator[None]:
    """Refuse an engine whose moves, made on copies inside this block, change the position itself."""
    moves, text, state = list(legal_moves(position)), str(position), state_key(position)
    yield
    if state_key(position) != state or list(legal_moves(position)) != moves or str(position) != text:
        raise Fault(
            f"{method_name(position, 'apply')} changes a shared object: a move on a copy also changed the "
            "original. Keep all state in the position's attributes, and copy all of it. This happened",
            text,
        )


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
        check_a_line(self.root, CHECKED_MOVES if seen.explains and seen.seconds is None else 1)
        self.seat = seen.seat
        self.hidden = hides_something(self.root)
        self.ends = Ends(seen.seat)
        self.warns = not is_built_in(type(self.root))
        """Whether the author is still to be told that chance is sampled. The manual says so of our games."""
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
        if self.warns and isinstance(outcomes, Sampled):
            self.warns = False
            warn_of_sampling(position, move)
        return outcomes if isinstance(outcomes, list) else list(outcomes)

    def worth(self, position: Position, over: bool) -> Sequence[float]:
        """What a position is worth to each seat: what the end returns, or else the game's estimate."""
        name = "returns" if over else "estimate"
        try:
            worth: Sequence[float] = position.returns() if over else position.estimate()
            fits = len(worth) == position.seats and not any(map(math.isnan, worth))
            if fits and over:
                self.ends.result(position, worth)
        except FAULTS as error:
            raise Fault(raised(error, method_name(position, name)), position) from error
        if not fits:
            raise Fault(
                f"{method_name(position, name)} must give a number for each seat, but gave {quoted(worth)}",
                position,
            )
        return worth

    def score(self, position: Position, over: bool, seat: int) -> float:
        if over:
            return self.worth(position, over)[seat]
        guess = (
            self._evaluated(position, seat, self._evaluate)
            if self._evaluate
            else self.worth(position, over)[seat]
        )
        if not self.ends.lowest_guess <= guess <= self.ends.highest_guess and seat == self.seat:
            self.ends.lowest_guess = min(self.ends.lowest_guess, guess)
            self.ends.highest_guess = max(self.ends.highest_guess, guess)
        return guess

    def result(self, position: Position) -> int:
        """Whether a finished game is a `WIN`, a `DRAW` or a `LOSS`."""
        return self.ends.result(position, self.worth(position, True))

    def with_bonus(self, position: Position, over: bool, bonus: float) -> float:
        """The seat's score, with a win raised and a loss lowered by `bonus`."""
        score = self.score(position, over, self.seat)
        if not over:
            return finite(score)  # or alpha-beta would look no further, not even for a win
        return score + bonus * self.result(position) if bonus else score

    @property
    def can_guess(self) -> bool:
        return bool(self._evaluate) or has_estimate(self.root)

    def _evaluated(self, position: Position, seat: int, evaluate: Evaluate) -> float:
        try:
            guess: object = evaluate(position, seat)
        except FAULTS as error:
            raise Fault(raised(error, self._evaluate_name()), position) from error
        if not isinstance(guess, numbers.Real) or math.isnan(guess):
            raise Fault(f"{self._evaluate_name()} must give a number, but gave {quoted(guess)}", position)
        return float(guess)

    def _evaluate_name(self) -> str:
        return f"The evaluate function {name_of(self._evaluate)}"

    def check_it_ends(self) -> None:
        """Refuse an endless game, if the search has met no end and has nothing else to go by."""
        if not self.ends.results and not self.can_guess:
            check_it_ends(self.root)
