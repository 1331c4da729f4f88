"""Opening and editing a pathfinding experiment."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playground.app.pages.pathfinding.experiment import (
    PAIR,
    GridExperiment,
    from_text,
    is_own,
    settings_from,
    unpack,
)
from playground.app.pages.pathfinding.presets import FIRST, MAKERS, PRESETS, SIZES, longest_walk, preset
from playground.core.errors import quoted, unknown
from playground.core.history.record import Record
from playground.games.carjam.game import CarJam
from playground.pathfinding.grid import MAX_FILE, Grid, text_of
from playground.pathfinding.settings import SearchSettings
from playground.runtime import files

# Where an experiment comes from: a notebook's arguments, an address, a file or a game.


def experiment_from(grid: object, start: object, goal: object, left: object, right: object) -> GridExperiment:
    experiment = _source(grid).between(start, goal)
    if any(given is not None for given in (start, goal, left, right)):
        experiment = replace(experiment, preset="")  # its lesson may no longer hold
    if left is None and right is None:
        return experiment
    one = None if left is None else settings_from(left, "left")
    other = None if right is None else settings_from(right, "right")
    return replace(experiment, sides=(one or _beside(other), other or _beside(one)))


def _beside(given: SearchSettings | None) -> SearchSettings:
    """The search to show beside a given one: our A*, with the same moves; or Dijkstra, if that was given."""
    assert given
    ours = SearchSettings(diagonal=given.diagonal)
    return replace(ours, algorithm="dijkstra") if given == ours else ours


def _source(source: object) -> GridExperiment:
    if source is None:
        return preset(FIRST)
    if isinstance(source, Grid):
        return GridExperiment.across(source)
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


def from_file(content: bytes, sides: tuple[SearchSettings, SearchSettings] = PAIR) -> GridExperiment:
    """The experiment in an uploaded file. `sides` are for a file that has none of its own."""
    text = text_of(content)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return replace(_from_game(Record.from_json(content)), sides=sides)
    return from_text(text, sides)


def from_query(query: Mapping[str, str]) -> GridExperiment:
    if "grid" in query:
        experiment = unpack(query["grid"])
    elif "game" in query:
        experiment = _from_game(Record.unpack(query["game"]))
    else:
        experiment = preset(query.get("preset", FIRST).strip().lower())
    if "step" not in query:
        return experiment
    if not re.fullmatch(r"[1-9][0-9]{0,8}", step := query["step"].strip()):
        raise ValueError(f"The step must be a whole number from 1 up, not {quoted(step)}.")
    return replace(experiment, step=int(step))


def _from_game(record: Record) -> GridExperiment:
    return longest_walk(CarJam.from_record(record).position)


# The experiment that is open, what a user can do to it, and undo.

MAX_UNDO = 100


class GridEditor:
    """A grid's experiment, with undo and redo.

    All the changes of one gesture, such as a stroke of the brush, are undone together.
    """

    def __init__(self, experiment: GridExperiment) -> None:
        self.now = experiment
        self.past: list[GridExperiment] = []
        self.future: list[GridExperiment] = []
        self._gesture: object = None

    def paint(self, cells: list[Any], mark: str, gesture: object = None) -> None:
        self._change(self.now.painted(cells, mark), gesture)

    def move(self, start: object = None, goal: object = None, gesture: object = None) -> None:
        self._change(self.now.between(start, goal), gesture)

    def set(self, side: int, name: str, value: Any, gesture: object = None) -> None:
        sides = list(self.now.sides)
        sides[side] = settings_from(vars(sides[side]) | {name: value}, "The setting")
        self._change(replace(self.now, sides=(sides[0], sides[1])), gesture)

    def open_preset(self, name: str) -> None:
        self._open(preset(name))

    def open_file(self, content: bytes) -> None:
        self._open(from_file(content, self.now.sides))

    def make(self, kind: str, size: str) -> None:
        if kind not in MAKERS:
            raise unknown("map", kind, MAKERS)
        if size not in SIZES:
            raise unknown("size", size, SIZES)
        self._change(replace(MAKERS[kind][1](*SIZES[size], Random()), sides=self.now.sides))

    def restore(self, packed: str, preset: str) -> None:
        """Carry on from an earlier visit. This cannot be undone."""
        self.now = replace(unpack(packed), preset=preset if preset in PRESETS else "")

    def undo(self) -> None:
        self._shift(self.past, self.future)

    def redo(self) -> None:
        self._shift(self.future, self.past)

    def _shift(self, source: list[GridExperiment], target: list[GridExperiment]) -> None:
        if source:
            target.append(self.now)
            self.now, self._gesture = source.pop(), None

    def _open(self, experiment: GridExperiment) -> None:
        """Change to another experiment, keeping any search of the user's own.

        Somebody who is trying their own code wants it on the new grid too.
        """
        if any(map(is_own, self.now.sides)):
            experiment = replace(experiment, sides=self.now.sides, preset="")
        self._change(experiment)

    def _change(self, experiment: GridExperiment, gesture: object = None) -> None:
        if experiment == self.now:
            return
        if experiment.preset and experiment != preset(experiment.preset):
            experiment = replace(experiment, preset="")  # its lesson may no longer hold
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past[1 - MAX_UNDO :], self.now]
        self.now, self.future, self._gesture = experiment, [], gesture
