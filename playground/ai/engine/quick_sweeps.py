"""Sweeps over a whole process at once, in NumPy. A test holds them to `ai/value_iteration.py`."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playground.ai.engine.process import TIE, TOLERANCE, Policy, Process, Values
from playground.core.errors import Unsuited

Table = NDArray[np.float64]
"""A row for each state or move, and a column for each seat."""

MOST_SWEEPS, MOST_WORK = 50_000, 5_000_000_000
"""The second is in outcomes, over all sweeps."""


class Sweeper:
    def __init__(self, process: Process, discount: float) -> None:
        self._process, self._discount = process, discount
        counts = np.diff(process.first_move)
        self.open = np.flatnonzero(counts)
        """The states that are no end."""
        self._starts, self._counts = process.first_move[self.open], counts[self.open]
        self._seats = np.repeat(process.turns[self.open], self._counts).astype(bool)
        self._afters = process.afters.astype(np.intp)
        self._rewards = [self._averaged(column) for column in process.rewards.T]

    def _averaged(self, by_outcome: Table) -> Table:
        process = self._process
        averages: Table = np.add.reduceat(process.probabilities * by_outcome, process.first_outcome[:-1])
        return averages

    def _q(self, values: list[Table]) -> list[Table]:
        """Every move's worth, for each seat."""
        pairs = zip(self._rewards, values, strict=True)
        return [reward + self._discount * self._averaged(value.take(self._afters)) for reward, value in pairs]

    def _ranks(self, q: list[Table]) -> Table:
        if len(q) == 1:
            return q[0]
        return np.where(self._seats, q[1] - TOLERANCE * q[0], q[0] - TOLERANCE * q[1])

    def _shortfalls(self, ranks: Table) -> Table:
        """How far each move is behind the best of its state."""
        best: Table = np.repeat(np.maximum.reduceat(ranks, self._starts), self._counts)
        return best - ranks

    def _first(self, fits: NDArray[np.bool_]) -> NDArray[np.intp]:
        """For each open state, the row of its first move that fits."""
        return np.minimum.reduceat(np.where(fits, np.arange(len(fits)), len(fits)), self._starts)

    def sweeps(self, policy: Policy | None = None) -> Iterator[tuple[Table, float]]:
        """Yield each sweep's values and largest change: for the best moves, or for a policy's."""
        process = self._process
        values = [np.zeros(len(process.states)) for _ in range(process.seats)]
        rows = None if policy is None else self._starts + [policy[state] for state in self.open.tolist()]
        most, change = min(MOST_SWEEPS, MOST_WORK // len(process.afters)), 0.0
        for _ in range(most):
            q, change = self._q(values), 0.0
            if rows is None and process.seats == 1:
                new = [np.maximum.reduceat(q[0], self._starts)]
            else:
                chosen = self._first(self._shortfalls(self._ranks(q)) == 0) if rows is None else rows
                new = [column.take(chosen) for column in q]
            for column, fresh in zip(values, new, strict=True):
                change = max(change, float(np.abs(column[self.open] - fresh).max()))
                column[self.open] = fresh
            yield np.column_stack(values), change
            if change < TOLERANCE:
                return
        raise Unsuited(
            f"The values of {process.numbered.engine} do not settle: after {most:,} sweeps, one still "
            f"changes by {change:.3g}. Some way round earns or costs for ever. Give a discount "
            + ("below 1." if self._discount == 1 else "further below 1.")
        )

    def nearest_to_an_end(self, values: Table | None = None) -> NDArray[np.intp]:
        """For each state, the move that can end the game soonest: of all moves, or of the best by `values`.

        Undiscounted, a move that wins is worth no more than one that puts the win off for ever.
        """
        process = self._process
        allowed = np.True_ if values is None else self._shortfalls(self._ranks(self._q(list(values.T)))) < TIE
        distance = np.zeros(len(process.states))
        distance[self.open] = far = len(process.states) + 1
        while True:
            through = 1 + np.minimum.reduceat(distance.take(self._afters), process.first_outcome[:-1])
            through = np.where(allowed, np.minimum(through, far), far + 1)
            nearest = np.minimum.reduceat(through, self._starts)
            if np.array_equal(nearest, distance[self.open]):
                break
            distance[self.open] = nearest
        moves = np.zeros(len(process.states), np.intp)
        moves[self.open] = self._first(through == np.repeat(nearest, self._counts)) - self._starts
        return moves


def as_values(table: Table) -> Values:
    return dict(enumerate(table[:, 0].tolist() if table.shape[1] == 1 else table))


def as_table(values: Values) -> Table:
    return np.array(list(values.values()), float).reshape(len(values), -1)


def evaluate(process: Process, policy: Policy, discount: float) -> Values:
    """What each state is worth if the policy is followed from there."""
    [(table, _)] = deque(Sweeper(process, discount).sweeps(policy), maxlen=1)
    return as_values(table)


def shortest_way_out(process: Process) -> Policy:
    sweeper = Sweeper(process, 1)
    return dict(zip(sweeper.open.tolist(), sweeper.nearest_to_an_end()[sweeper.open].tolist(), strict=True))
