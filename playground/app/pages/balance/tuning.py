"""A tuner's findings for the lab's page: the verdict, the rules tried, and which rules mattered."""

import math
from typing import Any

from bokeh.models import FixedTicker, LogScale, NumeralTickFormatter
from bokeh.models.annotations.geometry import BoxAnnotation
from bokeh.models.tools import HoverTool

from playground.core import values
from playground.core.words import counted
from playground.lab import statistics
from playground.lab.tuning.tune import changes_found, conclusion, verdict_rows
from playground.lab.tuning.tuner import Tuner
from playground.ui.chart import BLUE, ORANGE, Chart, columns, span

GREEN = "#1f9d55"


class TuningReport:
    """What the tuner knew at one moment, ready to show. It is made in the run's thread."""

    def __init__(self, tuner: Tuner) -> None:
        self.measures = list(tuner.goals) if tuner.effects else []
        self.best = tuner.verdict.plans[0].setup
        self.opening = self.best.opening
        self._goals, self._effects = tuner.goals, tuner.effects
        self._rates = {name: each.rate for name, each in tuner.forecasts.items()}
        self._labels = {name: self.best.game.Rules.rule(name).label for name in tuner.space.axes}
        points = tuner.ranking[::-1] if self.measures else []  # the best is drawn last, on top
        self._names = [self._named(tuner.space.values(point)) for point in points]
        self._games = [tuner.games[point] for point in points]
        self._seen = {name: list(map(tuner.forecasts[name].seen, points)) for name in self.measures}
        self._expected = {name: tuner.forecasts[name].expected(points).tolist() for name in self.measures}
        changes = [
            f"{self._labels[name]}: {values.shown(old)}\u00a0→\u00a0{values.shown(new)}"
            for name, (old, new) in changes_found(tuner).items()
        ]
        self.changes = " · ".join(changes) or "the rules as they are"
        self._summary = {
            "best": self.changes,
            "goals": verdict_rows(tuner),
            "conclusion": conclusion(tuner),
            "met": tuner.met,
            "tried": f"{counted(len(points), 'set')} of rules in {counted(sum(self._games), 'game')}",
            "confirming": tuner.verdict.played > 0,
        }

    def state(self, measure: str, other: str | None) -> dict[str, Any]:
        moves = self._effects[measure]
        most = max(moves.values()) or 1
        mattered = [
            [self._labels[rule], moves[rule] / most, statistics.size(moves[rule], self._rates[measure])]
            for rule in sorted(moves, key=lambda rule: -moves[rule])
        ]
        return self._summary | {
            "measures": self.measures,
            "measure": measure,
            "other": other,
            "mattered": mattered,
        }

    def search(self, measure: str) -> dict[str, Any]:
        """Each set of rules by its games, and by what they showed."""
        spent = {"title": "games spent on a set of rules", "rate": False, "goal": None}
        return self._chart(self._games, self._seen[measure], spent, self._axis(measure), [measure])

    def trade_off(self, measure: str, other: str) -> dict[str, Any]:
        """One measure against another, by the tuner's estimates, since most sets have few games."""
        xs, ys = self._expected[other], self._expected[measure]
        return self._chart(xs, ys, self._axis(other), self._axis(measure), [other, measure])

    def _axis(self, measure: str) -> dict[str, Any]:
        goal = [end if math.isfinite(end) else None for end in self._goals[measure]]
        return {"title": measure, "rate": self._rates[measure], "goal": goal}

    def _chart(
        self, xs: list[Any], ys: list[float], across: dict[str, Any], up: dict[str, Any], measures: list[str]
    ) -> dict[str, Any]:
        dots = []
        for place, (name, games, x, y) in enumerate(zip(self._names, self._games, xs, ys, strict=True)):
            figures = zip(measures, [x, y][-len(measures) :], strict=True)
            said = ", ".join(
                f"{each} {statistics.number(value, self._rates[each])}" for each, value in figures
            )
            dot = {"x": x, "y": y, "tip": f"{name}: {said}, {counted(games, 'game')}"}
            if place == len(xs) - 1:
                dot |= {"color": ORANGE, "marker": "diamond", "size": 20, "alpha": 1}
            else:
                size = 5 + 9 * math.sqrt(games / max(self._games))
                dot |= {"color": BLUE, "marker": "circle", "size": size, "alpha": 0.5}
            if math.isfinite(y):
                dots.append(dot)
        shown = columns(dots, "x", "y", "tip", "color", "marker", "size", "alpha")
        return {"columns": shown, "across": across, "up": up}

    def _named(self, rules: dict[str, Any]) -> str:
        return ", ".join(f"{self._labels[name]} {values.shown(value)}" for name, value in rules.items())


class TradeOff(Chart):
    """A dot for each set of rules tried, a diamond for the best, and the goals as a box."""

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border_right = 16
        plot.xaxis.formatter, plot.yaxis.formatter = NumeralTickFormatter(), NumeralTickFormatter()
        plot.xaxis[0].ticker.desired_num_ticks = 4
        box = BoxAnnotation(fill_color=GREEN, fill_alpha=0.15, level="underlay", name="goal")
        box.update(line_color=GREEN, line_alpha=1, line_dash="dashed")
        plot.add_layout(box)
        looks = {name: name for name in ("color", "marker", "size", "alpha")}
        dots = plot.scatter("x", "y", source=source, **looks)
        plot.add_tools(HoverTool(renderers=[dots], tooltips="@tip", limit=1))

    def arrange(self, plot: Any) -> None:
        left, right = self._fit(plot.xaxis[0], plot.x_range, "x", self.data["across"])
        bottom, top = self._fit(plot.yaxis[0], plot.y_range, "y", self.data["up"])
        plot.select_one({"name": "goal"}).update(left=left, right=right, bottom=bottom, top=top)

    def _fit(self, axis: Any, scale: Any, column: str, about: dict[str, Any]) -> tuple[float, float]:
        """Fit an axis to its figures and its goal, and return where the goal's box begins and ends."""
        axis.axis_label, axis.formatter.format = about["title"], "0.[0]%" if about["rate"] else "0,0.[00]"
        shown, (low, high) = self.data["columns"][column], about["goal"] or (None, None)
        if about["goal"]:
            scale.start, scale.end = span([*shown, *(end for end in (low, high) if end is not None)])
        else:
            scale.start, scale.end = min(shown, default=1) / 1.3, max(shown, default=1) * 1.3
        return scale.start if low is None else low, scale.end if high is None else high


class SearchChart(TradeOff):
    def build(self, plot: Any, source: Any) -> None:
        super().build(plot, source)
        ticks = [first * 10**power for power in range(7) for first in (1, 2, 5)]
        plot.x_scale, plot.xaxis.ticker = LogScale(), FixedTicker(ticks=ticks)
