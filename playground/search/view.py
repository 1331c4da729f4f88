"""A search as a story for the stepper."""

import base64
from array import array
from collections.abc import Iterable
from typing import Any, ClassVar

from playground.core.bots import Step
from playground.search.path import Found
from playground.search.trace import NUMBER
from playground.ui.assets import script, styles
from playground.ui.stepper import CARD, Stepper, Story

SEARCH = "Search"
MAX_STEPS = 20_000


class SearchStepper(Stepper):
    tabs: ClassVar[tuple[str, ...]] = (SEARCH,)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../ui/stepper.css", "picture.css")


def stepper_for(found: Found) -> Stepper:
    title = f"{found._settings.title} from {found.start} to {found.goal}"
    stepper = SearchStepper(height=520, max_width=820, styles=CARD)
    if found.expanded > MAX_STEPS:
        too_long = f"It took {found.expanded:,} steps, and this shows up to {MAX_STEPS:,}. "
        too_long += "Open it in pg.pathfinding_lab, or read found.steps."
        stepper.tell(SEARCH, lambda: Story(title, [Step(too_long)]))
    else:
        stepper.tell(SEARCH, lambda: Story(title, steps_of(found), scene=scene_of(found)))
    return stepper


def steps_of(found: Found) -> list[Step]:
    return [Step(step.text) for step in found.steps] or [Step(without_steps(found))]


def without_steps(found: Found) -> str:
    if found.grid.is_open(*found.start) and found.grid.is_open(*found.goal):
        return f"{found._settings.title} expanded no cell."
    return "The start or the goal is a wall, so there is no way."


def scene_of(found: Found) -> dict[str, Any]:
    """The whole trace, once. The script works out each step's picture, so that scrubbing needs no server."""
    trace = found._trace
    _, _, _, places, g, h, parents = zip(*trace.found, strict=True) if trace.found else [()] * 7
    own = callable(found._settings.algorithm)
    return {
        "kind": "search",
        "grid": found.grid.lines,
        "start": found.start,
        "goal": found.goal,
        "path": found.path,
        "score": found._settings.score,
        "own": own,
        "width": trace.width,
        "places": _packed("i", places),
        "g": _packed("f", g),
        "h": _packed("f", h),
        "parents": _packed("i", parents),
        "order": _packed("i", (entry[NUMBER] for entry in sorted(trace.found))),
        "expanded": _packed("i", trace.expanded),
    }


def _packed(kind: str, values: Iterable[Any]) -> str:
    """Four bytes a number, which replay.js reads without parsing."""
    return base64.b64encode(array(kind, values)).decode()
