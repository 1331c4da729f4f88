"""What every search asks of a game, on behalf of one seat."""

import copy
import math
import numbers
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from playground.ai import faults
from playground.ai.faults import method_name
from playground.core.bots import Seen, name_of
from playground.core.errors import quoted
from playground.core.faults import FAULTS, Fault, raised
from playground.core.outcomes import Sampled
from playground.core.position import Move, Position, hides_something, outcomes_after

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
        faults.check_a_line(self.root, CHECKED_MOVES if seen.explains else 1)
        self.seat = seen.seat
        self.hidden = hides_something(self.root)
        self.met_an_end = False
        self._evaluate = evaluate
        self._worlds = [self.root]

    def determinize(self, seen: Seen, rng: Random) -> None:
        """From now on, a first move's outcomes include the ways in which the hidden cards may lie."""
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
            raise faults.apply_raised(position, move, error) from error
        return outcomes if isinstance(outcomes, list) else list(outcomes)

    def worth(self, position: Position, over: bool) -> Sequence[float]:
        """To each seat: what the end returns, or else the game's estimate."""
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
        """For a search that has met no end and has nothing else to go by."""
        if not self.met_an_end and not self._evaluate and type(self.root).estimate is Position.estimate:
            faults.check_it_ends(self.root)
