"""The review's chart: the prospects after each entry, with mistakes, luck and rule changes marked."""

import math
from typing import Any

from bokeh.models.annotations.geometry import Span

from playground.ai.review import words
from playground.ai.review.review import Review
from playground.ai.review.verdict import Moment
from playground.ai.words import figure
from playground.ui.chart import BLUE, GREY, ORANGE, TEXT, Chart, columns, span
from playground.ui.wording import worded

RED, GREEN, YELLOW = "#d93025", "#1e9e55", "#ffc933"
LUCK_SHOWN = 0.03
"""Of the chart's height. Smaller luck is only in a point's tip."""
NAMES = (
    "ply",
    "pick",
    "tip",
    "value",
    "low",
    "high",
    "unproved",
    "mistake",
    "size",
    "rule",
    "luck",
    "from",
    "tint",
)


class Prospects(Chart):
    HEIGHT = 84

    @classmethod
    def of(cls, review: Review, cursor: int) -> dict[str, Any]:
        moments = review.moments
        values = [moment.prospects.value for moment in moments if moment.prospects]
        low, high = min([0, *values]), max([1, *values])
        turning_point, fatal = review.turning_point, [change.ply for change in review.fatal_changes]
        rows = [_row(moment, low, high, moment.ply in (turning_point, *fatal)) for moment in moments]
        plies = (review.first_ply, review.first_ply + len(review.frames) - 1)
        return {"columns": columns(rows, *NAMES), "plies": plies, "values": (low, high), "cursor": cursor}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 4
        plot.xgrid.visible = False
        plot.xaxis.ticker.min_interval = 1
        plot.yaxis.ticker.desired_num_ticks = 1
        plot.varea("ply", "low", "high", source=source, color=BLUE, alpha=0.18)
        plot.line("ply", "value", source=source, color=BLUE, line_width=2)
        plot.segment("ply", "from", "ply", "luck", source=source, color="tint", line_width=2)
        plot.scatter("ply", "luck", source=source, color="tint", fill_color=None, size=7, line_width=1.5)
        plot.scatter("ply", "unproved", source=source, marker="x", color=GREY, size=7)
        plot.scatter(
            "ply", "rule", source=source, marker="diamond", size="size", color=YELLOW, line_color=TEXT
        )
        plot.scatter("ply", "mistake", source=source, marker="inverted_triangle", size="size", color=RED)
        plot.add_layout(Span(name="cursor", dimension="height", line_color=TEXT, line_dash="dashed"))
        whole_height = {"bottom": -1e9, "top": 1e9}  # so a click need not hit a mark
        self.pickable(plot, source, plot.vbar(x="ply", width=1, source=source, alpha=0, **whole_height))

    def arrange(self, plot: Any) -> None:
        first, last = self.data["plies"]
        plot.x_range.start, plot.x_range.end = span([first - 0.5, last + 0.5], 0.005)
        plot.y_range.start, plot.y_range.end = span(list(self.data["values"]), 0.14)
        plot.select_one({"name": "cursor"}).location = self.data["cursor"]


def _row(moment: Moment, lowest: float, highest: float, decisive: bool) -> dict[str, Any]:
    value, low, high = moment.prospects or (math.nan,) * 3
    marked_at = value if moment.prospects else (lowest + highest) / 2
    lucky = abs(moment.luck) >= LUCK_SHOWN * (highest - lowest)
    slight = moment.mistake and moment.loss < 0.01 * (highest - lowest)
    size = 6 if slight else 12
    return {
        "ply": moment.ply,
        "pick": moment.ply,
        "tip": _tip(moment),
        "value": value,
        "low": max(low, lowest) if moment.prospects else marked_at,
        "high": min(high, highest) if moment.prospects else marked_at,
        "unproved": math.nan if moment.prospects else marked_at,
        "mistake": marked_at if moment.mistake else math.nan,
        "size": 18 if decisive else size,
        "rule": marked_at if moment.frame.kind == "set" and moment.before else math.nan,
        "luck": value if lucky else math.nan,
        "from": value - moment.luck if lucky else math.nan,
        "tint": GREEN if moment.luck > 0 else ORANGE,
    }


def _tip(moment: Moment) -> str:
    entry = f"{moment.ply}: {worded(moment.frame)}" if moment.before else "The start"
    if not moment.prospects:
        return f"{entry}. Not proved."
    value, low, high = (figure(round(each, 2)) for each in moment.prospects)
    tip = f"{entry}. Prospects {value}, " + ("proved." if moment.proved else f"estimated ({low} to {high}).")
    if moment.mistake:
        tip += f" It {words.cost(moment)}."
    return f"{tip} Luck: {moment.luck:+.2f}." if round(moment.luck, 2) else tip
