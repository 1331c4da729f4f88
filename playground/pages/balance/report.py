"""A run's findings, arranged for the lab's page: a chart, a table, and the games behind one number."""

from dataclasses import dataclass
from typing import Any

from playground.core import values
from playground.core.measures import Study
from playground.lab import words
from playground.lab.findings import Finding, findings, label
from playground.lab.run import Run
from playground.pages.balance.bench import COMPARE, SWEEP, TOURNAMENT
from playground.pages.balance.charts import Band, Dots, Heat, Intervals, point
from playground.ui.chart import Chart

DOTS = 200
"""How many of a number's games are drawn: the first, so a fair sample."""

WINS = "wins by bot"


@dataclass(frozen=True)
class Line:
    """A point of the chart, and the measure that it is a value of."""

    label: str
    measure: str
    finding: Finding


class Report:
    """Made in the run's thread. Choosing a measure or a point afterwards needs no table."""

    def __init__(self, run: Run, experiment: str, study: Study | None) -> None:
        self.run, self.experiment = run, experiment
        self._found = findings(run, study.measures if study else None, compare=experiment != SWEEP)
        self._lines = {
            name: [Line(label(run._plans[each.arm]) or "all games", name, each) for each in found]
            for name, found in self._found.items()
        }
        if experiment == TOURNAMENT and len(run._plans) == 1:
            bots = {name: self._lines.pop(f"{name} wins", None) for name in run._plans[0].names}
            wins = [Line(name, lines[0].measure, lines[0].finding) for name, lines in bots.items() if lines]
            ranked = sorted(wins, key=lambda line: -line.finding.estimate.value)
            self._lines = ({WINS: ranked} if ranked else {}) | self._lines

    @property
    def measures(self) -> list[str]:
        return list(self._lines)

    def line(self, measure: str, chosen: int) -> Line:
        lines = self._lines[measure]
        return lines[min(chosen, len(lines) - 1)]

    def chart(self, measure: str, chosen: int) -> tuple[type[Chart], dict[str, Any]]:
        lines, plans = self._lines[measure], self.run._plans
        picked = self.line(measure, chosen)
        points = [point(line.label, line.finding.estimate, n, line is picked) for n, line in enumerate(lines)]
        axis = {"measure": measure, "rate": lines[0].finding.estimate.rate}
        if self.experiment != SWEEP:
            return Intervals, Intervals.of(points, fair=self._fair(measure), **axis)
        axes = {name: list(dict.fromkeys(plan.labels[name] for plan in plans)) for name in plans[0].labels}
        titles = [plans[0].game.Rules.rule(name).label for name in axes]
        ticks = [[values.shown(value) for value in tried] for tried in axes.values()]
        for each, line in zip(points, lines, strict=True):
            at = plans[line.finding.arm].labels
            each.update(zip("xy", (tried.index(at[name]) for name, tried in axes.items()), strict=False))
        if len(axes) == 2:
            return Heat, Heat.of(points, across=ticks[0], up=ticks[1], rules=titles, **axis)
        (tried,) = axes.values()
        places = tried if type(tried[0]) in (int, float) else range(len(tried))
        points = sorted((each | {"x": places[each["x"]]} for each in points), key=lambda each: each["x"])
        return Band, Band.of(points, ticks=dict(zip(places, ticks[0], strict=True)), rule=titles[0], **axis)

    def _fair(self, measure: str) -> float | None:
        """The share of the wins that chance alone would give to a bot, or else to one seat."""
        first = self.run._plans[0]
        if any(plan.seats != first.seats for plan in self.run._plans) or first.seats == 1:
            return None
        if measure == WINS:
            return 1 / min(first.seats, len(first.names)) if "seat 0 wins" in self._found else None
        if any(len(getattr(first.rules, name)) != first.seats for name in first.game.Rules.by_seat):
            return 1 / first.seats if measure.startswith("seat ") else None  # a character may have two
        return 1 / first.seats if measure.endswith(" wins") else None

    def table(self, measure: str, chosen: int) -> dict[str, Any]:
        """Two sets of rules fit side by side, with every measure. More get a row each, for one measure."""
        if self.experiment == COMPARE:
            rows = []
            for name, lines in self._lines.items():
                rows.append(_row(name, lines, {"measure": name}, name == measure))
                if len(lines) == 1:  # such as a seat that only one side has
                    rows[-1]["figures"].insert(1 - lines[0].finding.arm, ["–", ""])
            return {"head": ["Measure", "A", "B", "B against A"], "rows": rows}
        lines, picked = self._lines[measure], self.line(measure, chosen)
        rows = [_row(line.label, [line], {"point": n}, line is picked) for n, line in enumerate(lines)]
        compared = any(line.finding.change for line in lines)
        return {"head": ["", measure, "Against the first" * compared], "rows": rows}

    def games(self, line: Line) -> list[dict[str, Any]]:
        """The first games behind a point, with the greatest value first."""
        plan, rate = self.run._plans[line.finding.arm], line.finding.estimate.rate
        games = []
        for number, value in line.finding.values.head(DOTS).items():
            text = ("no", "yes")[bool(value)] if rate else values.shown(round(float(value), 2))
            seed = str(plan.seed_of(number))
            tip = f"Game {number + 1:,}: {text}. Click to open it."
            games.append({"pick": number, "value": float(value), "text": text, "seed": seed, "tip": tip})
        return sorted(games, key=lambda game: -game["value"])

    def dots(self, line: Line, games: list[dict[str, Any]]) -> dict[str, Any]:
        return Dots.of(games, line.measure, line.finding.estimate.rate)


def _row(name: str, lines: list[Line], pick: dict[str, Any], chosen: bool) -> dict[str, Any]:
    found, change = [line.finding for line in lines], lines[-1].finding.change
    return {
        "name": name,
        "figures": [[words.number(each.estimate.value, each.estimate.rate), each.interval] for each in found],
        "verdict": words.verdict(change) if change else "",
        "real": change is not None and words.direction(change) in (words.HIGHER, words.LOWER),
        "pick": pick,
        "chosen": chosen,
    }
