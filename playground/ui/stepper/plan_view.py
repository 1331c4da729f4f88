"""What the stepper is told of a plan: the same frames as of a tree, and the curve of a learner's returns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.models.annotations.geometry import Span
from bokeh.models.annotations.labels import Label

from playground.ai.explain.picture import STYLE
from playground.ai.explain.steps import figure
from playground.ai.plans.learning import Learned
from playground.ai.plans.picture import ValueSheet
from playground.ai.plans.plan import PlanDecision
from playground.drawing.pictures import Picture, svg_of
from playground.drawing.svg import element
from playground.ui.chart import BLUE, GREY, ORANGE, Chart, span

MOST_POINTS = 250
SMALLEST, LARGEST = 0.4, 1.8


class PlanView:
    def __init__(self, decision: PlanDecision) -> None:
        self._decision = decision
        self._sheet = ValueSheet(decision)

    def frame(
        self, step: int, size: Sequence[float], selected: str | None = None, **unused: object
    ) -> dict[str, Any]:
        """The values at one step. It runs the game's own code, so it belongs in the background."""
        sheet, plan = self._sheet, self._decision.plan
        at = max(0, min(step, len(plan.steps) - 1))
        chosen = next((state for state in sheet.shown(at) if str(state) == selected), None)
        about = sheet.focus(at) if chosen is None else chosen
        marks, width, height = sheet.drawn(at, chosen, "var(--tree-ink)", 3 if size[0] > 1.2 * size[1] else 2)
        scale = max(SMALLEST, min(size[0] / width, size[1] / height, LARGEST))
        look = {"viewBox": f"0 0 {width} {height}", "style": f"width:{width * scale / 14:.2f}em", **STYLE}
        working, position = plan.working(at, about), sheet.position_of(about)
        return {
            "step": at,
            "steps": len(plan.steps),
            "text": plan.steps[at].text,
            "table": working.table,
            "svg": element("svg", marks, aria_hidden="true", data_plane="true", **look),
            "legend": [],
            "key": sheet.key(at),
            "within": "",
            "selected": None if chosen is None else str(chosen),
            "node": {
                "key": str(about),
                "name": f"{sheet.name_of(about)}: {figure(plan.value_at(at, about))}",
                "facts": working.line,
                "note": "",
                "text": "" if sheet.has_cells else str(position),
                "picture": None if sheet.has_cells else svg_of(position),
                "action": None,
            },
            "quiz": "",
            "marked": None,
        }

    def picture(self, step: int, inside: Sequence[str]) -> Picture:
        return self._sheet.printed(max(0, min(step, len(self._decision.plan.steps)) - 1))


class Returns(Chart):
    """What each episode returned, with a running mean, beside what the best policy returns on average."""

    HEIGHT = 130

    @staticmethod
    def of(plan: Learned) -> dict[str, Any]:
        groups = np.array_split(np.array(plan.returns), min(MOST_POINTS, len(plan.returns)))
        returns = [float(group.mean()) for group in groups]
        means = [float(np.mean(returns[max(0, n - 19) : n + 1])) for n in range(len(returns))]
        episodes = np.cumsum([len(group) for group in groups]).tolist()
        return {"columns": {"episode": episodes, "returned": returns, "mean": means}, "optimum": plan.optimum}

    def build(self, plot: Any, source: Any) -> None:
        plot.scatter("episode", "returned", source=source, color=GREY, size=3, alpha=0.6)
        plot.line("episode", "mean", source=source, color=BLUE, line_width=2.5)
        plot.add_layout(Span(dimension="width", line_dash="dashed", line_color=ORANGE, line_width=2))
        look = {"text_font_size": "12px", "text_color": ORANGE, "background_fill_color": "white"}
        plot.add_layout(Label(x=0, y=0, x_offset=4, y_offset=5, **look))  # type: ignore[arg-type]
        plot.xaxis.axis_label, plot.yaxis.axis_label = "Episode", "Return"

    def arrange(self, plot: Any) -> None:
        columns, optimum = self.data["columns"], self.data["optimum"]
        *_, level, label = plot.center
        level.visible = label.visible = optimum is not None
        if optimum is not None:
            level.location, label.y, label.text = optimum, optimum, f"The planner’s best: {figure(optimum)}"
        # The first episodes can be a hundred times worse than the rest, and would flatten the curve.
        low, high = np.quantile(columns["returned"], [0.1, 1]).tolist()
        plot.y_range.start, plot.y_range.end = span(
            [low, high, *([] if optimum is None else [optimum])], 0.25
        )
        plot.x_range.start, plot.x_range.end = 0, columns["episode"][-1]
