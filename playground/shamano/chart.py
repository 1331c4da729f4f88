"""The end screen's chart: health and hand size over the game."""

from collections.abc import Callable, Sequence
from typing import Any

from bokeh.plotting import figure

from playground.shamano import words
from playground.shamano.engine import Battle
from playground.shamano.player import Player

MEASURES: dict[str, Callable[[Player], int]] = {
    "Health": lambda player: player.health,
    "Cards in hand": lambda player: len(player.hand),
}

# Dashes differ as well as colours.
LINES = [
    ("#0b8a74", "solid"),
    ("#2f6fed", "dashed"),
    ("#d9480f", "dotted"),
    ("#8740d8", "dashdot"),
    ("#8a6d00", "solid"),
    ("#c2255c", "dashed"),
]


def charts(battles: Sequence[Battle]) -> list[Any]:
    plots: list[Any] = []
    for title, measure in MEASURES.items():
        plot: Any = figure(sizing_mode="stretch_width", height=190, toolbar_location=None, tools="")
        plot.yaxis.axis_label, plot.y_range.start, plot.x_range.range_padding = title, 0, 0
        for seat, (color, dash) in enumerate(LINES[: battles[-1].seats]):
            values = [measure(battle.players[seat]) for battle in battles]
            named = {} if plots else {"legend_label": words.name(battles[-1], seat)}
            plot.line(list(range(len(values))), values, color=color, line_dash=dash, line_width=2.5, **named)
        plots.append(plot)
    legend = plots[0].legend[0]
    legend.update(
        orientation="horizontal", padding=0, margin=0, border_line_color=None, label_text_font_size="12px"
    )
    legend.spacing = 14
    plots[0].add_layout(legend, "above")
    plots[1].xaxis.axis_label = "Move"
    return plots
