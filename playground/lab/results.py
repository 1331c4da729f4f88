"""An experiment's results: its games, their replays, and what repeats them."""

import json
import threading
from collections import OrderedDict
from collections.abc import Container, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from playground.core import values
from playground.core.bots import Bot, NamedBot, Seen, name_of
from playground.core.faults import BotFault
from playground.core.game import Game
from playground.core.history.lines import History
from playground.core.history.timeline import Frame
from playground.core.words import counted
from playground.lab.batch import FINGERPRINT, OPENING, Batch
from playground.lab.pickling import pickled, unpickled
from playground.lab.plan import Plan, fingerprint
from playground.lab.statistics import Repeats, repeats_in
from playground.runtime import background
from playground.runtime.files import csv_text

# The columns with which a CSV file is enough to repeat its run.

if TYPE_CHECKING:
    import pandas as pd


def with_recipe(table: "pd.DataFrame", plan: Plan, games: int, once: Mapping[str, Any]) -> "pd.DataFrame":
    """What may be long, the start and whatever is in `once`, is in the first row alone, as JSON."""
    players = plan.players
    if len(players) == plan.seats and len(set(plan.names)) == 1:
        players = players[:1]
    table = table.assign(
        run_game=plan.game.key,
        run_rules=json.dumps(plan.rules.unusual(), ensure_ascii=False),
        run_bots=",".join(map(_as_typed, players)),
        run_seed=str(plan.seed),
        run_games=games,
        run_rotate=plan.rotate,
    )
    if plan.setup.opening:
        table["run_opening"] = plan.setup.opening
    start = {} if plan.setup.start is None else {"start": plan.setup.start}
    for name, value in {**start, **once}.items():
        table[f"run_{name}"] = [json.dumps(value, ensure_ascii=False), *[None] * len(table)][: len(table)]
    return table


def as_csv(table: "pd.DataFrame") -> str:
    filled = table.astype(object).where(table.notna(), None)
    return csv_text(filled.columns, filled.itertuples(index=False))


def _as_typed(player: Bot) -> str:
    """A bot as `--bots` takes it."""
    if not isinstance(player, NamedBot):
        return name_of(player)
    settings = (f"{name}={json.dumps(value, default=name_of)}" for name, value in player.settings)
    return ":".join([player.name, *settings])


# One game of a run, played again as a Game.


def played_again(sent: Plan | bytes, number: int, expected: int) -> list[tuple[int, Any]]:
    """Each choice, and the state of the bot's generator before it.

    A run keeps no moves, so the bots are asked again, and must answer as they did.
    """
    plan = unpickled(sent)
    rng_states: list[Any] = [None] * plan.setup.opening  # no bot made those moves

    def watched(player: Bot) -> Bot:
        def play(seen: Seen, moves: list[Any], rng: Random) -> Any:
            rng_states.append(rng.getstate())
            return player(seen, moves, rng)

        return play

    changed = ValueError(
        f"The game with seed {plan.seed_of(number)} cannot be replayed: a bot has changed since the run, "
        "or takes its chance from somewhere other than its rng. Run the simulation again."
    )
    try:
        _, choices = plan.play(number, watched)
    except BotFault as error:
        raise changed from error
    if fingerprint(choices) != expected:
        raise changed
    return list(zip(choices, rng_states[: len(choices)], strict=True))


def as_game(plan: Plan, number: int, turns: list[tuple[int, Any]]) -> Game:
    setup, seed = plan.setup_for(number), plan.seed_of(number)
    dealt = setup.start is None
    position = setup.first_position(plan.game.Engine, seed)
    history = History(Frame("", "start", position, seed, dealt=dealt, unplayed=dealt))
    for choice, rng_state in turns:
        history.note_bot_rng(rng_state)
        frame = history.after(history.now.position.legal_moves()[choice])
        assert frame
        history.add(frame)
    game = plan.game.from_history(history)
    game.take_seats([plan.players[place] for place in plan.seating(number)])
    return game


# The games that an experiment has played so far. Users get them as a `Run`.

if TYPE_CHECKING:
    import pandas as pd  # on first use: workers never need it


def cells(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Each value as one cell of a table."""
    return {name: values.written(each) if isinstance(each, tuple) else each for name, each in rules.items()}


def label_column(name: str, taken: Container[str]) -> str:
    """A varied rule may have the name of another column."""
    return f"rule_{name}" if name in taken else name


@dataclass
class Arm:
    """An arm of an experiment: one plan, and those of its games that have been played."""

    plan: Plan
    batches: list[Batch] = field(default_factory=list)

    @property
    def played(self) -> int:
        return sum(batch.games for batch in self.batches)

    def in_order(self) -> list[Batch]:
        return sorted(self.batches, key=lambda batch: batch.first)

    def missing(self) -> Iterator[range]:
        start = 0
        for batch in [*self.in_order(), Batch(self.plan.games)]:
            if start < batch.first:
                yield range(start, batch.first)
            start = batch.numbers.stop

    def numbers(self) -> list[int]:
        return [number for batch in self.in_order() for number in batch.numbers]

    def columns(self) -> dict[str, list[Any]]:
        seeds = [self.plan.seed_of(number) for number in self.numbers()]
        shown = [name for name in self._column_names() if name not in (FINGERPRINT, OPENING)]
        return {"seed": seeds} | {name: self._column(name) for name in shown}

    def _column_names(self) -> list[str]:
        return list(dict.fromkeys(chain(["moves"], *(batch.columns for batch in self.in_order()))))

    def _column(self, name: str) -> list[Any]:
        return list(chain(*(batch.columns.get(name, [None] * batch.games) for batch in self.in_order())))

    def repeats(self) -> Repeats:
        """Two games are the same if their bots, their moves and their results are."""
        if len(set(self._column(FINGERPRINT))) == self.played:
            return Repeats()
        numbers, rows = self.numbers(), zip(*map(self._column, self._column_names()), strict=True)
        games = dict(zip(numbers, map(repr, rows), strict=True))  # a result may hold a list, or NaN
        openings = dict(zip(numbers, self._column(OPENING), strict=True))
        return repeats_in(games, lambda n: (self.plan.table_for(n), openings[n]), self.plan.setup.opening > 0)

    @property
    def over_in_the_opening(self) -> int:
        """How many games ended before any bot had moved."""
        opening = self.plan.setup.opening
        return sum(moves <= opening for moves in self._column("moves")) if opening else 0

    def table(self) -> "pd.DataFrame":
        """The games as a DataFrame, indexed by their numbers."""
        import pandas as pd

        table = pd.DataFrame(self.columns(), index=self.numbers())
        for place, (name, value) in enumerate(self.labels().items()):
            table.insert(place, label_column(name, table), value)
        return table

    def labels(self) -> dict[str, Any]:
        return cells(self.plan.labels)

    def replay(self, number: int, on: Executor = background.INLINE) -> Game:
        batch = next(batch for batch in self.batches if number in batch.numbers)
        sent = self.plan if on is background.INLINE else pickled([self.plan])[0]
        fingerprint = batch.columns[FINGERPRINT][number - batch.first]
        turns = background.start(played_again, sent, number, fingerprint, on=on).result()
        return as_game(self.plan, number, turns)


def variety(arms: Sequence[Arm]) -> list[str]:
    """Remarks on how few games differed, in the arm that had fewest, and how many no bot had a say in."""
    said, counts = [], [(arm.repeats(), arm.played) for arm in arms]
    if few := [(repeats, played) for repeats, played in counts if repeats.matter(played)]:
        repeats, played = max(few, key=lambda each: len(each[0].originals) / each[1])
        where = "" if len(arms) == 1 else f"Games repeat in {len(few):,} of these {len(arms):,} runs. "
        said.append(where + repeats.in_words(played))
    if over := sum(arm.over_in_the_opening for arm in arms):
        said.append(f"The random opening ended {counted(over, 'game')} before any bot had moved.")
    return said


class Results:
    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = list(plans)
        self.arms = [Arm(plan) for plan in plans]
        self.wanted = sum(plan.games for plan in plans)

    @property
    def played(self) -> int:
        return sum(arm.played for arm in self.arms)

    @property
    def partial(self) -> bool:
        return self.played < self.wanted

    def rounds(self) -> Generator["Results", None, None]:
        yield self

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        tables = [arm.table() for arm in self.arms]
        table = pd.concat([each for each in tables if len(each)] or tables[:1], ignore_index=True)
        table.attrs["partial"] = self.partial
        return table

    def csv(self) -> str:
        """The table, with what it takes to repeat each arm."""
        import pandas as pd

        arms = [arm for arm in self.arms if arm.played] or self.arms[:1]
        return as_csv(pd.concat([with_recipe(arm.table(), arm.plan, arm.plan.games, {}) for arm in arms]))


class Experiment(Protocol):
    """Games that are played in rounds, where a round may depend on those before it."""

    wanted: int

    @property
    def played(self) -> int: ...

    @property
    def partial(self) -> bool: ...

    def rounds(self) -> Generator[Results, None, None]: ...


class Tabulated(Experiment, Protocol):
    def csv(self) -> str: ...


# Games that have been played, kept so that a later run of the same rules goes on from them.


class GameCache:
    """The latest rules' games, for all dashboards: a class tries the same few, and all need the defaults."""

    KEPT = 32

    def __init__(self) -> None:
        self._batches: OrderedDict[Any, list[Batch]] = OrderedDict()
        self._lock = threading.Lock()

    def resumed(self, plans: list[Plan]) -> Results:
        results = Results(plans)
        with self._lock:
            for arm in results.arms:
                arm.batches += self._batches.get((arm.plan.game, arm.plan.rules), ())
        return results

    def keep(self, results: Results) -> None:
        with self._lock:
            for arm in results.arms:
                key = arm.plan.game, arm.plan.rules
                known = self._batches.pop(key, [])
                longer = arm.played > sum(batch.games for batch in known)
                self._batches[key] = list(arm.batches) if longer else known
            while len(self._batches) > self.KEPT:
                self._batches.popitem(last=False)
