"""The game tree lab as a page."""

from playground.pages.trees.comparison import Comparison, from_query
from playground.pages.trees.view import TreeLab
from playground.ui.page import Arrival, Later, Page


def open_page(arrival: Arrival) -> Later[Comparison]:
    return Later(lambda: from_query(arrival.query), lambda comparison: TreeLab(comparison, arrival.links))


PAGE = Page("Game tree lab", open_page)
