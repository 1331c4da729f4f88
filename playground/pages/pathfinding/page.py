"""The pathfinding lab as a page. An address can name settings, but never code."""

from playground.pages.pathfinding.opening import from_query
from playground.pages.pathfinding.view import PathLab
from playground.ui.page import Arrival, Page


def open_page(arrival: Arrival) -> PathLab:
    return PathLab(from_query(arrival.query), arrival.links)


PAGE = Page("Pathfinding lab", open_page)
