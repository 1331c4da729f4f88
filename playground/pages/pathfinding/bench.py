"""The experiment on the bench, what a user can do to it, and undo."""

import base64
from dataclasses import replace
from random import Random
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import unknown
from playground.pages.pathfinding import saved
from playground.pages.pathfinding.experiment import Experiment, is_own, settings_from
from playground.pages.pathfinding.opening import from_file
from playground.pages.pathfinding.presets import PRESETS, preset
from playground.pages.pathfinding.terrain import MAKERS, SIZES
from playground.search.grid import check_size
from playground.search.path import Settings

MAX_UNDO = 100


class Bench:
    def __init__(self, experiment: Experiment) -> None:
        self.now = experiment
        self.past: list[Experiment] = []
        self.future: list[Experiment] = []
        # Functions come only from a notebook's own call. The browser can name these, and never send one.
        self.own = {
            f"{name_of(value)}, the {side}’s": (name, value)
            for side, settings in zip(("left", "right"), experiment.sides, strict=True)
            for name, value in vars(settings).items()
            if callable(value)
        }
        self._gesture: object = None

    def _change(self, experiment: Experiment, gesture: object = None) -> None:
        """All the changes of one gesture, such as a stroke of the brush, are undone together."""
        if experiment == self.now:
            return
        if experiment.preset and experiment != preset(experiment.preset):
            experiment = replace(experiment, preset="")  # its lesson may no longer hold
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past[1 - MAX_UNDO :], self.now]
        self.now, self.future, self._gesture = experiment, [], gesture

    def do_paint(self, cells: list[Any], mark: str, gesture: object = None) -> None:
        self._change(self.now.painted(cells, mark), gesture)

    def do_move(self, start: object = None, goal: object = None, gesture: object = None) -> None:
        self._change(self.now.between(start, goal), gesture)

    def do_set(self, side: int, name: str, value: Any, gesture: object = None) -> None:
        own = {key: function for key, (kind, function) in self.own.items() if kind == name}
        sides = list(self.now.sides)
        value = own.get(value, value) if isinstance(value, str) else value
        sides[side] = settings_from(vars(sides[side]) | {name: value}, "The setting")
        self._change(replace(self.now, sides=(sides[0], sides[1])), gesture)

    def do_preset(self, name: str) -> None:
        self._take(preset(name))

    def do_make(self, kind: str, size: str) -> None:
        if kind not in MAKERS:
            raise unknown("map", kind, MAKERS)
        if size not in SIZES:
            raise unknown("size", size, SIZES)
        self._change(replace(MAKERS[kind][1](*SIZES[size], Random()), sides=self.now.sides))

    def do_open(self, name: str, size: int, content: str) -> None:
        try:
            check_size(size)
            self._take(from_file(base64.b64decode(content), self.now.sides))
        except ValueError as error:
            raise ValueError(f"{name} was not opened. {error}") from None

    def do_restore(self, packed: str, preset: str) -> None:
        """What this browser tab showed before it was reloaded."""
        self.now = replace(saved.unpack(packed), preset=preset if preset in PRESETS else "")

    def do_undo(self) -> None:
        self._shift(self.past, self.future)

    def do_redo(self) -> None:
        self._shift(self.future, self.past)

    def _shift(self, source: list[Experiment], target: list[Experiment]) -> None:
        if source:
            target.append(self.now)
            self.now, self._gesture = source.pop(), None

    def _take(self, experiment: Experiment) -> None:
        """Somebody who is trying their own code wants it on the new grid too."""
        if any(map(is_own, self.now.sides)):
            experiment = replace(experiment, sides=self.now.sides, preset="")
        self._change(experiment)

    def choices(self, settings: Settings) -> dict[str, Any]:
        """The settings as the browser names them."""
        names = {id(function): key for key, (_, function) in self.own.items()}
        chosen = {name: names.get(id(value), value) for name, value in vars(settings).items()}
        return chosen | {"diagonal": bool(settings.diagonal), "weight": float(settings.weight)}
