"""The end screen's chart: health and hand size over the game."""

from collections.abc import Callable, Sequence
from typing import Any

from playground.games.shamano import words
from playground.games.shamano.engine import Battle
from playground.games.shamano.palette import color_of
from playground.games.shamano.player import Player
from playground.ui.chart import TEXT, Chart, columns

MEASURES: dict[str, Callable[[Player], int]] = {
    "Health": lambda player: player.health,
    "Cards in hand": lambda player: len(player.hand),
}

DASHES = ("solid", "dashed", "dotted", "dashdot", "dotdash", "14 4")
"""By seat, since two seats may have the same shaman, and colour is never the only cue."""


class ByMove(Chart):
    @staticmethod
    def of(battles: Sequence[Battle], measure: str) -> dict[str, Any]:
        lines = [
            {
                "name": words.name(battles[-1], seat),
                "moves": list(range(len(battles))),
                "values": [MEASURES[measure](battle.players[seat]) for battle in battles],
                "color": color_of(battles[-1].players[seat].shaman),
                "dash": dash,
            }
            for seat, dash in enumerate(DASHES[: battles[-1].seats])
        ]
        return {"columns": columns(lines, *lines[0]), "measure": measure}

    def build(self, plot: Any, source: Any) -> None:
        """The upper chart has the legend, and the lower one names the axis that they share."""
        upper = self.data["measure"] == next(iter(MEASURES))
        style = {"color": "color", "line_dash": "dash", "line_width": 2.5}
        plot.multi_line(
            "moves", "values", source=source, **style, **({"legend_field": "name"} if upper else {})
        )
        plot.yaxis.axis_label, plot.xaxis.axis_label = self.data["measure"], None if upper else "Move"
        for legend in list(plot.legend):
            legend.update(orientation="horizontal", padding=0, margin=0, spacing=14, border_line_color=None)
            legend.update(background_fill_color=None, label_text_color=TEXT, label_text_font_size="12px")
            plot.add_layout(legend, "above")

    def arrange(self, plot: Any) -> None:
        lines = self.data["columns"]["values"]
        plot.x_range.end = max([1, *(len(line) - 1 for line in lines)])
        plot.y_range.end = 1.05 * max([1, *map(max, lines)])
