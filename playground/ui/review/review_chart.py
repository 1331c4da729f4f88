"""The review's chart: the prospects after each entry, with mistakes, luck and rule changes marked."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Any

from bokeh.models.annotations.geometry import Span
from bokeh.models.formatters import NumeralTickFormatter

from playground.ai.review.judgements import Interval, Moment
from playground.ai.review.review import Review
from playground.ai.review.words import Words, capital
from playground.ui.chart import BLUE, GREY, ORANGE, TEXT, Chart, columns, span
from playground.ui.wording import worded

RED, GREEN, YELLOW = "#d93025", "#1e9e55", "#ffc933"
LUCK_SHOWN = 0.03
"""Of the chart's height. Smaller luck is only in a point's tip."""
NAMES = (
    "entry",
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
    def of(cls, review: Review) -> dict[str, Any]:
        """The chart's data for a review.

        Entries are counted from the deal. The axis shows move numbers, which skip the rule changes.
        """
        moments, words = _with_better_moves(review.moments, review.seat), review.words
        values = [moment.prospects.value for moment in moments if moment.prospects]
        low, high = min([0, *values]), max([1, *values])
        decisive = {review.turning_point, *(change.ply for change in review.fatal_changes)}
        rows = [
            _row(moment, low, high, moment.ply in decisive)
            | {"entry": moment.ply - review.first_ply, "tip": _tip(moment, words, review.seat)}
            for moment in moments
        ]
        numbers = [frame.moves - review.frames[0].moves for frame in review.frames]
        return {
            "columns": columns(rows, *NAMES),
            "entries": len(numbers),
            "numbers": {entry: str(number) for entry, number in enumerate(numbers) if number != entry},
            "values": (low, high),
            "format": "0,0.[00]" if words.scale.unit else "0%",
        }

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 4
        plot.xgrid.visible = False
        plot.xaxis.ticker.min_interval = 1
        plot.yaxis.ticker.desired_num_ticks = 1
        plot.yaxis.formatter = NumeralTickFormatter()
        plot.varea("entry", "low", "high", source=source, color=BLUE, alpha=0.18)
        plot.line("entry", "value", source=source, color=BLUE, line_width=2)
        plot.segment("entry", "from", "entry", "luck", source=source, color="tint", line_width=2)
        plot.scatter("entry", "luck", source=source, color="tint", fill_color=None, size=7, line_width=1.5)
        plot.scatter("entry", "unproved", source=source, marker="x", color=GREY, size=7)
        plot.scatter(
            "entry", "rule", source=source, marker="diamond", size="size", color=YELLOW, line_color=TEXT
        )
        plot.scatter("entry", "mistake", source=source, marker="inverted_triangle", size="size", color=RED)
        plot.add_layout(Span(name="cursor", dimension="height", line_color=TEXT, line_dash="dashed"))
        whole_height = {"bottom": -1e9, "top": 1e9}  # so a click need not hit a mark
        self.pickable(plot, source, plot.vbar(x="entry", width=1, source=source, alpha=0, **whole_height))

    def arrange(self, plot: Any) -> None:
        plot.x_range.start, plot.x_range.end = span([-0.5, self.data["entries"] - 0.5], 0.005)
        plot.xaxis.major_label_overrides = self.data["numbers"]
        plot.yaxis.formatter.format = self.data["format"]
        plot.y_range.start, plot.y_range.end = span(list(self.data["values"]), 0.14)
        plot.select_one({"name": "cursor"}).location = self.data["cursor"]


def _with_better_moves(moments: list[Moment], seat: int) -> list[Moment]:
    """The moments as the chart shows them.

    Before a mistake, the chart shows what the better move was worth, as the findings do. The playouts from
    there may overlook that move, and so come out lower.
    """
    shown = list(moments)
    for n, (before, moment) in enumerate(pairwise(moments)):
        if (
            moment.verdict
            and moment.mistake
            and moment.mover == seat
            and before.prospects
            and not before.proved
        ):
            rise = moment.verdict.within_reach - before.prospects.value
            shown[n] = replace(before, prospects=Interval(*(each + rise for each in before.prospects)))
    return shown


def _row(moment: Moment, lowest: float, highest: float, decisive: bool) -> dict[str, Any]:
    value, low, high = moment.prospects or (math.nan,) * 3
    marked_at = value if moment.prospects else (lowest + highest) / 2
    lucky = abs(moment.luck) >= LUCK_SHOWN * (highest - lowest)
    slight = moment.mistake and moment.loss < 0.01 * (highest - lowest)
    size = 6 if slight else 12
    return {
        "pick": moment.ply,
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


def _tip(moment: Moment, words: Words, seat: int) -> str:
    tip = "The start."
    if moment.before and moment.frame.kind == "move":
        cost = f" {words.cost(moment)}" if moment.mistake else ""
        tip = f"Move {moment.number}: {words.played(moment)}{cost}."
    elif moment.before:
        tip = f"Rule change: {worded(moment.frame)}."
    if not moment.prospects:
        return f"{tip} Not proved."
    value, low, high = moment.prospects
    scale = words.scale
    basis = "proved" if moment.proved else f"likely {scale.amount(low)} to {scale.amount(high)}"
    tip += f" {capital(words.whose(seat))} {scale.title}: {scale.amount(value, not moment.proved)} ({basis})."
    return f"{tip} {words.luck(moment.luck, seat)}" if round(moment.luck, 2) else tip
