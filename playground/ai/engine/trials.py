"""What a learner works with: a world to try moves in, and a table of Q."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from playground.ai.engine.lookahead import apply
from playground.ai.engine.states import States
from playground.core.chance import choice
from playground.core.position import Position

LONGEST_EPISODE = 1_000


class World:
    """One episode. Unlike a planner, a learner is told nothing but what has happened."""

    def __init__(self, states: States, start: Position, rng: Random) -> None:
        self._states, self._position, self.rng = states, start, rng
        self.state = states.number(start)
        self._moves_made = 0

    @property
    def goes_on(self) -> bool:
        return bool(self._states.moves[self.state]) and self._moves_made < LONGEST_EPISODE

    def any_of(self, moves: Sequence[int]) -> int:
        return choice(moves, self.rng)

    def step(self, move: int) -> float:
        """Make a move, and return its reward."""
        states, before = self._states, self._position
        self._position = after = before.copy()
        apply(after, states.moves[self.state][move], self.rng)
        self.state = states.number(after)
        self._moves_made += 1
        return states.rewards(before, after, not states.moves[self.state])[0]


class Update(NamedTuple):
    """One nudge: `new` = `old` + `rate` × (`reward` + discount × `future` − `old`)."""

    state: int
    move: int
    reward: float
    future: float
    rate: float
    old: float
    new: float
    explored: bool


class QTable(dict[int, list[float]]):
    """For each state, the Q of each of its moves. All begin at 0."""

    def __init__(self, states: States, rate: float | None = None) -> None:
        """With no `rate`, each move's falls as it is tried more often, so that its Q settles."""
        self._states, self._rate = states, rate
        self._tries: Counter[tuple[int, int]] = Counter()

    def __missing__(self, state: int) -> list[float]:
        return self.setdefault(state, [0.0] * len(self._states.moves[state]))

    def nudge(
        self, state: int, move: int, reward: float, discount: float, future: float, explored: bool
    ) -> Update:
        """Take a move's Q part of the way to what this try says that it is worth."""
        self._tries[state, move] += 1
        rate, old = self._rate or 10 / (9 + self._tries[state, move]), self[state][move]
        new = self[state][move] = old + rate * (reward + discount * future - old)
        return Update(state, move, reward, future, rate, old, new, explored)
