"""`pg.q_learning` and `pg.sarsa`, as functions and as bots."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playground.ai.engine.lookahead import check_a_line
from playground.ai.engine.states import States
from playground.ai.engine.trials import QTable, Update, World
from playground.ai.explain.steps import figure
from playground.ai.plans.plan import (
    Plan,
    Working,
    beginning_of,
    discount_for,
    is_small_and_open,
    only_deal,
    position_in,
    share,
)
from playground.ai.plans.planning import Swept, plan_from
from playground.ai.q_learning import q_learning as q_learning_episode
from playground.ai.sarsa import sarsa as sarsa_episode
from playground.core.bots import Bot, Seen, Step, in_worker, looks_back, only_for, with_dial
from playground.core.chance import checked_seed, stream
from playground.core.checks import whole_number
from playground.core.errors import Unsuited
from playground.core.game import Game
from playground.core.position import Move, Position, read_move, state_size
from playground.core.words import counted
from playground.runtime.progress import progress

Episode = Callable[[QTable, World, float, float], Iterator[Update]]
Played = Sequence[tuple[Position, str, Position]]

TITLES: dict[Episode, str] = {q_learning_episode: "Q-learning", sarsa_episode: "SARSA"}
MOST_EPISODES, MOST_STATES = 1_000_000, 500_000
SINGLE_UPDATES, STEPPED_EPISODES = 150, 200


class Settings(NamedTuple):
    episodes: int
    discount: float
    epsilon: float
    rate: float | None
    seed: int


class Stage(NamedTuple):
    """One step of the telling: the updates that it shows, and those of the table since the step before."""

    text: str
    shown: Sequence[Update]
    changed: dict[tuple[int, int], float]


class Learned(Plan):
    """What trial has found. A position that it has never met counts 0 for every move."""

    def __init__(self, episode: Episode, start: Position, settings: Settings) -> None:
        self.title = TITLES[episode]
        super().__init__(States(start), settings.discount)
        if start.seats > 1:
            raise Unsuited(
                f"{self.title} is for one seat, and {self.states.engine} has {start.seats}. Plan with "
                "value_iteration, or learn against a bot in playground.envs.GameEnv."
            )
        if start.over:
            raise Unsuited("The game is over, so there is nothing to learn.")
        check_a_line(start, 8)
        self.states.number(start)
        self._episode, self.settings = episode, settings
        self._q = QTable(self.states, settings.rate)
        self._stages = [Stage("It knows nothing of the rules, so every move starts with Q = 0.", (), {})]
        self._untold: dict[tuple[int, int], float] = {}
        self._asked: tuple[int, QTable] = (-1, self._q)
        self.returns: list[float] = []
        """The discounted reward of each episode."""
        self.partial = False
        """Whether it was interrupted."""

    def learn(self, tick: Callable[[], object] = bool) -> None:
        episodes, discount, epsilon, _, seed = self.settings
        rng, most = stream(seed, "learning"), MOST_STATES // (1 + state_size(self.states.root) // 50)
        stepped = set(np.unique(np.geomspace(1, max(episodes, 1), STEPPED_EPISODES).round()).tolist())
        for number in range(1, episodes + 1):
            updates = list(
                self._episode(self._q, World(self.states, self.states.root, rng), discount, epsilon)
            )
            self._note(updates, f"Episode {number}", number in stepped)
            if len(self.states) > most:
                raise Unsuited(
                    f"{self.states.engine} has too many states for a table: the limit is {most:,}. If some "
                    'differ only in a count, name it, as in counters = ("score",). Or learn by features.'
                )
            tick()

    def watch(self, played: Played) -> None:
        """Learn from moves that somebody else has made. Each is a step of its own."""
        states, q = self.states, self._q
        for number, (before, notation, after) in enumerate(played):
            state, reached = states.number(before), states.number(after)
            if (move := read_move(before, notation)) not in states.moves[state]:
                continue  # a help, which no bot may use
            future = max(q[reached], default=0.0)
            if self._episode is sarsa_episode and q[reached] and played[number + 1 : number + 2]:
                then, next_notation, _ = played[number + 1]
                if then is after and (next_move := read_move(then, next_notation)) in states.moves[reached]:
                    future = q[reached][states.moves[reached].index(next_move)]
            [reward] = states.rewards(before, after, not q[reached])
            update = q.nudge(state, states.moves[state].index(move), reward, self.discount, future, False)
            self._tell(
                f"Your move {number + 1}: “{move}” earns {figure(reward)}. {self._sum(update)}.", [update]
            )
        if not played:
            self._tell("With no episodes of its own, it learns from your moves. Make one.", [])

    def _note(self, updates: list[Update], name: str, stepped: bool) -> None:
        self.returns.append(sum(each.reward * self.discount**n for n, each in enumerate(updates)))
        singly = updates[: max(0, SINGLE_UPDATES + 1 - len(self._stages))]
        for update in singly:
            move = self.states.moves[update.state][update.move]
            how = (
                f"It explores with “{move}”"
                if update.explored
                else f"It takes “{move}”, as good as any that it knows"
            )
            self._tell(f"{name}. {how}, and earns {figure(update.reward)}. {self._sum(update)}.", [update])
        if rest := updates[len(singly) :]:
            self._untold |= {(each.state, each.move): each.new for each in rest}
            if stepped:
                explored = sum(each.explored for each in updates)
                text = f"{name}: {counted(len(updates), 'move')}, {explored:,} of them exploration."
                self._tell(f"{text} The return is {figure(self.returns[-1])}.", updates)

    def _tell(self, text: str, shown: Sequence[Update]) -> None:
        changed, self._untold = self._untold | {(each.state, each.move): each.new for each in shown}, {}
        self._stages.append(Stage(text, shown, changed))

    def _sum(self, update: Update) -> str:
        old, rate, reward, future = map(figure, (update.old, update.rate, update.reward, update.future))
        target = f"{reward} + {figure(self.discount)} × {future}"
        return f"Q ← {old} + {rate} × ({target} − {old}) = {figure(update.new)}"

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(stage.text) for stage in self._stages]

    @cached_property
    def optimum(self) -> float | None:
        """What the best policy returns on average, if the game is small enough to plan."""
        root = self.states.root
        with suppress(Unsuited):
            return plan_from(Swept, root, self.discount).value(root)
        return None

    def state_of(self, position: Position | Game) -> int:
        return self.states.number(position_in(position).copy())

    def q_at(self, at: int, state: int) -> list[float]:
        if at in (-1, len(self._stages) - 1):
            return self._q[state]
        if (asked := self._asked)[0] != at:
            table = QTable(self.states)
            for stage in self._stages[: at + 1]:
                for (each, move), worth in stage.changed.items():
                    table[each][move] = worth
            asked = self._asked = at, table
        return asked[1][state]

    def trail(self, at: int) -> Sequence[tuple[int, int, bool]]:
        return [(each.state, each.move, each.explored) for each in self._stages[at].shown]

    def working(self, at: int, state: int) -> Working:
        moves, worths = self.states.moves[state], self.q_at(at, state)
        rows = [[str(move), figure(worth)] for move, worth in zip(moves, worths, strict=True)]
        line = ", ".join(f"“{move}” {worth}" for move, worth in rows[:8]) or "The game is over here."
        if here := [each for each in self._stages[at].shown if each.state == state]:
            line = f"“{moves[here[-1].move]}”: {self._sum(here[-1])}"
        return Working(
            line, {"head": ["Move", "Q"], "rows": rows, "lit": self.move_at(at, state)} if rows else None
        )


def _settings(
    position: Position, episodes: int, discount: float | None, epsilon: float, rate: float | None, seed: int
) -> Settings:
    if rate is not None and not share(rate, "The rate"):
        raise ValueError("At a rate of 0 nothing is learnt. Give one above 0, or None for one that falls.")
    count = whole_number(episodes, "The number of episodes", high=MOST_EPISODES)
    return Settings(
        count, discount_for(position, discount, 0.9), share(epsilon, "epsilon"), rate, checked_seed(seed)
    )


def _learnt(episode: Episode, game: Any, *settings: Any) -> Learned:
    start = beginning_of(game)
    plan = Learned(episode, start, _settings(start, *settings))
    if not plan.settings.episodes:
        plan.watch(game.timeline.moves() if isinstance(game, Game) else ())
    try:
        with progress("episodes", plan.settings.episodes) as tick:
            plan.learn(tick)
    except KeyboardInterrupt:
        plan.partial = True
    return plan


def q_learning(
    game: Any,
    episodes: int = 500,
    discount: float | None = None,
    epsilon: float = 0.1,
    rate: float | None = None,
    seed: int = 0,
) -> Learned:
    """Learn each move's worth by trial, from where a game for one began. An interrupt keeps what is learnt.

    The discount is by default the game's rule of that name, or else 0.9. With no `rate`, it falls as a move
    is tried more often. With 0 `episodes`, it learns from the moves that have been made in the game.
    """
    return _learnt(q_learning_episode, game, episodes, discount, epsilon, rate, seed)


def sarsa(
    game: Any,
    episodes: int = 500,
    discount: float | None = None,
    epsilon: float = 0.1,
    rate: float | None = None,
    seed: int = 0,
) -> Learned:
    """Like `q_learning`, but it learns what moves are worth to a player who goes on exploring."""
    return _learnt(sarsa_episode, game, episodes, discount, epsilon, rate, seed)


@lru_cache(maxsize=4, typed=True)
def _learnt_once(episode: Episode, start: Position, settings: Settings) -> Learned:
    """For a bot, which is asked again at every move."""
    plan = Learned(episode, start, settings)
    plan.learn()
    _ = plan.optimum  # here, and not on the event loop that draws it
    return plan


def _bot(episode: Episode) -> Bot:
    def bot(
        seen: Seen,
        moves: list[Move],
        rng: Random,
        *,
        episodes: int = 500,
        discount: float | None = None,
        epsilon: float = 0.1,
        rate: float | None = None,
        seed: int = 0,
    ) -> Any:
        position = seen.sample(rng)
        start, settings = (
            only_deal(position) or position,
            _settings(position, episodes, discount, epsilon, rate, seed),
        )
        if settings.episodes:
            plan = _learnt_once(episode, start, settings)
        else:
            plan = Learned(episode, start, settings)
            plan.watch([each for each in seen.past if each[0].rules == position.rules])
        return plan(seen, moves, rng)

    marked = only_for(partial(is_small_and_open, seats=1))(looks_back(bot))
    return in_worker(with_dial("episodes", 0, 5000)(marked))


LEARNERS = {"q_learning": _bot(q_learning_episode), "sarsa": _bot(sarsa_episode)}
