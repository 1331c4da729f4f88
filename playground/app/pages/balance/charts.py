"""The lab's charts. A point is an estimate with its `label`, and a `pick` that names its games."""

import math
from collections import Counter
from typing import Any

from bokeh.models import FixedTicker, LinearColorMapper, NumeralTickFormatter
from bokeh.models.annotations.geometry import Span
from bokeh.models.annotations.legends import ColorBar
from bokeh.palettes import Blues256

from playground.app.pages.balance.report import Report
from playground.app.pages.balance.settings import SWEEP
from playground.core import values
from playground.lab import statistics
from playground.lab.statistics import Estimate
from playground.ui.chart import BLUE, GREY, ORANGE, TEXT, Chart, columns, span


def point(label: str, found: Estimate, pick: int, chosen: bool, **more: Any) -> dict[str, Any]:
    text = statistics.number(found.value, found.rate)
    return {
        "label": label,
        "value": found.value,
        "low": found.low if math.isfinite(found.low) else found.value,
        "high": found.high if math.isfinite(found.high) else found.value,
        "text": text,
        "tip": f"{label}: {text} ({statistics.interval(found)}), {found.games:,} games",
        "pick": pick,
        "color": ORANGE if chosen else BLUE,
        "marker": "diamond" if chosen else "circle",
        "size": 18 if chosen else 12,
    } | more


POINT = ("value", "low", "high", "text", "tip", "pick", "color", "marker", "size")


def _scale(axis: Any, scale: Any, data: dict[str, Any]) -> None:
    shown = data["columns"]["low"] + data["columns"]["high"]
    scale.start, scale.end = span(shown + ([data["fair"]] if data.get("fair") else []))
    axis.axis_label = data["measure"]
    axis.formatter.format = "0.[0]%" if data["rate"] else "0,0.[00]"


def _name_ticks(axis: Any, scale: Any, labels: list[str], downward: bool = False) -> None:
    ends = (-0.6, len(labels) - 0.4)
    scale.start, scale.end = reversed(ends) if downward else ends
    axis.ticker.ticks = list(range(len(labels)))
    axis.major_label_overrides = {place: _plain(label) for place, label in enumerate(labels)}


def _plain(label: str) -> str:
    """A label that is short and stays text. Bokeh would typeset what is between TeX's delimiters."""
    short = label if len(label) <= 28 else label[:27] + "…"
    return short.replace("$", "$\u200b").replace("\\", "\\\u200b")


class Intervals(Chart):
    """A row for each point: its value, and the interval around it."""

    @staticmethod
    def of(points: list[dict[str, Any]], **axis: Any) -> dict[str, Any]:
        rows = columns(points, *POINT) | {"row": list(range(len(points)))}
        return {"columns": rows, "labels": [each["label"] for each in points], **axis}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border_right = 16
        plot.xaxis.formatter, plot.yaxis.ticker = NumeralTickFormatter(), FixedTicker()
        plot.xaxis[0].ticker.desired_num_ticks = 4
        plot.add_layout(Span(dimension="height", line_dash="dashed", line_color=TEXT, name="fair"))
        plot.segment("low", "row", "high", "row", source=source, color="color", line_width=3)
        dots = plot.scatter("value", "row", source=source, color="color", marker="marker", size="size")
        self.pickable(plot, source, dots)

    def arrange(self, plot: Any) -> None:
        _scale(plot.xaxis[0], plot.x_range, self.data)
        _name_ticks(plot.yaxis[0], plot.y_range, self.data["labels"], downward=True)
        plot.height = 70 + 24 * max(2, len(self.data["labels"]))
        fair = self.data.get("fair")
        plot.select_one({"name": "fair"}).update(location=fair or 0, visible=bool(fair))
        if fair:
            plot.xaxis.axis_label = f"{self.data['measure']} (dashed: an even share)"


class Band(Chart):
    """One rule swept: a line, in the band of its intervals."""

    @staticmethod
    def of(points: list[dict[str, Any]], **axis: Any) -> dict[str, Any]:
        return {"columns": columns(points, *POINT, "x"), **axis}

    def build(self, plot: Any, source: Any) -> None:
        plot.xaxis.ticker, plot.yaxis.formatter = FixedTicker(), NumeralTickFormatter()
        plot.varea("x", "low", "high", source=source, color=BLUE, alpha=0.18)
        plot.line("x", "value", source=source, color=BLUE, line_width=2.5)
        dots = plot.scatter("x", "value", source=source, color="color", marker="marker", size="size")
        self.pickable(plot, source, dots)

    def arrange(self, plot: Any) -> None:
        _scale(plot.yaxis[0], plot.y_range, self.data)
        ticks = self.data["ticks"]
        plot.x_range.start, plot.x_range.end = span(
            list(ticks), 0.04 if max(map(len, ticks.values())) < 8 else 0.25
        )
        plot.xaxis[0].ticker.ticks = sorted(ticks)[:: math.ceil(len(ticks) / 12)]
        plot.xaxis.major_label_overrides = {x: _plain(label) for x, label in ticks.items()}
        plot.xaxis.axis_label = self.data["rule"]


class Heat(Chart):
    """Two rules swept: a cell for each pair of values."""

    @staticmethod
    def of(points: list[dict[str, Any]], **axis: Any) -> dict[str, Any]:
        cells = columns(points, "value", "text", "tip", "pick", "x", "y")
        low, high = span(cells["value"], 0)
        cells["ink"] = ["#fff" if value > low + (high - low) * 0.6 else "#1f2a44" for value in cells["value"]]
        cells["edge"] = [float(each["color"] == ORANGE) for each in points]
        if len(axis["across"]) > 8 or len(axis["up"]) > 10:
            cells["text"] = [""] * len(points)
        return {"columns": cells, "low": low, "high": high, **axis}

    def build(self, plot: Any, source: Any) -> None:
        plot.xaxis.ticker, plot.yaxis.ticker = FixedTicker(), FixedTicker()
        plot.grid.visible = False
        shades = LinearColorMapper(palette=list(Blues256[-20:20:-1]))
        fill = {"field": "value", "transform": shades}
        edge = {"line_color": ORANGE, "line_width": 4, "line_alpha": "edge"}
        cells = plot.rect("x", "y", 0.96, 0.94, source=source, fill_color=fill, **edge)
        middle = {"text_align": "center", "text_baseline": "middle", "text_font_size": "12px"}
        plot.text("x", "y", "text", source=source, text_color="ink", **middle)
        bar = ColorBar(color_mapper=shades, formatter=NumeralTickFormatter(), width=10, name="bar")
        bar.update(background_fill_alpha=0, major_label_text_color=TEXT, title_text_color=TEXT)
        plot.add_layout(bar, "right")
        self.pickable(plot, source, cells)

    def arrange(self, plot: Any) -> None:
        data = self.data
        _name_ticks(plot.xaxis[0], plot.x_range, data["across"])
        _name_ticks(plot.yaxis[0], plot.y_range, data["up"])
        plot.xaxis.axis_label, plot.yaxis.axis_label = data["rules"]
        bar = plot.select_one({"name": "bar"})
        bar.color_mapper.update(low=data["low"], high=data["high"])
        bar.title, bar.formatter.format = data["measure"], "0.[0]%" if data["rate"] else "0,0.[00]"


class Dots(Chart):
    """A dot for each game, stacked by its value."""

    STACKS = 24

    @classmethod
    def of(cls, games: list[dict[str, Any]], measure: str, rate: bool) -> dict[str, Any]:
        values = [game["value"] for game in games]
        low, high = min(values, default=0), max(values, default=0)
        step = (high - low) / cls.STACKS or 1
        if whole := all(value % 1 == 0 for value in values):
            step = math.ceil(step)  # or some stacks would take more values than others, and stand out
        stacks = [low + math.floor((value - low) / step + 0.5) * step for value in values]
        # Few stacks are made several dots wide, so that each dot can still be hit.
        wide = max(1, int(0.8 * cls.STACKS / max(2, high - low + 1))) if whole else 1
        sizes, placed = Counter(stacks), Counter[float]()
        xs, ys = [], []
        for stack in stacks:
            row, place = divmod(placed[stack], wide)
            placed[stack] += 1
            xs.append(stack + (place - (min(wide, sizes[stack]) - 1) / 2) * 0.8 / wide)
            ys.append(row)
        return {
            "columns": columns(games, "tip", "pick") | {"x": xs, "y": ys},
            "measure": measure,
            "rate": rate,
        }

    def build(self, plot: Any, source: Any) -> None:
        plot.yaxis.visible = plot.grid.visible = False
        dots = plot.scatter("x", "y", source=source, color=BLUE, line_color=GREY, size=9, hover_color=ORANGE)
        self.pickable(plot, source, dots)

    def arrange(self, plot: Any) -> None:
        xs, ys = self.data["columns"]["x"], self.data["columns"]["y"]
        plot.x_range.start, plot.x_range.end = (-0.5, 1.5) if self.data["rate"] else span(xs, 0.04)
        plot.y_range.start, plot.y_range.end = -0.8, max([*ys, 11]) + 0.8
        plot.xaxis.axis_label = self.data["measure"]
        plot.xaxis[0].ticker.update(min_interval=1 if self.data["rate"] else 0, desired_num_ticks=5)
        plot.xaxis.major_label_overrides = {0: "no", 1: "yes"} if self.data["rate"] else {}


def chart_of(report: Report, measure: str, chosen: int) -> tuple[type[Chart], dict[str, Any]]:
    lines, plans = report.lines[measure], report.results.plans
    picked = report.line(measure, chosen)
    points = [point(line.label, line.finding.estimate, n, line is picked) for n, line in enumerate(lines)]
    axis = {"measure": measure, "rate": lines[0].finding.estimate.rate}
    if report.experiment != SWEEP:
        return Intervals, Intervals.of(points, fair=report.fair_share(measure), **axis)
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
