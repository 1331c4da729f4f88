"""A search as a story for the stepper."""

from typing import ClassVar

from playground.core.bots import Step
from playground.pathfinding.find_path import MAX_CELLS, Found
from playground.pathfinding.graph import Graph
from playground.pathfinding.view.scene import graph_scene_of, scene_of, steps_of
from playground.ui.assets import script, styles
from playground.ui.stepper.stepper import CARD, Stepper, Story

SEARCH = "Search"
MAX_STEPS = 20_000


class SearchStepper(Stepper):
    tabs: ClassVar[tuple[str, ...]] = (SEARCH,)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../../ui/stepper/stepper.css", "picture.css", "graph.css")


def stepper_for(found: Found) -> Stepper:
    stepper = SearchStepper(height=600 if isinstance(found.space, Graph) else 520, max_width=820, styles=CARD)
    stepper.tell(SEARCH, lambda: _story(found))
    return stepper


def _story(found: Found) -> Story:
    title = f"{found.settings.title} from {found.start} to {found.goal}"
    if found.expanded > MAX_STEPS:
        too_long = f"It took {found.expanded:,} steps, and this shows up to {MAX_STEPS:,}. "
        return Story(title, [Step(too_long + "Read found.steps, or open a grid in pg.pathfinding_lab.")])
    picture = found.picture if found.expanded else None
    if isinstance(found.space, Graph):
        return Story(title, steps_of(found), scene=graph_scene_of(found, found.space), picture=picture)
    if found.space.size > MAX_CELLS:
        return Story(f"{title}, on a grid too large to draw", steps_of(found))
    return Story(title, steps_of(found), scene=scene_of(found), picture=picture)
