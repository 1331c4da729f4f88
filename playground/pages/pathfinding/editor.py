"""The experiment that is open, what a user can do to it, and undo."""

from dataclasses import replace
from random import Random
from typing import Any

from playground.core.errors import unknown
from playground.pages.pathfinding import saved
from playground.pages.pathfinding.experiment import Experiment, is_own, settings_from
from playground.pages.pathfinding.opening import from_file
from playground.pages.pathfinding.presets import PRESETS, preset
from playground.pages.pathfinding.terrain import MAKERS, SIZES

MAX_UNDO = 100


class Editor:
    """All the changes of one gesture, such as a stroke of the brush, are undone together."""

    def __init__(self, experiment: Experiment) -> None:
        self.now = experiment
        self.past: list[Experiment] = []
        self.future: list[Experiment] = []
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
        self.now = replace(saved.unpack(packed), preset=preset if preset in PRESETS else "")

    def undo(self) -> None:
        self._shift(self.past, self.future)

    def redo(self) -> None:
        self._shift(self.future, self.past)

    def _shift(self, source: list[Experiment], target: list[Experiment]) -> None:
        if source:
            target.append(self.now)
            self.now, self._gesture = source.pop(), None

    def _open(self, experiment: Experiment) -> None:
        """Somebody who is trying their own code wants it on the new grid too."""
        if any(map(is_own, self.now.sides)):
            experiment = replace(experiment, sides=self.now.sides, preset="")
        self._change(experiment)

    def _change(self, experiment: Experiment, gesture: object = None) -> None:
        if experiment == self.now:
            return
        if experiment.preset and experiment != preset(experiment.preset):
            experiment = replace(experiment, preset="")  # its lesson may no longer hold
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past[1 - MAX_UNDO :], self.now]
        self.now, self.future, self._gesture = experiment, [], gesture
