from playground.ui.page import Arrival, Page
from playground.ui.part import Part


def open_page(arrival: Arrival) -> Part:
    raise NotImplementedError


PAGE = Page("Pathfinding lab", open_page)
