"""`pg.value_iteration` and `pg.policy_iteration`, as functions and as bots."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from playground.ai.engine.process import MOST_STATES, TIE, Process
from playground.ai.engine.quick_sweeps import Sweeper, Table, as_table
from playground.ai.explain.steps import figure
from playground.ai.plans.plan import (
    Plan,
    Working,
    beginning_of,
    discount_for,
    is_small_and_open,
    only_deal,
    position_in,
)
from playground.ai.policy_iteration import policy_iteration as rounds_of
from playground.ai.value_iteration import q
from playground.ai.value_iteration import value_iteration as sweeps_of
from playground.core.bots import Bot, Seen, Step, in_worker, only_for
from playground.core.errors import Unsuited
from playground.core.position import Move, Position
from playground.core.words import counted
from playground.runtime.progress import progress

BOTS_STATES = 50_000
"""A bot lists fewer, since somebody is waiting for its move."""
STEPPED = 20_000
"""Up to this many states times sweeps, the steps come from the search on the projector."""
MOST_ROUNDS, MOST_ROWS = 1_000, 40


class ProcessPlan(Plan):
    """A plan that knows every move's outcomes."""

    def __init__(self, process: Process, discount: float) -> None:
        super().__init__(process.numbered, discount)
        self.process = process
        if not process.moves(0):
            raise Unsuited("The game is over, so there is nothing to plan.")

    def basis(self, at: int) -> Table:
        """The values from which a step works out each move's worth."""
        raise NotImplementedError

    def q_at(self, at: int, state: int) -> list[float]:
        process, values = self.process, self.basis(at)
        worths = (q(process, values, state, move, self.discount) for move in process.moves(state))  # type: ignore[arg-type]
        return [process.for_the_mover(state, worth) for worth in worths]

    def working(self, at: int, state: int) -> Working:
        mine, values, worths = (
            partial(self.process.for_the_mover, state),
            self.basis(at),
            self.q_at(at, state),
        )
        chosen, line, lit = self.move_at(at, state) or 0, "The game is over here.", 0
        rows: list[list[str]] = []
        for move, name in enumerate(self.states.moves[state]):
            merged: dict[tuple[float, int], float] = {}
            for probability, reward, after in self.process.outcomes(state, move):
                merged[mine(reward), after] = merged.get((mine(reward), after), 0) + probability
            terms = [
                [figure(p), figure(reward), figure(mine(values[after]))]
                for (reward, after), p in merged.items()
            ]
            if move == chosen:
                parts = [
                    f"{p} × ({reward} + {figure(self.discount)} × {value})" for p, reward, value in terms
                ]
                line, lit = (
                    f"“{name}”: {' + '.join(parts if len(parts) < 7 else [*parts[:5], '…'])}",
                    len(rows),
                )
                line += f" = {figure(worths[move])}"
            rows += [[str(name), *terms[0], figure(worths[move])], *(["", *term, ""] for term in terms[1:])]
        table = {
            "head": ["Move", "Chance", "Reward", "Then", "Q"],
            "rows": rows[: lit + MOST_ROWS],
            "lit": lit,
        }
        return Working(line, table if rows else None)


class Swept(ProcessPlan):
    title = "Value iteration"

    def __init__(self, process: Process, discount: float, tick: Callable[[], object] = bool) -> None:
        super().__init__(process, discount)
        self._changes: list[float] = []
        for self._values, change in Sweeper(process, discount).sweeps():
            self._changes.append(change)
            tick()
        self._asked: tuple[int, Table] = (-1, self._values)

    @property
    def sweeps(self) -> int:
        return len(self._changes)

    @cached_property
    def steps(self) -> list[Step]:
        first = (
            f"There are {counted(len(self.states), 'state')}, and each starts with the value 0. Select one "
            "to see its update."
        )
        sweeps = [
            f"Sweep {number}: each state takes the worth of its best move, by the values of the sweep "
            f"before. The largest change is {figure(change)}."
            for number, change in enumerate(self._changes[:-1], 1)
        ]
        return [
            *map(Step, [first, *sweeps, f"Sweep {self.sweeps} changes nothing, so this is the best policy."])
        ]

    @cached_property
    def _history(self) -> list[Table]:
        return [*map(as_table, islice(sweeps_of(self.process, self.discount), self.sweeps))]

    def basis(self, at: int) -> Table:
        if at in (-1, self.sweeps):
            return self._values
        if at <= 1:
            return np.zeros_like(self._values)
        if len(self.states) * self.sweeps <= STEPPED:
            return self._history[min(at - 1, len(self._history)) - 1]
        if (asked := self._asked)[0] != at:  # too large to keep every sweep
            values, _ = next(islice(Sweeper(self.process, self.discount).sweeps(), at - 2, None))
            asked = self._asked = at, values
        return asked[1]

    def q_at(self, at: int, state: int) -> list[float]:
        return super().q_at(at, state) if at else [0.0] * len(self.states.moves[state])

    def working(self, at: int, state: int) -> Working:
        return super().working(at, state) if at else Working("It starts at 0.")

    def move_at(self, at: int, state: int) -> int | None:
        worths = self.q_at(at, state)
        if at in (-1, self.sweeps) and sum(worth > max(worths) - TIE for worth in worths) > 1:
            return int(self._nearest_to_an_end[state])
        return super().move_at(at, state) if at else None

    @cached_property
    def _nearest_to_an_end(self) -> Any:
        return Sweeper(self.process, self.discount).nearest_to_an_end(self._values)


class Improved(ProcessPlan):
    title = "Policy iteration"

    def __init__(self, process: Process, discount: float, tick: Callable[[], object] = bool) -> None:
        super().__init__(process, discount)
        self._rounds: list[tuple[Any, Table]] = []
        for policy, values in rounds_of(process, discount):
            moves = np.array([policy.get(state, 0) for state in process.states])
            if len(self._rounds) == MOST_ROUNDS or any(np.array_equal(moves, old) for old, _ in self._rounds):
                raise Unsuited(f"The policy for {self.states.engine} does not settle. Try value_iteration.")
            self._rounds.append((moves, as_table(values)))
            tick()

    @cached_property
    def steps(self) -> list[Step]:
        texts = [
            "It starts with a policy that heads for the nearest end. These are the values of following it."
        ]
        for number in range(1, len(self._rounds)):
            changed = int((self._rounds[number][0] != self._rounds[number - 1][0]).sum())
            texts.append(
                f"Round {number}: by those values, {counted(changed, 'state')} had a better move. These "
                "are the values of the new policy."
            )
        texts[-1] += " No state has a better move now, so it is the best."
        return [*map(Step, texts)]

    def basis(self, at: int) -> Table:
        return self._rounds[at][1]

    def value_at(self, at: int, state: int) -> float:
        return self.process.for_the_mover(state, self._rounds[at][1][state])

    def move_at(self, at: int, state: int) -> int | None:
        return int(self._rounds[at][0][state]) if self.states.moves[state] else None


Planner = type[Swept] | type[Improved]


def _planned(planner: Planner, game: object, discount: float | None) -> Any:
    roots = [beginning_of(game), position_in(game)]
    discount = discount_for(roots[0], discount, 1)
    with progress("states") as tick:
        process = Process(roots, MOST_STATES, tick)
    with progress("sweeps") as tick:
        return planner(process, discount, tick)


def value_iteration(game: Any, discount: float | None = None) -> Swept:
    """The best policy and its values, for one seat or two opposed ones, by sweeps over every state.

    The discount is by default the game's rule of that name, or else 1.
    """
    plan: Swept = _planned(Swept, game, discount)
    return plan


def policy_iteration(game: Any, discount: float | None = None) -> Improved:
    """The same as `value_iteration` finds, by evaluating a policy and improving it in turn."""
    plan: Improved = _planned(Improved, game, discount)
    return plan


@lru_cache(maxsize=4, typed=True)
def plan_from(
    planner: Callable[[Process, float], ProcessPlan], root: Position, discount: float
) -> ProcessPlan:
    """A plan for a bot, which is kept, since the bot is asked again at every move."""
    return planner(Process([root], BOTS_STATES), discount)


def _bot(planner: Callable[[Process, float], ProcessPlan]) -> Bot:
    def bot(seen: Seen, moves: list[Move], rng: Random, *, discount: float | None = None) -> Any:
        position = seen.sample(rng)
        discount = discount_for(position, discount, 1)
        dealt = only_deal(position)
        plan = plan_from(planner, dealt, discount) if dealt else None
        if plan is None or plan.states.find(position) is None:
            plan = plan_from(planner, position, discount)
        return plan(seen, moves, rng)

    return in_worker(only_for(partial(is_small_and_open, seats=2))(bot))


PLANNERS = {"value_iteration": _bot(Swept), "policy_iteration": _bot(Improved)}
