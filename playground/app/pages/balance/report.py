"""A run's findings, arranged for the lab's page: points, a table, and the games behind one number."""

from dataclasses import dataclass
from typing import Any

from playground.app.pages.balance.settings import COMPARE, SWEEP, TOURNAMENT
from playground.core import values
from playground.core.measures import Study
from playground.lab import statistics
from playground.lab.findings import Finding, cautions, findings, label
from playground.lab.results import Results

DOTS = 200
"""How many of a number's games are drawn: the first, so a fair sample."""

WINS = "wins by bot"


@dataclass(frozen=True)
class ChartPoint:
    """A point of the chart, and the measure that it is a value of."""

    label: str
    measure: str
    finding: Finding


class Report:
    """A run's figures, ready to show.

    It is made in the run's thread, so choosing one later needs no table.
    """

    def __init__(self, results: Results, experiment: str, study: Study | None) -> None:
        self.results, self.experiment = results, experiment
        self._found = findings(results, study.measures if study else None, compare=experiment != SWEEP)
        self.opening = results.plans[0].setup.opening
        self.cautions = cautions(results, self._found)
        self.lines = {
            name: [ChartPoint(label(results.plans[each.arm]) or "all games", name, each) for each in found]
            for name, found in self._found.items()
        }
        if experiment == TOURNAMENT and len(results.plans) == 1:
            bots = {name: self.lines.pop(f"{name} wins", None) for name in results.plans[0].names}
            wins = [
                ChartPoint(name, lines[0].measure, lines[0].finding) for name, lines in bots.items() if lines
            ]
            ranked = sorted(wins, key=lambda line: -line.finding.estimate.value)
            self.lines = ({WINS: ranked} if ranked else {}) | self.lines

    @property
    def measures(self) -> list[str]:
        return list(self.lines)

    def line(self, measure: str, chosen: int) -> ChartPoint:
        lines = self.lines[measure]
        return lines[min(chosen, len(lines) - 1)]

    def fair_share(self, measure: str) -> float | None:
        """The share of the wins that chance alone would give to one seat."""
        first = self.results.plans[0]
        if any(plan.seats != first.seats for plan in self.results.plans) or first.seats == 1:
            return None
        if measure == WINS:
            return 1 / first.seats if "seat 0 wins" in self._found else None
        return 1 / first.seats if measure.endswith(" wins") else None

    def table(self, measure: str, chosen: int) -> dict[str, Any]:
        """Two sets of rules fit side by side, with every measure. More get a row each, for one measure."""
        if self.experiment == COMPARE:
            rows = []
            for name, lines in self.lines.items():
                rows.append(_row(name, lines, {"measure": name}, name == measure))
                rows[-1]["side"] = self.line(name, chosen).finding.arm if name == measure else None
                if len(lines) == 1:  # such as a seat that only one side has
                    rows[-1]["figures"].insert(1 - lines[0].finding.arm, ["–", ""])
            return {"head": ["Measure", "A", "B", "B against A"], "rows": rows}
        lines, picked = self.lines[measure], self.line(measure, chosen)
        rows = [_row(line.label, [line], {"point": n}, line is picked) for n, line in enumerate(lines)]
        compared = any(line.finding.change for line in lines)
        return {"head": ["", measure, "Against the first" if compared else ""], "rows": rows}

    def games(self, line: ChartPoint) -> list[dict[str, Any]]:
        """The first games behind a point, with the greatest value first."""
        plan, rate = self.results.plans[line.finding.arm], line.finding.estimate.rate
        games = []
        for number, value in line.finding.sample.values.head(DOTS).items():
            text = ("yes" if value else "no") if rate else values.shown(round(float(value), 2))
            seed = str(plan.seed_of(number))
            tip = f"Game {number + 1:,}: {text}. Click to open it."
            games.append({"pick": number, "value": float(value), "text": text, "seed": seed, "tip": tip})
        return sorted(games, key=lambda game: -game["value"])


def _row(name: str, lines: list[ChartPoint], pick: dict[str, Any], chosen: bool) -> dict[str, Any]:
    found, change = [line.finding for line in lines], lines[-1].finding.change
    return {
        "name": name,
        "figures": [
            [statistics.number(each.estimate.value, each.estimate.rate), each.interval] for each in found
        ],
        "verdict": statistics.verdict(change) if change else "",
        "real": change is not None and statistics.direction(change) in (statistics.HIGHER, statistics.LOWER),
        "pick": pick,
        "chosen": chosen,
    }
