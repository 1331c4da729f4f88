"""The live estimate's chart."""

import math
from typing import Any

from playground.lab import words
from playground.lab.findings import Finding
from playground.lab.statistics import Estimate
from playground.ui.chart import BLUE, GREY, TEXT, Chart, columns, span

ARROWS = {words.HIGHER: "▲ higher", words.LOWER: "▼ lower", words.NOISE: "within noise"}
ARMS = [("defaults", 0.52, GREY), ("now", 0.82, BLUE)]
"""Each one's label, how far down its row it stands, and its colour."""


def _verdict(change: Estimate) -> str:
    too_few = "too few games" if change.independent == change.games else "too few differed"
    return ARROWS.get(words.direction(change), too_few)


class Shifts(Chart):
    """For each measure, the defaults above the present rules, on a scale of its own."""

    ROW = 48

    @classmethod
    def of(cls, pairs: dict[str, list[Finding]]) -> dict[str, Any]:
        rows = []
        for row, (name, pair) in enumerate(pairs.items()):
            ends = [end for each in pair for end in each.estimate[:3] if math.isfinite(end)]
            low, high = span(ends, 0.04)
            for arm, found, change, *_ in pair:
                who, down, color = ARMS[arm]
                figures = found[:3] if found.independent else [found.value] * 3
                value, left, right = (0.5 + 0.48 * min(1, max(0, (x - low) / (high - low))) for x in figures)
                rows.append(
                    {
                        "title": name if arm else "",
                        "verdict": _verdict(change) if change else "",
                        "who": who,
                        "text": words.number(found.value, found.rate),
                        "top": row + 0.2,
                        "y": row + down,
                        "value": value,
                        "low": left,
                        "high": right,
                        "color": color,
                    }
                )
        return {"columns": columns(rows, *rows[0]), "rows": len(pairs)}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 0
        plot.axis.visible = plot.grid.visible = False
        style = {
            "source": source,
            "text_baseline": "middle",
            "text_font_size": "12px",
            "text_color": TEXT,
        }
        plot.text(0, "top", "title", text_font_style="bold", **style)
        plot.text(1, "top", "verdict", text_align="right", **style)
        plot.text(0.02, "y", "who", **style)
        plot.text(0.46, "y", "text", text_align="right", **style)
        plot.segment("low", "y", "high", "y", source=source, color="color", line_width=2.5)
        plot.scatter("value", "y", source=source, color="color", size=8)

    def arrange(self, plot: Any) -> None:
        plot.y_range.start, plot.y_range.end = self.data["rows"], 0
        plot.height = self.ROW * self.data["rows"]
