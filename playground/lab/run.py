"""A run: the games that have been played, and what they say."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain
from typing import TYPE_CHECKING, Any

from playground.core import values
from playground.core.bots import BotFault
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.spreadsheet import csv_text
from playground.core.words import counted
from playground.lab import words
from playground.lab.batch import Batch
from playground.lab.measures import measured
from playground.lab.parcel import packed
from playground.lab.plan import Plan
from playground.lab.replay import as_game, played_again
from playground.lab.statistics import Estimate, difference, estimate

if TYPE_CHECKING:
    import pandas as pd  # on first use: workers never need it


class RunFault(BotFault):
    """A run has stopped. `run` holds the games that were finished, and `seed` names the one that failed."""

    run: "Run"
    seed: int | None = None


class Run:
    """The games of one or more plans, which are its arms."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self._plans = list(plans)
        self._batches: list[list[Batch]] = [[] for _ in plans]
        self._table: pd.DataFrame | None = None

    @property
    def partial(self) -> bool:
        """Whether it was stopped before all of its games were played."""
        return len(self) < self._wanted

    def __len__(self) -> int:
        return sum(self._played(arm) for arm in range(len(self._plans)))

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each game."""
        import pandas as pd

        if self._table is None:
            arms = [self._games(arm) for arm in range(len(self._plans))]
            self._table = pd.concat([arm for arm in arms if len(arm)] or arms[:1], ignore_index=True)
            self._table.attrs["partial"] = self.partial
        return self._table

    def summary(self) -> "pd.DataFrame":
        """Each measure with its 95% interval, and the number of games that it applies to."""
        import pandas as pd

        keys = [*self._plans[0].labels, "measure"]
        rows = [
            [*map(_cell, plan.labels.values()), name, *estimate(found)[:4]]
            for arm, plan in enumerate(self._plans)
            for name, found in measured(plan, self._games(arm)).items()
        ]
        return pd.DataFrame(rows, columns=[*keys, *Estimate._fields[:4]]).set_index(keys)

    def against(self, baseline: "Run") -> "pd.DataFrame":
        """How each measure differs from another run's, over the seeds that both have played."""
        import pandas as pd

        if not isinstance(baseline, Run) or len(self._plans) > 1 or len(baseline._plans) > 1:
            raise ValueError(f"against() compares two results of pg.simulate, not {quoted(baseline)}.")
        ours, theirs = self._plans[0], baseline._plans[0]
        if (ours.game.key, ours.seed) != (theirs.game.key, theirs.seed):
            raise ValueError(
                f"Compare runs of one game on the same seed, not {ours.game.title} on {ours.seed} "
                f"with {theirs.game.title} on {theirs.seed}."
            )
        old, new = baseline._games(0).align(self._games(0), join="inner", axis=0)
        before, rows = measured(theirs, old), {}
        for name, after in measured(ours, new).items():
            if name in before:
                change = difference(before[name], after)
                rows[name] = [before[name].mean(), after.mean(), *change[:3], words.verdict(change)]
        columns = ["baseline", "value", "difference", "low", "high", "verdict"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("measure")

    def replay(self, row: int) -> Game:
        """That row of the table as a Game, at its end."""
        row = whole_number(row, "The row", high=len(self) - 1)
        arm = 0
        while row >= (played := self._played(arm)):
            arm, row = arm + 1, row - played
        return self._replay(arm, self._numbers(arm)[row])

    def __repr__(self) -> str:
        games = counted(len(self), "game")
        return (
            f"<Run of {self._plans[0].game.title}: {games}{f' of {self._wanted:,}, partial' * self.partial}>"
        )

    # An arm

    def _add(self, arm: int, batch: Batch) -> None:
        if batch.games:
            self._batches[arm].append(batch)
            self._table = None

    @property
    def _wanted(self) -> int:
        return sum(plan.games for plan in self._plans)

    def _played(self, arm: int) -> int:
        return sum(batch.games for batch in self._batches[arm])

    def _in_order(self, arm: int) -> list[Batch]:
        return sorted(self._batches[arm], key=lambda batch: batch.first)

    def _numbers(self, arm: int) -> list[int]:
        return _numbers(self._in_order(arm))

    def _missing(self, arm: int) -> Iterator[range]:
        start = 0
        for batch in [*self._in_order(arm), Batch(self._plans[arm].games)]:
            if start < batch.first:
                yield range(start, batch.first)
            start = batch.first + batch.games

    def _games(self, arm: int) -> "pd.DataFrame":
        """One arm's table, by the games' numbers."""
        import pandas as pd

        plan, batches = self._plans[arm], self._in_order(arm)
        numbers = _numbers(batches)
        table = pd.DataFrame({"seed": [plan.seed_of(number) for number in numbers]}, index=numbers)
        for name in dict.fromkeys(chain(["moves"], *(batch.columns for batch in batches))):
            if name != "fingerprint":
                table[name] = list(chain(*(b.columns.get(name, [None] * b.games) for b in batches)))
        for place, (name, value) in enumerate(plan.labels.items()):
            table.insert(place, f"rule_{name}" if name in table else name, _cell(value))
        return table

    def _replay(self, arm: int, number: int, executor: Executor | None = None) -> Game:
        batch = next(batch for batch in self._batches[arm] if 0 <= number - batch.first < batch.games)
        plan, task = self._plans[arm], (number, batch.columns["fingerprint"][number - batch.first])
        if executor:
            return as_game(plan, number, executor.submit(played_again, packed([plan])[0], *task).result())
        return as_game(plan, number, played_again(plan, *task))

    def _csv(self) -> str:
        table = self.table.astype(object).where(self.table.notna(), None)
        return csv_text(table.columns, table.itertuples(index=False))

    # Faults

    def _stopped(self, why: str) -> RunFault:
        fault = RunFault(why)
        fault.run = self
        return fault

    def _failed(self, arm: int, number: int, why: str, traceback: str = "") -> RunFault:
        plan = self._plans[arm]
        seed, rules = plan.seed_of(number), plan.rules_of(number)
        changed = ", ".join(f"{name}={value!r}" for name, value in rules.unusual().items())
        bots = ", ".join(plan.names[place] for place in plan.seating(number))
        fault = self._stopped(f"The game with seed {seed} failed. {why}")
        fault.seed = seed
        fault.add_note(
            f"To repeat it, simulate {rules.declared_by.__name__}({changed}) with games=1, seed={seed} "
            f"and these bots in the seats: {bots}.\n{traceback}".rstrip()
        )
        return fault


def _numbers(batches: list[Batch]) -> list[int]:
    return [number for batch in batches for number in range(batch.first, batch.first + batch.games)]


def _cell(value: object) -> Any:
    return values.written(value) if isinstance(value, tuple) else value
