"""What grids and graphs are both drawn with. Edges differ as well as fills, so grey print loses nothing."""

from dataclasses import dataclass

from playground.core.svg import PAPER, box, line, words
from playground.search.trace import Trace
from playground.search.wording import number, score_of, weighted_h

PAINTS: dict[str, dict[str, object]] = {
    "unseen": {"fill": "#f4f6fb", "stroke": "#b9c0d4", "stroke_width": 1},
    "open": {"fill": "#d9f7e1", "stroke": "#1d8a45", "stroke_width": 3, "stroke_dasharray": "7 5"},
    "closed": {"fill": "#cfd9f2", "stroke": "#8d9cc6", "stroke_width": 2},
    "current": {"fill": "#ffc933", "stroke": "#7a4b00", "stroke_width": 5},
}
ENDS = {"start": "#2557d6", "goal": "#b3265e"}
MEANINGS = {"current": "taken now", "open": "open", "closed": "closed"}

Legend = list[tuple[str, str]]
"""Marks, 44 wide and high around the origin, and their meanings."""


@dataclass(frozen=True)
class Figure:
    marks: str
    width: float
    height: float
    legend: Legend
    key: str = ""
    """What its numbers mean."""


def states_legend() -> Legend:
    return [(box(0, 0, 40, 40, 5, **PAINTS[state]), meaning) for state, meaning in MEANINGS.items()]


def stroke_sample(color: str, width: float, **more: object) -> str:
    return line("M-22 0H22", color, width, **more)


def end_tag(name: str, x: float, y: float) -> str:
    return box(x, y, 44, 15, 7, fill=ENDS[name]) + words(name, x, y, PAPER, 12, font_weight=700)


def numbers_of(trace: Trace, way_number: int, decimals: int) -> list[str]:
    """g, h and f; or g alone if the search ranks by no number; or none for somebody's own search."""
    way, settings = trace.way(way_number), trace.settings
    if callable(settings.algorithm):
        return []
    values = (
        [way.g, weighted_h(way, settings), score_of(way, settings)]
        if settings.score in ("f", "h")
        else [way.g]
    )
    return [number(value, decimals) for value in values]
