"""A game as a decision process: every state, with each move's outcomes, their probabilities and rewards."""

from array import array
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from playground.ai.engine.lookahead import apply_raised, check_a_line, legal_moves
from playground.ai.engine.states import States
from playground.core.chance import choice
from playground.core.errors import Unsuited, quoted
from playground.core.faults import FAULTS
from playground.core.outcomes import Sampled, ways_to_fall
from playground.core.position import Move, Position, following, state_key, state_size

Worth = Any
"""A number for a lone player. With two seats it is an array of two, one for each."""
Values = Mapping[int, Worth]
Policy = dict[int, int]
"""For each state that is no end, the place of its move among the legal ones."""

TOLERANCE, TIE = 1e-9, 1e-7
MOST_STATES = 1_200_000
"""Of up to 50 numbers each. Larger states count as several."""
LOOK_AT = 20_000
"""After this many states, it looks for signs that the rest will not fit."""
SAMPLED = 6_000
REPEATS = 300
"""If so many states differ only in one number, it is taken for a count that has no end."""


def is_settled(before: Values, values: Values) -> bool:
    return all(np.max(abs(values[state] - before[state])) < TOLERANCE for state in values)


class Process:
    """All that can follow from some positions. States are numbers, and so are a state's moves.

    It is kept in columns: a state's moves begin at `first_move`, and a move's outcomes at `first_outcome`.
    """

    def __init__(
        self, roots: Sequence[Position], most: int = MOST_STATES, tick: Callable[[], object] = bool
    ) -> None:
        """List every state, calling `tick` for each."""
        self.numbered = states = States(root := roots[0])
        self.seats = root.seats
        if self.seats > 2:
            raise Unsuited(f"A plan is for one seat or two, and {states.engine} has {self.seats}. Try mcts.")
        check_a_line(root, 8)
        self.nothing: Worth = 0.0 if self.seats == 1 else np.zeros(2)
        turns, first_move, first_outcome = array("b"), array("i", [0]), array("i", [0])
        afters, probabilities, rewards = array("i"), array("d"), array("d")
        most //= 1 + state_size(root) // 50
        waiting = deque(each for each in roots if len(states) == states.number(each))
        first: list[Position] = []
        looked = False
        while waiting:
            position = waiting.popleft()
            if len(turns) < LOOK_AT:
                first.append(position)
            for move in states.moves[len(turns)]:
                for probability, after in _outcomes(position, move):
                    if len(states.moves) == (number := states.number(after)):
                        waiting.append(after)
                    afters.append(number)
                    probabilities.append(probability)
                    rewards.extend(states.rewards(position, after, not states.moves[number]))
                first_outcome.append(len(afters))
            turns.append(position.turn if self.seats > 1 and states.moves[len(turns)] else 0)
            first_move.append(len(first_outcome) - 1)
            if not looked and max(len(turns), len(waiting)) >= LOOK_AT:
                looked = True
                if _will_not_fit(states, first):
                    raise _too_many(states, most, first)
            if len(states) > most:
                raise _too_many(states, most, first)
            tick()
        self.states = range(len(states))
        self.turns, self.first_move, self.first_outcome = map(np.asarray, (turns, first_move, first_outcome))
        self.afters, self.probabilities = np.asarray(afters), np.asarray(probabilities)
        self.rewards = np.asarray(rewards).reshape(-1, self.seats)
        self._check_rewards()

    def moves(self, state: int) -> range:
        return range(len(self.numbered.moves[state]))

    def outcomes(self, state: int, move: int) -> list[tuple[float, Worth, int]]:
        """Each probability, reward and next state."""
        row = self.first_move[state] + move
        span = slice(self.first_outcome[row], self.first_outcome[row + 1])
        rewards = self.rewards[span, 0].tolist() if self.seats == 1 else self.rewards[span]
        return list(zip(self.probabilities[span].tolist(), rewards, self.afters[span].tolist(), strict=True))

    def preference(self, state: int) -> Callable[[Worth], float]:
        """How the mover ranks worths: by its own, and in a tie by how little the other seat gets."""
        seat = self.turns[state]
        return float if self.seats == 1 else lambda worth: worth[seat] - TOLERANCE * worth[1 - seat]

    def for_the_mover(self, state: int, worth: Worth) -> float:
        return float(np.atleast_1d(worth)[self.turns[state]])

    def _check_rewards(self) -> None:
        engine = self.numbered.engine
        if not np.isfinite(self.rewards).all():
            raise Unsuited(f"{engine} has an infinite reward, which has no average. Use finite numbers.")
        sums = self.rewards[np.diff(self.first_move)[self.afters] == 0].sum(axis=1)
        if self.seats == 2 and len(sums) and np.ptp(sums) > TIE:
            raise Unsuited(
                f"A plan for two needs opposed seats, but the returns of {engine} add up to {sums.min():g} "
                f"at one end and to {sums.max():g} at another. Try mcts."
            )


def _outcomes(position: Position, move: Move) -> Sequence[tuple[float, Position]]:
    try:
        own = type(position).outcomes is not Position.outcomes
        outcomes = position.outcomes(move) if own else ways_to_fall(partial(following, position, move))
    except FAULTS as error:
        raise apply_raised(position, move, error) from error
    if outcomes is None or isinstance(outcomes, Sampled):
        raise Unsuited(
            f"The chance in {type(position).__name__}'s move {quoted(str(move))} can only be sampled, and "
            "a plan needs its exact odds. Roll with rng.choice, choices or randint, or define "
            "outcomes(move). q_learning needs no odds."
        )
    return outcomes


def _will_not_fit(states: States, first: Sequence[Position]) -> bool:
    """Whether a count runs away, or two large samples of late positions have none in common."""
    runs_away = _runaway_count(first, REPEATS)
    return bool(runs_away) or _late(states.root, 0).isdisjoint(_late(states.root, 1))


def _late(root: Position, seed: int) -> set[object]:
    """States from the second halves of random games. Those of a small game come again and again."""
    rng, found, count = Random(seed), set(), 0
    while count < SAMPLED:
        line = [root]
        while len(line) < 400 and (moves := legal_moves(line[-1])):
            line.append(following(line[-1], choice(moves, rng), rng))
        found |= {state_key(position, root.counters) for position in line[len(line) // 2 :]}
        count += len(line) - len(line) // 2
    return found


def _runaway_count(positions: Sequence[Position], times: float) -> str | None:
    """A number in the state that alone tells this many positions apart, on average, if there is one."""
    state, skipped = positions[0].state(), positions[0].counters
    numbers = [name for name, value in state.items() if isinstance(value, Real) and name not in skipped]
    repeats = Counter(
        {
            name: len(positions) / len({state_key(each, (*skipped, name)) for each in positions})
            for name in numbers
        }
    )
    return next((name for name, found in repeats.most_common(1) if found >= times), None)


def _too_many(states: States, most: int, first: Sequence[Position]) -> Unsuited:
    advice = "Make the game smaller, or search it with strong or mcts."
    if name := _runaway_count(first, 4):
        advice = f'Many differ only in {name}. If that only counts, give the engine counters = ("{name}",).'
    return Unsuited(f"{states.engine} has too many states to list: the limit is {most:,}. {advice}")
