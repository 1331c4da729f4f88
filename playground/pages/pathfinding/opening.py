"""Where an experiment comes from: a notebook's arguments, an address, a file or a game."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from playground.core import files
from playground.core.errors import quoted
from playground.core.record import Record
from playground.games.carjam.game import CarJam
from playground.pages.pathfinding import saved
from playground.pages.pathfinding.experiment import PAIR, Experiment, settings_from
from playground.pages.pathfinding.presets import FIRST, preset
from playground.pages.pathfinding.terrain import longest_walk
from playground.search.grid import Grid
from playground.search.maps import MAX_FILE, text_of
from playground.search.settings import Settings


def experiment_from(grid: object, start: object, goal: object, left: object, right: object) -> Experiment:
    experiment = _source(grid).between(start, goal)
    if any(given is not None for given in (start, goal, left, right)):
        experiment = replace(experiment, preset="")  # its lesson may no longer hold
    if left is None and right is None:
        return experiment
    one = None if left is None else settings_from(left, "left")
    other = None if right is None else settings_from(right, "right")
    return replace(experiment, sides=(one or _beside(other), other or _beside(one)))


def _beside(given: Settings | None) -> Settings:
    """Our A*, with the same moves; or Dijkstra, if that was given."""
    assert given
    ours = Settings(diagonal=given.diagonal)
    return replace(ours, algorithm="dijkstra") if given == ours else ours


def _source(source: object) -> Experiment:
    if source is None:
        return preset(FIRST)
    if isinstance(source, Grid):
        return Experiment.across(source)
    if isinstance(source, CarJam):
        return longest_walk(source.position)
    if isinstance(source, str) and files.is_link(source):
        return from_query(dict(parse_qsl(urlsplit(source.strip()).query)))
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        return from_file(files.read_up_to(source, MAX_FILE + 1))
    raise ValueError(
        "The lab opens a Grid, such as Grid.from_text('..#'), a game of Car Chaos Jam, a file or a link, "
        f"not {quoted(source)}."
    )


def from_file(content: bytes, sides: tuple[Settings, Settings] = PAIR) -> Experiment:
    """`sides` are for a file that has none of its own."""
    text = text_of(content)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return replace(_from_game(Record.from_json(content)), sides=sides)
    return saved.from_text(text, sides)


def from_query(query: Mapping[str, str]) -> Experiment:
    if "grid" in query:
        experiment = saved.unpack(query["grid"])
    elif "game" in query:
        experiment = _from_game(Record.unpack(query["game"]))
    else:
        experiment = preset(query.get("preset", FIRST).strip().lower())
    if "step" not in query:
        return experiment
    if not re.fullmatch(r"[1-9][0-9]{0,8}", step := query["step"].strip()):
        raise ValueError(f"The step must be a whole number from 1 up, not {quoted(step)}.")
    return replace(experiment, step=int(step))


def _from_game(record: Record) -> Experiment:
    return longest_walk(CarJam.from_record(record).position)
