"""A step of a search as a picture that stands by itself: heading, figure, frontier, legend and sentence."""

from playground.core.pictures import Picture
from playground.core.svg import FAINT, INK, LETTER, fitted, line, paragraph, placed, sheet, words
from playground.search.drawing.graph import graph_figure, short_name
from playground.search.drawing.grid import grid_figure
from playground.search.drawing.marks import Legend, numbers_of
from playground.search.drawing.standing import Standing
from playground.search.graph import Graph
from playground.search.moves import GridMoves

MARGIN, TOP, NARROWEST, LARGEST_FIGURE = 16, 44, 560, 860
ROW, NUMBER_WIDTH, MOST_LISTED = 22, 48, 12


def page(standing: Standing, heading: str, sentence: str) -> Picture:
    space = standing.trace.space
    if isinstance(space, Graph):
        figure = graph_figure(space, standing)
    else:
        assert isinstance(space, GridMoves)
        figure = grid_figure(space.grid, standing)
    scale = min(1, LARGEST_FIGURE / max(figure.width, figure.height))
    table, table_width, table_height = _frontier(standing)
    table_left = 2 * MARGIN + figure.width * scale
    width = max(NARROWEST, table_left + table_width)
    room = width - 2 * MARGIN
    marks = fitted(heading, MARGIN, 22, INK, 18, room, text_anchor="start", font_weight=700)
    marks += placed(figure.marks, MARGIN, TOP, scale) + placed(table, table_left, TOP)
    y = TOP + max(figure.height * scale, table_height) + 8
    if figure.legend:
        marks += placed(_legend(figure.legend, room), MARGIN, y + 12)
        y += 28
    for text, size in ((figure.key, 12), (sentence, 15)):
        lines, y = paragraph(text, MARGIN, y + 4, room, size)
        marks += lines
    return sheet(width, y + 12, f"{heading}. {sentence}", marks)


def _legend(legend: Legend, room: float) -> str:
    marks, x = "", 0.0
    for mark, meaning in legend:
        marks += placed(mark, x + 9, 0, 0.4) + words(meaning, x + 23, 0, FAINT, 13, text_anchor="start")
        x += 36 + 7 * len(meaning)
    return placed(marks, 0, 0, min(1, room / x))


def _frontier(standing: Standing) -> tuple[str, float, float]:
    """With its width and height. The width is the same at every step, so that slides keep still."""
    trace, settings = standing.trace, standing.trace.settings
    if not standing.step or callable(settings.algorithm):
        return "", 0, 0
    head = ["g", settings.h_name, "f"] if settings.score in ("f", "h") else ["g"]
    names = trace.nodes if isinstance(trace.space, Graph) else []
    first = max([76, *(LETTER * 14 * len(short_name(node)) for node in names)])
    width = first + NUMBER_WIDTH * len(head)
    rows = [[trace.space.noun.capitalize(), *head]]
    rows += [[short_name(trace.nodes[n]), *numbers_of(trace, n, 2)] for n in standing.frontier[:MOST_LISTED]]
    if len(standing.frontier) > MOST_LISTED:
        rows.append(["…"])
    caption = f"Frontier ({len(standing.frontier):,})" if standing.frontier else "Frontier: empty"
    marks = words(caption, 0, ROW / 2, INK, 14, text_anchor="start", font_weight=700)
    marks += line(f"M0 {2 * ROW}h{width:.0f}", FAINT, 1)
    for row, (name, *values) in enumerate(rows):
        y, ink = (row + 1.5) * ROW, INK if row else FAINT
        marks += fitted(name, 0, y, ink, 14, first, text_anchor="start")
        for col, value in enumerate(values, 1):
            marks += fitted(
                value, first + col * NUMBER_WIDTH, y, ink, 14, NUMBER_WIDTH - 5, text_anchor="end"
            )
    return marks, width + MARGIN, (len(rows) + 1) * ROW
