"""The end screen's chart: the score by move."""

from collections.abc import Sequence
from typing import Any

from bokeh.plotting import figure


def chart(scores: Sequence[float]) -> Any:
    plot: Any = figure(sizing_mode="stretch_width", height=190, toolbar_location=None, tools="")
    plot.line(list(range(len(scores))), list(scores), line_width=2.5, color="#2557d6")
    plot.xaxis.axis_label, plot.yaxis.axis_label = "Move", "Score"
    return plot
