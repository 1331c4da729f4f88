"""The pathfinding lab's page."""

import base64
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from playground.app.pages.pathfinding.comparison import STEPS_AT_A_TIME, PathComparison
from playground.app.pages.pathfinding.editor import GridEditor, from_query
from playground.app.pages.pathfinding.experiment import GridExperiment, is_own, pack, to_link, to_text
from playground.app.pages.pathfinding.presets import MAKERS, PRESETS, SIZES
from playground.app.pages.pathfinding.quiz import judge_on_the_map
from playground.core.bots import name_of
from playground.core.history.record import LOCAL_APP
from playground.drawing.pictures import Picture
from playground.drawing.svg import together
from playground.pathfinding.explain.steps import number
from playground.pathfinding.grid import Cell, Grid
from playground.pathfinding.grid_moves import HEURISTICS
from playground.pathfinding.settings import ALGORITHMS, SearchSettings
from playground.runtime import background
from playground.runtime.pool import BOT_WORKERS
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Later, Page
from playground.ui.part import Part

# The pathfinding lab on screen.

TIES = {"low_h": "Lower h", "high_h": "Higher h", "oldest": "Found first", "newest": "Found last"}
MAX_UPLOAD = 8 * 2**20
EDITS = {"paint", "move", "set", "undo", "redo"}
QUICK_CELLS = 1000
"""Edits to a grid up to this size are answered at once. Anything else is done off the event loop."""
WORKER_CELLS = 10_000
"""A browser's Python has no threads, so it has a worker search any grid that is larger."""


class PathLab(Part):
    _esm = script(__file__, "lab.js")
    _stylesheets = styles(
        __file__,
        "../../../ui/frame.css",
        "../../../ui/stepper/stepper.css",
        "../../../ui/toolbar/menu.css",
        "../../../ui/toolbar/sharing.css",
        "lab.css",
    )

    def __init__(self, experiment: GridExperiment, links: dict[str, str] | None = None) -> None:
        """Show an experiment.

        With `links` to the other pages it is served, and waits to hear if its tab has a grid already.
        """
        super().__init__(self._notify, sizing_mode="stretch_width" if links is None else "stretch_both")
        self._editor = GridEditor(experiment)
        self._links_to = links
        self._comparison: PathComparison | None = None
        self._revision = 0
        self._step = experiment.step
        # Functions come only from a notebook's own call. The browser can name these, and never send one.
        self._own = {
            f"{name_of(value)}, the {side}’s": (name, value)
            for side, settings in zip(("left", "right"), experiment.sides, strict=True)
            for name, value in vars(settings).items()
            if callable(value)
        }
        if links is None:
            self.draw(self._state(None, None))
        else:
            self.draw({"menu": self._menu()})

    @property
    def grid(self) -> Grid:
        return self._editor.now.grid

    @property
    def start(self) -> Cell:
        return self._editor.now.start

    @property
    def goal(self) -> Cell:
        return self._editor.now.goal

    def link(self, base: str = LOCAL_APP) -> str:  # type: ignore[override]
        """An address that opens this grid and these settings, at the step on screen, in the app at `base`."""
        return to_link(replace(self._editor.now, step=self._step), base)

    def do_look(self, step: int | None) -> None:
        self._step = step

    def do_change(self, token: str, actions: list[tuple[str, dict[str, Any]]], step: int | None) -> None:
        """The browser sends no more changes until a state comes back with this token."""
        if self.grid.rows * self.grid.cols <= QUICK_CELLS and actions and {a[0] for a in actions} <= EDITS:
            self.draw(self._changed(token, actions, step))
        elif background.HAS_THREADS:
            background.start(self._changed, token, actions, step, then=self._draw_changed)
        else:
            self._change_without_threads(token, actions, step)

    def _draw_changed(self, done: Future[dict[str, Any]]) -> None:
        with self.reporting():
            self.draw(done.result())

    def _change_without_threads(self, token: str, actions: list[Any], step: int | None) -> None:
        refusals = self._edit(actions)

        def draw(searched: Future[PathComparison]) -> None:
            if not searched.exception():  # if the worker was lost, `_state` searches here
                self._comparison = searched.result()
            with self.reporting():
                self.draw(self._state(token, step) | {"refusals": refusals})

        where = BOT_WORKERS if self.grid.rows * self.grid.cols > WORKER_CELLS else background.INLINE
        background.start(PathComparison, self._editor.now, self._comparison, on=where, then=draw)

    def _changed(self, token: str, actions: list[Any], step: int | None) -> dict[str, Any]:
        refusals = self._edit(actions)
        return self._state(token, step) | {"refusals": refusals}

    def _edit(self, actions: list[Any]) -> list[str]:
        """Apply the editor's actions, and return why some were refused."""
        editor, refusals = self._editor, []
        changes: dict[str, Callable[..., None]] = {
            "paint": editor.paint,
            "move": editor.move,
            "set": self._set,
            "undo": editor.undo,
            "redo": editor.redo,
            "preset": editor.open_preset,
            "open": self._open,
            "make": editor.make,
            "restore": editor.restore,
        }
        for name, details in actions:
            try:
                changes[name](**details)
            except ValueError as error:
                refusals.append(str(error))
        return refusals

    def _set(self, side: int, name: str, value: Any, gesture: object = None) -> None:
        own = {key: function for key, (kind, function) in self._own.items() if kind == name}
        self._editor.set(side, name, own.get(value, value) if isinstance(value, str) else value, gesture)

    def _open(self, name: str, size: int, content: str) -> None:
        if size > MAX_UPLOAD:
            raise ValueError(f"{name} was not opened. It is too large: over {MAX_UPLOAD // 2**20} MB.")
        try:
            self._editor.open_file(base64.b64decode(content))
        except ValueError as error:
            raise ValueError(f"{name} was not opened. {error}") from None

    def _notify(self, text: str) -> None:
        self.send_message({"notice": text})

    def do_tell(self, revision: int, step: int) -> None:
        page = self._comparison.page(step) if self._comparison and revision == self._revision else None
        self.send_message({"revision": revision, "page": page})

    def do_guess(self, revision: int, side: int, step: int, cell: Cell) -> None:
        if self._comparison and revision == self._revision:
            found = self._comparison.sides[side].found
            if 0 < step < found.expanded:
                right, why = judge_on_the_map(found, step, found.grid.cell(cell, "guess"))
                self.send_message(
                    {"judged": {"side": side, "step": step, "cell": cell, "right": right, "why": why}}
                )

    def do_save(self, step: int | None) -> None:
        name = f"grid-{self.grid.rows}x{self.grid.cols}.txt"
        self.send_message({"name": name, "file": to_text(replace(self._editor.now, step=step))})

    def needs_python(self) -> bool:
        return True

    def picture(self) -> Picture:
        """A picture of both searches, at the step on screen."""
        return self._picture_at(self._step)

    def _picture_at(self, step: int | None) -> Picture:
        sides = [side.found for side in PathComparison(self._editor.now, self._comparison).sides]
        pictures = [found.picture(step and min(step, found.expanded)) for found in sides]
        return together(pictures, " and ".join(found.settings.title for found in sides))

    def do_picture(self, step: int | None) -> None:
        self.send_picture(f"searches-step-{step or 'last'}", partial(self._picture_at, step))

    def do_link(self, address: str, step: int | None) -> None:
        served = self._links_to is not None
        self._step = step
        link = self.link(address if served else LOCAL_APP)
        use = "It opens this grid and these settings, at this step."
        if not served:
            use = "Open it with pg.pathfinding_lab(link), or in a browser while the app is served here."
        if any(map(is_own, self._editor.now.sides)):
            use += " Your own code is not in it."
        self.send_message({"link": link, "use": use})

    def _state(self, token: str | None, step: int | None) -> dict[str, Any]:
        editor, now = self._editor, self._editor.now
        comparison = self._comparison = PathComparison(now, self._comparison)
        self._revision += 1
        opens = now.step - 1 if now.step else None
        if opens is None and comparison.difference and any(map(is_own, now.sides)):
            opens = comparison.difference[0]
        return {
            "menu": self._menu(),
            "revision": self._revision,
            "token": token,
            "opens": opens,
            "preset": now.preset,
            "lesson": now.preset and PRESETS[now.preset].lesson,
            "packed": self._links_to is not None and pack(now),
            "undo": bool(editor.past),
            "redo": bool(editor.future),
            "sides": [side.summary | self._dials(side.found.settings) for side in comparison.sides],
            "difference": comparison.difference,
            "page": comparison.page(step or opens or 0),
        }

    def _dials(self, settings: SearchSettings) -> dict[str, Any]:
        lowest, usual = self.grid.cost_range[0], "Octile" if settings.diagonal else "Manhattan"
        if lowest < 1:
            usual = f"{number(lowest)} × {usual}" if lowest else "Zero"
        return {
            "settings": self._choices(settings),
            "usual": f"Auto: {usual}",
            "informed": settings.informed,
        }

    def _choices(self, settings: SearchSettings) -> dict[str, Any]:
        """The settings as the browser names them."""
        names = {id(function): key for key, (_, function) in self._own.items()}
        chosen = {name: names.get(id(value), value) for name, value in vars(settings).items()}
        return chosen | {"diagonal": bool(settings.diagonal), "weight": float(settings.weight)}

    def _menu(self) -> dict[str, Any]:
        def own(name: str) -> dict[str, str]:
            return {key: name_of(code) for key, (kind, code) in self._own.items() if kind == name}

        return {
            "links": self._links_to,
            "presets": {name: preset.title for name, preset in PRESETS.items()},
            "makers": {name: title for name, (title, _) in MAKERS.items()},
            "sizes": {name: f"{rows} × {cols}" for name, (rows, cols) in SIZES.items()},
            "algorithm": own("algorithm")
            | {name: a.title.removesuffix(" search") for name, a in ALGORITHMS.items()},
            "heuristic": own("heuristic") | {name: name.capitalize() for name in HEURISTICS},
            "tie_break": TIES,
            "page": STEPS_AT_A_TIME,
            "limit": MAX_UPLOAD,
        }


# The pathfinding lab as a page. An address can name settings, but never code.


def open_page(arrival: Arrival) -> Later[GridExperiment]:
    return Later(lambda: from_query(arrival.query), lambda experiment: PathLab(experiment, arrival.links))


PAGE = Page("Pathfinding lab", open_page)
