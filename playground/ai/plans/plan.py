"""`Plan`: a worth for each move of each state, however it was found."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from random import Random
from typing import Any, NamedTuple, Self

from playground.ai.engine.states import States
from playground.ai.explain.steps import figure
from playground.core.bots import Decision, Seen, Step
from playground.core.chance import LazyRandom
from playground.core.checks import whole_number
from playground.core.display import Displayed
from playground.core.errors import Unsuited, quoted
from playground.core.game import Game
from playground.core.position import Move, Position, is_built_in
from playground.drawing.pictures import Picture


class Working(NamedTuple):
    """How a state came by its value in one step: in a line, and in full."""

    line: str
    table: dict[str, Any] | None = None


class Plan(Displayed):
    """Values, and the moves that they recommend. A plan is a bot. `at` is always the index of a step."""

    title: str

    def __init__(self, states: States, discount: float) -> None:
        self.states, self.discount = states, discount
        self.__name__ = self.title.lower().replace(" ", "_").replace("-", "_")

    # What each kind of plan provides

    @cached_property
    def steps(self) -> Sequence[Step]:
        raise NotImplementedError

    def q_at(self, at: int, state: int) -> list[float]:
        """What each of a state's moves is worth to the mover, as of a step. At -1, in the end."""
        raise NotImplementedError

    def working(self, at: int, state: int) -> Working:
        raise NotImplementedError

    def value_at(self, at: int, state: int) -> float:
        return max(self.q_at(at, state), default=0.0)

    def move_at(self, at: int, state: int) -> int | None:
        """The place of the move that it prefers as of a step. None while all look alike."""
        worths = self.q_at(at, state)
        return worths.index(max(worths)) if len(worths) == 1 or len(set(worths)) > 1 else None

    def trail(self, at: int) -> Sequence[tuple[int, int, bool]]:
        """The states and moves that a step has tried, and whether each was exploration."""
        return ()

    def state_of(self, position: Position | Game) -> int:
        position = position_in(position)
        if (state := self.states.find(position)) is None:
            raise Unsuited("The plan does not have this position, which cannot follow from where it began.")
        return state

    # What it gets

    def q(self, position: Position | Game) -> dict[Move, float]:
        """What each legal move is worth to the mover."""
        state = self.state_of(position)
        return dict(zip(self.states.moves[state], self.q_at(-1, state), strict=True))

    def value(self, position: Position | Game) -> float:
        """The discounted reward that is still to come to the mover."""
        return self.value_at(-1, self.state_of(position))

    def move(self, position: Position | Game) -> Move | None:
        """The best move. None once the game is over."""
        state = self.state_of(position)
        return self.states.moves[state][self.move_at(-1, state) or 0] if self.states.moves[state] else None

    def picture(self, step: int | None = None) -> Picture:
        """The values after a step, counted from 1 as in the stepper. By default the last."""
        return PlanDecision(self, self.states.root).picture(step)

    def __call__(self, seen: Seen, moves: list[Move], rng: Random) -> Any:
        position = seen.sample(rng)
        return PlanDecision(self, position) if seen.explains else self.move(position)

    def __deepcopy__(self, copies: object) -> Self:
        """It never changes, so the lab need not copy it for each game."""
        return self

    def __panel__(self) -> Any:
        return PlanDecision(self, self.states.root).__panel__()

    def __repr__(self) -> str:
        worth = figure(self.value(self.states.root))
        return f"<{self.title}: {len(self.states):,} states, and the first is worth {worth}>"


class PlanDecision(Decision[Any], Displayed):
    """A plan's move in one position, with the plan's steps as its reasons."""

    follows = True

    def __init__(self, plan: Plan, position: Position) -> None:
        super().__init__(plan.move(position))
        self.plan, self.position, self.value = plan, position, plan.value(position)

    @cached_property
    def steps(self) -> list[Step]:
        return list(self.plan.steps)

    def picture(self, step: int | None = None) -> Picture:
        from playground.ai.plans.picture import ValueSheet

        last = len(self.plan.steps)
        return ValueSheet(self).printed(
            (last if step is None else whole_number(step, "The step", 1, last)) - 1
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __panel__(self) -> Any:
        from playground.ui.stepper.stepper import stepper_for_plan

        return stepper_for_plan(self)


# What the planners and the learners are given.


def position_in(given: object) -> Position:
    if isinstance(given, type) and issubclass(given, Game):
        given = given(seed=0)
    position = given.position if isinstance(given, Game) else given
    if not isinstance(position, Position):
        raise ValueError(f"This needs a game or its position, not {quoted(given)}.")
    return position


def beginning_of(given: object) -> Position:
    """Where a game's deal began, under its present rules. In a task, advice is refused."""
    position = position_in(given)
    if not isinstance(given, Game):
        return position
    given.check_hints()
    first = given.timeline.since_the_deal()[0].position.copy()
    if first.rules != position.rules:
        first.adopt(position.rules)
    return position if first.over else first


def only_deal(position: Position) -> Position | None:
    """The deal under a position's rules, if that is always the same."""
    dealt = position.deal(position.rules, rng := LazyRandom())
    return None if rng.rolled or dealt.over else dealt


def share(value: object, name: str) -> float:
    if isinstance(value, bool) or not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1, not {quoted(value)}.")
    return float(value)


def discount_for(position: Position, given: float | None, usual: float) -> float:
    """The given discount, or else the game's rule of that name, so that it can be a slider."""
    return share(getattr(position.rules, "discount", usual) if given is None else given, "The discount")


def is_small_and_open(game: Any, seats: int) -> bool:
    """Whether a game may suit a table of its states: not one of our three, and with at most these seats."""
    engine = game.Engine
    few = engine.seats is Position.seats or engine.seats in range(seats + 1)
    return (
        few and not engine.has_secrets and not (is_built_in(engine) and ".examples." not in engine.__module__)
    )
