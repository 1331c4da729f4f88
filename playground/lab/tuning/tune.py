"""`pg.tune`, and its result in words."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.core import values
from playground.core.words import counted
from playground.lab import statistics
from playground.lab.findings import aligned, setting
from playground.lab.plan import setup_of
from playground.lab.results import variety
from playground.lab.run import Run
from playground.lab.simulate import carry_out
from playground.lab.tuning.goals import MISSED
from playground.lab.tuning.tuner import Tuner

# What a tuner has found, for people to read.

if TYPE_CHECKING:
    import pandas as pd


class Tuned:
    """What `pg.tune` returns. `rules` are the best found, and `run` is their games on fresh seeds."""

    def __init__(self, tuner: Tuner) -> None:
        self._tuner = tuner
        self.rules: Any = tuner.verdict.plans[0].rules.thaw()
        self.run = Run(tuner.verdict)
        self.met = tuner.met
        """Whether the run is whole, and each of its intervals lies inside its goal."""
        self.partial = tuner.partial

    @cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each set of rules tried, the best first. The search's figures flatter the best."""
        return self._tuner.table()

    @cached_property
    def effects(self) -> "pd.DataFrame":
        """Which rules mattered: how far each alone moves each measure from the best rules, by estimate."""
        import pandas as pd

        return pd.DataFrame(self._tuner.effects).rename_axis("rule")

    def __repr__(self) -> str:
        tuner, given = self._tuner, self._tuner.given
        found = [f"{name}={values.written(new)}" for name, (_, new) in changes_found(tuner).items()]
        rows = [
            [name, goal, figure, f"({interval})" if interval else "", verdict]
            for name, goal, figure, interval, verdict in verdict_rows(tuner)
        ]
        tried = f"{counted(len(tuner.games), 'set')} of rules tried in {counted(tuner.games.total(), 'game')}"
        lines = [
            f"{given.game.title}: {tried}, seed {given.seed}.",
            *setting([given], tuner.space.axes),
            "",
            f"Best found: {'; '.join(found) or 'the rules as given'}",
            *aligned(rows),
            "",
            conclusion(tuner),
        ]
        return "\n".join(lines).replace("−", "-")


def changes_found(tuner: Tuner) -> dict[str, tuple[Any, Any]]:
    """The given value and the best one, of each rule in which they differ."""
    given, best = vars(tuner.given.rules), tuner.space.values(tuner.ranking[0])
    return {name: (given[name], value) for name, value in best.items() if value != given[name]}


def verdict_rows(tuner: Tuner) -> list[list[str]]:
    """For each goal: its measure, the goal, the figure on fresh seeds, its interval, and the verdict."""
    rows = []
    for name, found in tuner.estimates().items():
        goal, rate = tuner.goals[name], name in tuner.forecasts and tuner.forecasts[name].rate
        figures = (
            [statistics.number(found.value, found.rate), statistics.interval(found)] if found else ["", ""]
        )
        rows.append([name, goal.text(rate), *figures, goal.verdict(found)])
    return rows


def conclusion(tuner: Tuner) -> str:
    """Whether the goals are met, and on what evidence."""
    return " ".join([_met_or_not(tuner), *variety(tuner.verdict.arms)])


def _met_or_not(tuner: Tuner) -> str:
    fresh = counted(tuner.verdict.played, "fresh game")
    if any(found and found.independent for found in tuner.estimates().values()):
        fresh += ", with 95% intervals"
    if tuner.partial:
        return "Not confirmed: the run was stopped, and these are the best rules so far."
    if tuner.met:
        return f"Every goal is met on {fresh}."
    if any(row[-1] == MISSED for row in verdict_rows(tuner)):
        return f"Not met on {fresh}. Try other rules, wider ranges or more games."
    return f"Not confirmed on {fresh}. More games would narrow them."


# `pg.tune`: ask for the outcome, and get the rules.

if TYPE_CHECKING:
    pass

TUNING_GAMES = 30_000


def tune(
    rules: Any,
    values: Mapping[str, Iterable[Any]],
    goals: Mapping[str, tuple[float | None, float | None]],
    games: int = TUNING_GAMES,
    bots: Any = None,
    seed: int = 0,
    *,
    confirm: int | None = None,
    start: Mapping[str, Any] | None = None,
    rotate: bool = False,
    opening: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> "Tuned":
    """Search these values of some rules for the smallest change that meets the goals. See docs/tuning.md.

    A goal is (low, high) for a measure, with None for an open end. `games` is the whole budget. Of it,
    `confirm` games (a third by default) measure the best rules again, on seeds that the search never
    saw. The rest is as for `simulate`. An interrupt returns the best so far, which is then not `met`.
    """
    # on first use: workers never need NumPy

    tuner = Tuner(setup_of(rules, start).opened(opening), values, goals, games, bots, seed, rotate, confirm)
    carry_out(tuner, workers, executor)
    return Tuned(tuner)
