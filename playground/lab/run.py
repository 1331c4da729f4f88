"""A run: the games that have been played, and what they say."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from playground.core.checks import whole_number
from playground.core.errors import quoted, unknown
from playground.core.faults import BotFault
from playground.core.game import Game
from playground.core.words import counted
from playground.lab.findings import findings
from playground.lab.measures import measured
from playground.lab.results import Results, label_column, variety
from playground.lab.statistics import Estimate, difference, estimate, verdict

if TYPE_CHECKING:
    import pandas as pd  # on first use: workers never need it


class RunFault(BotFault):
    """A run has stopped. `run` holds the games that were finished, and `seed` names the one that failed."""

    run: "Run"
    seed: int | None = None


class Run:
    """What `pg.simulate` and `pg.sweep` return."""

    def __init__(self, results: Results) -> None:
        self._results = results

    @property
    def partial(self) -> bool:
        """Whether it was stopped before all of its games were played."""
        return self._results.partial

    def __len__(self) -> int:
        return self._results.played

    @cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each game."""
        return self._results.table()

    @property
    def different(self) -> int:
        """How many of its games differed, in their rules, bots, moves or result."""
        return sum(arm.played - len(arm.repeats().originals) for arm in self._results.arms)

    def estimate(self, measure: str) -> Estimate:
        """One measure's `value`, with `low` and `high`. Unlike `summary`, it needs no pandas."""
        if len(self._results.arms) > 1:
            raise ValueError("A sweep has an estimate for each set of rules. Read them from summary().")
        if measure not in (found := findings(self._results)):
            raise unknown("measure", measure, found)
        return found[measure][0].estimate

    def summary(self) -> "pd.DataFrame":
        """Each measure with its 95% interval, and the number of games that it applies to.

        Where games repeat each other, it also has how many of them were `different`.
        """
        import pandas as pd

        arms = [(arm, arm.repeats()) for arm in self._results.arms]
        repeated = any(repeats.matter(arm.played) for arm, repeats in arms)
        figures = [*Estimate._fields[:4], *["different"] * repeated]
        keys = [label_column(name, ["measure", *figures]) for name in self._results.plans[0].labels]
        rows = []
        for arm, repeats in arms:
            for name, sample in measured(arm.plan, arm.table(), repeats).items():
                different = [repeats.different(sample.values.index)] if repeated else []
                rows.append([*arm.labels().values(), name, *estimate(sample)[:4], *different])
        return pd.DataFrame(rows, columns=[*keys, "measure", *figures]).set_index([*keys, "measure"])

    def against(self, baseline: Self) -> "pd.DataFrame":
        """How each measure differs from another run's, over the seeds that both have played."""
        import pandas as pd

        if not isinstance(baseline, Run) or len(self._results.arms + baseline._results.arms) > 2:
            raise ValueError(f"against() compares two results of pg.simulate, not {quoted(baseline)}.")
        [arm], [other] = self._results.arms, baseline._results.arms
        ours, theirs = arm.plan, other.plan
        if (ours.game.key, ours.seed) != (theirs.game.key, theirs.seed):
            raise ValueError(
                f"Compare runs of one game on the same seed, not {ours.game.title} on {ours.seed} "
                f"with {theirs.game.title} on {theirs.seed}."
            )
        old, new = other.table().align(arm.table(), join="inner", axis=0)
        before, rows = measured(theirs, old, other.repeats()), {}
        for name, after in measured(ours, new, arm.repeats()).items():
            if name in before:
                change = difference(before[name], after)
                values = estimate(before[name]).value, estimate(after).value
                rows[name] = [*values, *change[:3], verdict(change)]
        columns = ["baseline", "value", "difference", "low", "high", "verdict"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("measure")

    def replay(self, row: int) -> Game:
        """That row of the table as a Game, at its end."""
        row = whole_number(row, "The row", high=len(self) - 1)
        for arm in self._results.arms:
            if row < arm.played:
                break
            row -= arm.played
        return arm.replay([number for batch in arm.in_order() for number in batch.numbers][row])

    def __repr__(self) -> str:
        partial = f" of {self._results.wanted:,}, partial" if self.partial else ""
        said = "".join(f". {each.removesuffix('.')}" for each in variety(self._results.arms))
        return f"<Run of {self._results.plans[0].game.title}: {counted(len(self), 'game')}{partial}{said}>"
