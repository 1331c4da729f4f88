"""A search as a story for the stepper."""

from typing import Any, ClassVar

from playground.core.bots import Step
from playground.search.best_first import ALGORITHMS
from playground.search.path import Found
from playground.ui.assets import script, styles
from playground.ui.stepper import Stepper, Story

SEARCH = "Search"
MAX_STEPS = 20_000


class SearchStepper(Stepper):
    tabs: ClassVar[tuple[str, ...]] = (SEARCH,)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../ui/stepper.css", "picture.css")


def stepper_for(found: Found) -> Stepper:
    title = f"{ALGORITHMS[found.algorithm].title} from {found.start} to {found.goal}"
    stepper = SearchStepper(
        height=520, max_width=820, styles={"background": "white", "border-radius": "12px"}
    )
    if found.expanded > MAX_STEPS:
        too_long = f"It took {found.expanded:,} steps, and this shows up to {MAX_STEPS:,}. Read found.steps."
        stepper.tell(SEARCH, lambda: Story(title, [Step(too_long)]))
    else:
        stepper.tell(SEARCH, lambda: Story(title, steps_of(found), scene=scene_of(found)))
    return stepper


def steps_of(found: Found) -> list[Step]:
    return [Step(step.text) for step in found.steps] or [
        Step("The start or the goal is a wall, so there is no way.")
    ]


def scene_of(found: Found) -> dict[str, Any]:
    """The whole trace, once. The script works out each step's picture, so that scrubbing needs no server."""
    trace = found._trace
    return {
        "kind": "search",
        "grid": found.grid.lines,
        "start": found.start,
        "goal": found.goal,
        "path": found.path,
        "nodes": [[*n.cell, n.g, n.tie, n.f, n.parent.number if n.parent else None] for n in trace.found],
        "expanded": [node.number for node in trace.expanded],
        "scored": found.algorithm not in ("bfs", "dfs"),
    }
