"""The pathfinding lab as a page. An address can name settings, but never code."""

from playground.pages.pathfinding.experiment import Experiment
from playground.pages.pathfinding.opening import from_query
from playground.pages.pathfinding.view import PathLab
from playground.ui.page import Arrival, Later, Page


def open_page(arrival: Arrival) -> Later[Experiment]:
    return Later(lambda: from_query(arrival.query), lambda experiment: PathLab(experiment, arrival.links))


PAGE = Page("Pathfinding lab", open_page)
