"""The live estimate's chart."""

import math
from typing import Any

from playground.lab import words
from playground.lab.findings import Finding
from playground.ui.chart import BLUE, GREY, TEXT, Chart, columns, span


class Shifts(Chart):
    """For each measure, the defaults above the present rules, on a scale of its own."""

    ROW = 48
    ARROWS = {words.HIGHER: "▲ higher", words.LOWER: "▼ lower", words.NOISE: "within noise"}  # noqa: RUF012

    @classmethod
    def of(cls, pairs: dict[str, list[Finding]]) -> dict[str, Any]:
        rows = []
        for row, (name, pair) in enumerate(pairs.items()):
            ends = [end for each in pair for end in each.estimate[:3] if math.isfinite(end)]
            low, high = span(ends, 0.04)
            for arm, found, change, *_ in pair:
                value, left, right = (
                    0.5 + 0.48 * min(1, max(0, (x - low) / (high - low))) for x in found[:3]
                )
                rows.append(
                    {
                        "title": name * arm,
                        "verdict": cls.ARROWS.get(words.direction(change), "too few games") if change else "",
                        "who": ("defaults", "now")[arm],
                        "text": words.number(found.value, found.rate),
                        "top": row + 0.2,
                        "y": row + (0.52, 0.82)[arm],
                        "value": value,
                        "low": left,
                        "high": right,
                        "color": (GREY, BLUE)[arm],
                    }
                )
        return {"columns": columns(rows, *rows[0]), "rows": len(pairs)}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 0
        plot.axis.visible = plot.grid.visible = False
        type_ = {"source": source, "text_baseline": "middle", "text_font_size": "12px", "text_color": TEXT}
        plot.text(0, "top", "title", text_font_style="bold", **type_)
        plot.text(1, "top", "verdict", text_align="right", **type_)
        plot.text(0.02, "y", "who", **type_)
        plot.text(0.46, "y", "text", text_align="right", **type_)
        plot.segment("low", "y", "high", "y", source=source, color="color", line_width=2.5)
        plot.scatter("value", "y", source=source, color="color", size=8)

    def arrange(self, plot: Any) -> None:
        plot.y_range.start, plot.y_range.end = self.data["rows"], 0
        plot.height = self.ROW * self.data["rows"]
