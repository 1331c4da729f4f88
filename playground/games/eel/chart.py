"""The end screen's chart: the score by move."""

from collections.abc import Sequence
from typing import Any

from playground.ui.chart import BLUE, Chart, span


class Scores(Chart):
    @staticmethod
    def of(scores: Sequence[float]) -> dict[str, Any]:
        return {"columns": {"move": list(range(len(scores))), "score": list(scores)}}

    def build(self, plot: Any, source: Any) -> None:
        plot.line("move", "score", source=source, line_width=2.5, color=BLUE)
        plot.xaxis.axis_label, plot.yaxis.axis_label = "Move", "Score"

    def arrange(self, plot: Any) -> None:
        scores = self.data["columns"]["score"]
        plot.x_range.end = max(1, len(scores) - 1)
        plot.y_range.start, plot.y_range.end = span(scores)
