"""An experiment as a file or a link: its grid as text, and a last line for the rest."""

import json
from dataclasses import replace
from urllib.parse import urlencode

from playground.core import checks, links
from playground.pages.pathfinding.experiment import PAIR, Experiment, plain, settings_from
from playground.search import maps
from playground.search.grid import Grid
from playground.search.settings import Settings

LAB = "lab "


def to_text(experiment: Experiment) -> str:
    left, right = map(plain, experiment.sides)
    note = {"start": experiment.start, "goal": experiment.goal, "left": left, "right": right}
    step = {"step": experiment.step} if experiment.step else {}
    return f"{experiment.grid}\n{maps.NOTE}{LAB}{json.dumps(note | step)}\n"


def from_text(text: str, sides: tuple[Settings, Settings] = PAIR) -> Experiment:
    """Also reads any other grid or map, which then gets these `sides`."""
    rows, note = maps.read(text)
    if not note.startswith(LAB):
        return Experiment.across(Grid(rows), sides)
    try:
        data = checks.shallow(json.loads(note.removeprefix(LAB)))
    except (ValueError, RecursionError):
        raise ValueError(
            "The settings in the last line are damaged. Delete it to open the grid alone."
        ) from None
    data = checks.fields(data, "The last line", ["start", "goal", "left", "right"], ["step"])
    grid = Grid(rows)
    sides = settings_from(data["left"], "left"), settings_from(data["right"], "right")
    experiment = Experiment(grid, grid.cell(data["start"], "start"), grid.cell(data["goal"], "goal"), sides)
    return experiment.at(data["step"]) if "step" in data else experiment


def pack(experiment: Experiment) -> str:
    return links.pack(to_text(experiment).encode())


def unpack(packed: str) -> Experiment:
    return from_text(maps.text_of(links.unpack(packed)))


def to_link(experiment: Experiment, base: str) -> str:
    """The step stands apart, where a teacher can edit it."""
    step = {"step": experiment.step} if experiment.step else {}
    link = f"{base}?{urlencode({'page': 'pathfinding', 'grid': pack(replace(experiment, step=None))} | step)}"
    if len(link) > links.MAX_LINK:
        raise ValueError("This grid is too large for a link (the limit is 8 KB). Save it as a file instead.")
    return link
