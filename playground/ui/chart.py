"""A Bokeh chart that follows its data, in a served page and in a notebook alike."""

from typing import Any

import param
from bokeh.models import ColumnDataSource, CustomJS, HoverTool, TapTool
from panel.layout import Column

from playground.ui.workarounds import FigurePerView, OwnStyles

# Readable on a light card and on a dark one.
BLUE, GREY, ORANGE, TEXT = "#3b74f0", "#8a93a8", "#e8690b", "#717b94"

PICK = """
const [index] = source.selected.indices
if (index === undefined) return
source.selected.indices = []
document.dispatchEvent(new CustomEvent("playground-pick", {detail: {chart, pick: source.data.pick[index]}}))
"""


class Chart(FigurePerView):
    """A subclass builds the glyphs, and every view of it follows `data`."""

    data: Any = param.Dict(doc="`columns` for the glyphs, and whatever else `arrange` reads.")

    def __init__(self, data: dict[str, Any], height: int) -> None:
        params = {"data": data, "sizing_mode": "stretch_width", "margin": 0}
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._height = height

    def build(self, plot: Any, source: Any) -> None:
        raise NotImplementedError

    def arrange(self, plot: Any) -> None:
        """Fit the axes to `data`."""

    def pickable(self, plot: Any, source: Any, *glyphs: Any) -> None:
        """Make a chart's points clickable.

        Pointing shows a point's `tip`, and a click tells the page its `pick`.
        """
        callback = CustomJS(args={"source": source, "chart": self.name}, code=PICK)
        plot.add_tools(
            TapTool(renderers=list(glyphs), callback=callback),
            HoverTool(renderers=list(glyphs), tooltips="@tip", limit=1),
        )

    def new_figure(self) -> Any:
        from bokeh.plotting import figure  # slow to import, and most pages open without a chart

        ranges: dict[str, Any] = {"x_range": (0, 1), "y_range": (0, 1)}
        bare: dict[str, Any] = {"title": None, "toolbar_location": None, "tools": ""}
        plot: Any = figure(sizing_mode="stretch_width", height=self._height, **bare, **ranges)
        plot.update(background_fill_color=None, border_fill_color=None, outline_line_color=None)
        self.build(plot, ColumnDataSource(self.data["columns"], name="points"))
        for glyph in plot.renderers:  # one look each: a picked point keeps it, and less is sent
            glyph.update(selection_glyph=None, nonselection_glyph=None, muted_glyph=None)
        for grid in plot.grid:
            grid.update(grid_line_color=GREY, grid_line_alpha=0.2)
        for axis in plot.axis:
            axis.update(
                axis_line_color=GREY,
                major_tick_line_color=GREY,
                minor_tick_line_color=None,
                major_label_text_color=TEXT,
                major_label_text_font_size="12px",
                axis_label_text_color=TEXT,
                axis_label_text_font_style="normal",
            )
        self.arrange(plot)
        return plot

    def update_figure(self, plot: Any) -> None:
        # `plot.select` would walk through every model of the figure, at each update of a run.
        source = next(glyph.data_source for glyph in plot.renderers if glyph.data_source.name == "points")
        source.data = self.data["columns"]
        self.arrange(plot)


class ChartSlot(OwnStyles, Column):
    """Holds a chart for a Part. As a Part's own new child, a figure is laid out before it is drawn."""

    def __init__(self) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0, css_classes=["chart-slot"])

    def put(self, kind: type[Chart], data: dict[str, Any], height: int) -> str:
        """Show a chart, and return the name by which its clicks are known."""
        if self.objects and type(self.objects[0]) is kind:
            self.objects[0].param.update(data=data)
        else:
            self.objects = [kind(data, height)]
        return str(self.objects[0].name)


def columns(rows: list[dict[str, Any]], *names: str) -> dict[str, list[Any]]:
    return {name: [row[name] for row in rows] for name in names}


def span(values: list[float], margin: float = 0.08) -> tuple[float, float]:
    low, high = min(values, default=0), max(values, default=1)
    room = (high - low) * margin or max(abs(high) * 0.05, 0.05)
    return low - room, high + room
