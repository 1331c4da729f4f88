"""What a run says: each measure in each arm, beside the first arm."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from importlib.util import find_spec
from typing import Any, NamedTuple

from playground.core import values
from playground.core.rules import FrozenRules, rules_class
from playground.core.words import counted, listed
from playground.lab import statistics
from playground.lab.measures import measured
from playground.lab.plan import Plan
from playground.lab.results import Arm, Results, label_column, variety
from playground.lab.statistics import Estimate, Sample, difference, estimate

HAS_PANDAS = find_spec("pandas") is not None
"""A static site has none."""

FROM_THE_START = "Every game begins at the given start, not with a fresh deal."


class Finding(NamedTuple):
    arm: int
    estimate: Estimate
    change: Estimate | None
    """From the first arm."""
    sample: Sample
    played: int

    @property
    def different(self) -> int:
        """How many of the games behind it differed."""
        return self.sample.repeats.different(self.sample.values.index)

    @property
    def interval(self) -> str:
        """The interval as text. It says so if the measure leaves out many of the games."""
        if self.estimate.games < 0.95 * self.played:
            return f"{statistics.interval(self.estimate)}, in {self.estimate.games:,} of {self.played:,}"
        return statistics.interval(self.estimate)


def findings(
    results: Results, shown: Sequence[str] | None = None, compare: bool = True
) -> dict[str, list[Finding]]:
    """What a run found, for all measures or those `shown`.

    Arms are compared on the seeds that all have played.
    """
    found: dict[str, list[Finding]] = {name: [] for name in shown or ()}
    tables = {number: _table(arm) for number, arm in enumerate(results.arms) if arm.played}
    if compare and results.partial and tables:
        shared = reduce(lambda one, other: one.intersection(other), (t.index for t in tables.values()))
        tables = {arm: table.reindex(shared) for arm, table in tables.items()}
    first: dict[str, Sample] = {}
    for arm, table in tables.items():
        measures = measured(results.plans[arm], table, results.arms[arm].repeats())
        first = first if arm else measures
        for name, sample in measures.items():
            if not shown or name in shown:
                change = difference(first[name], sample) if arm and compare and name in first else None
                found.setdefault(name, []).append(Finding(arm, estimate(sample), change, sample, len(table)))
    return {name: each for name, each in found.items() if each}


def _table(arm: Arm) -> Any:
    if HAS_PANDAS:
        return arm.table()
    from playground.lab.plain_table import PlainTable  # on first use: workers never need NumPy

    columns = arm.columns()
    labels = {label_column(name, columns): [value] * arm.played for name, value in arm.labels().items()}
    return PlainTable(labels | columns, arm.numbers())


def label(plan: Plan) -> str:
    """A rule is named; a label such as a trial's or a bot's speaks for itself."""
    rules = plan.game.Rules.declared()
    return ", ".join(
        f"{rules[name].label} {values.shown(value)}" if name in rules else str(value)
        for name, value in plan.labels.items()
    )


def text(results: Results, found: dict[str, list[Finding]]) -> str:
    """The findings as text for a terminal."""
    first, rows = results.plans[0], []
    for name, each in found.items():
        for finding in each:
            arm, value, change = finding[:3]
            heads = [name if finding is each[0] else "", label(results.plans[arm])]
            figures = [statistics.number(value.value, value.rate), f"({finding.interval})"]
            rows.append([*heads, *figures, statistics.verdict(change) if change else ""])
    partial = f" of {results.wanted:,} (partial)" if results.partial else ""
    games = counted(results.played, "game")
    title = f"{first.game.title}: {games}{partial}, seed {first.seed}. Intervals are 95%."
    page = "\n".join([title, *setting(results.plans), *cautions(results, found), "", *aligned(rows)])
    return page.replace("−", "-")  # which any console can print


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True) if w).rstrip() for row in rows]


def changes(rules: FrozenRules, leave_out: Collection[str] = ()) -> list[str]:
    """The rules that differ from the defaults, as a page shows them."""
    unusual = {name: value for name, value in rules.unusual().items() if name not in leave_out}
    return [f"{rules_class(rules).rule(name).label} {values.shown(value)}" for name, value in unusual.items()]


def setting(plans: list[Plan], varied: Collection[str] = ()) -> Iterator[str]:
    """What the figures are of, and what would mislead in them. A study's trials speak for themselves."""
    last = plans[-1]
    if "trial" in last.labels:
        return
    yield f"Played by {listed(dict.fromkeys(last.names))}."
    if changed := changes(last.rules, [*last.labels, *varied]):
        yield f"Changed: {'; '.join(changed)}."
    if last.setup.opening:
        yield f"Every game opens with {counted(last.setup.opening, 'random move')}."
    if last.setup.start is not None:
        yield FROM_THE_START
        return
    for name in last.game.Rules.by_seat:
        what = last.game.Rules.rule(name).label
        if not last.rotate:
            yield f"{what} keep their seats, so each one's wins are also its seat's. --rotate parts them."


def cautions(results: Results, found: dict[str, list[Finding]]) -> list[str]:
    """What must be known to read these figures rightly."""
    said = variety(results.arms)
    if several := [name for name, each in found.items() if any(f.sample.seats > 1 for f in each)]:
        names = listed(name.removesuffix(" wins") for name in several)
        said.append(f"Wins are for each seat held, since {names} had more than one.")
    return said
