"""What a run says: each measure in each arm, beside the first arm."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from playground.core import values
from playground.core.words import counted
from playground.lab import words
from playground.lab.measures import measured
from playground.lab.plan import Plan
from playground.lab.run import Run
from playground.lab.statistics import Estimate, difference, estimate


class Finding(NamedTuple):
    arm: int
    estimate: Estimate
    change: Estimate | None
    """From the first arm, on the seeds that both have played."""


def findings(run: Run, shown: Sequence[str] | None = None, compare: bool = True) -> dict[str, list[Finding]]:
    """By measure: all of them, or those `shown`."""
    found: dict[str, list[Finding]] = {name: [] for name in shown or ()}
    first: dict[str, Any] = {}
    for arm, plan in enumerate(run._plans):
        games = run._games(arm)
        measures = measured(plan, games)
        if not arm:
            first, played_first = measures, games.index
        for name, series in measures.items():
            if shown and name not in shown:
                continue
            change = None
            if arm and compare and name in first:
                before = first[name][first[name].index.isin(games.index)]
                after = series[series.index.isin(played_first)]
                change = difference(before, after) if len(before) and len(after) else None
            found.setdefault(name, []).append(Finding(arm, estimate(series), change))
    return {name: each for name, each in found.items() if each}


def label(plan: Plan) -> str:
    """A rule is named; a label such as a trial's or a bot's speaks for itself."""
    rules = plan.game.Rules.declared()
    return ", ".join(
        f"{rules[name].label} {values.written(value)}" if name in rules else str(value)
        for name, value in plan.labels.items()
    )


def text(run: Run, found: dict[str, list[Finding]]) -> str:
    """For a terminal."""
    first, rows = run._plans[0], []
    for name, each in found.items():
        for arm, value, change in each:
            heads = [name * (arm == each[0].arm), label(run._plans[arm])]
            figures = [words.number(value.value, value.rate), f"({words.interval(value)})"]
            rows.append([*heads, *figures, words.verdict(change) if change else ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True) if w).rstrip() for row in rows]
    partial = f" of {run._wanted:,} (partial)" * run.partial
    title = f"{first.game.title}: {counted(len(run), 'game')}{partial}, seed {first.seed}. Intervals are 95%."
    return "\n".join([title, "", *lines]).replace("−", "-")  # which any console can print
