"""The pathfinding lab on screen."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn

from playground.core.bots import name_of
from playground.core.record import LOCAL_APP
from playground.pages.pathfinding import saved
from playground.pages.pathfinding.bench import Bench
from playground.pages.pathfinding.experiment import Experiment, is_own
from playground.pages.pathfinding.presets import PRESETS
from playground.pages.pathfinding.quiz import judge
from playground.pages.pathfinding.race import PAGE, Race
from playground.pages.pathfinding.terrain import MAKERS, SIZES
from playground.search.best_first import ALGORITHMS
from playground.search.grid import MAX_FILE, Cell, Grid
from playground.search.heuristics import HEURISTICS
from playground.search.path import Settings
from playground.ui.assets import script, styles
from playground.ui.part import Part

TIES = {"low_h": "Lower h", "high_h": "Higher h", "oldest": "Found first", "newest": "Found last"}
EDITS = {"paint", "move", "set", "undo", "redo"}
QUICK_CELLS = 1000
"""Edits to a grid up to this size are answered at once. Anything else is done off the event loop."""


class PathLab(Part):
    _esm = script(__file__, "lab.js")
    _stylesheets = styles(
        __file__,
        "../../ui/frame.css",
        "../../ui/stepper.css",
        "../../ui/menu.css",
        "../../ui/sharing.css",
        "lab.css",
    )

    def __init__(self, experiment: Experiment, links: dict[str, str] | None = None) -> None:
        """With `links` to the other pages it is served, and waits to hear if its tab has a grid already."""
        super().__init__(self._notify, sizing_mode="stretch_width" if links is None else "stretch_both")
        self._bench = Bench(experiment)
        self._links_to = links
        self._race: Race | None = None
        self._revision = 0
        if links is None:
            self.draw(self._state(None, None))
        else:
            self.draw({"menu": self._menu()})

    @property
    def grid(self) -> Grid:
        return self._bench.now.grid

    @property
    def start(self) -> Cell:
        return self._bench.now.start

    @property
    def goal(self) -> Cell:
        return self._bench.now.goal

    def do_change(self, token: str, actions: list[tuple[str, dict[str, Any]]], step: int | None) -> None:
        """The browser sends no more changes until a state comes back with this token."""
        if self.grid.rows * self.grid.cols <= QUICK_CELLS and actions and {a[0] for a in actions} <= EDITS:
            self.draw(self._changed(token, actions, step))
        else:
            pn.state.execute(partial(self._change_slowly, token, actions, step))

    async def _change_slowly(self, *change: Any) -> None:
        self.draw(await asyncio.to_thread(self._changed, *change))

    def _changed(self, token: str, actions: list[Any], step: int | None) -> dict[str, Any]:
        refusals = []
        for name, details in actions:
            try:
                getattr(self._bench, f"do_{name}")(**details)
            except ValueError as error:
                refusals.append(str(error))
        return self._state(token, step) | {"refusals": refusals}

    def _notify(self, text: str) -> None:
        self.send_message({"notice": text})

    def do_tell(self, revision: int, step: int) -> None:
        page = self._race.page(step) if self._race and revision == self._revision else None
        self.send_message({"revision": revision, "page": page})

    def do_guess(self, revision: int, side: int, step: int, cell: Cell) -> None:
        if self._race and revision == self._revision:
            found = self._race.runs[side].found
            if 0 < step < found.expanded:
                right, why = judge(found, step, found.grid.cell(cell, "guess"))
                self.send_message(
                    {"judged": {"side": side, "step": step, "cell": cell, "right": right, "why": why}}
                )

    def do_save(self, step: int | None) -> None:
        name = f"grid-{self.grid.rows}x{self.grid.cols}.txt"
        self.send_message({"name": name, "file": saved.to_text(replace(self._bench.now, step=step))})

    def do_link(self, address: str, step: int | None) -> None:
        served = self._links_to is not None
        link = saved.to_link(replace(self._bench.now, step=step), address if served else LOCAL_APP)
        use = "It opens this grid and these settings, at this step."
        if not served:
            use = "Open it with pg.pathfinding_lab(link), or in a browser while the app is served here."
        if any(map(is_own, self._bench.now.sides)):
            use += " Your own code is not in it."
        self.send_message({"link": link, "use": use})

    def _state(self, token: str | None, step: int | None) -> dict[str, Any]:
        bench, now = self._bench, self._bench.now
        race = self._race = Race(now, self._race)
        self._revision += 1
        opens = now.step - 1 if now.step else None
        if opens is None and race.difference and any(map(is_own, now.sides)):
            opens = race.difference[0]
        return {
            "menu": self._menu(),
            "revision": self._revision,
            "token": token,
            "opens": opens,
            "preset": now.preset,
            "lesson": now.preset and PRESETS[now.preset].lesson,
            "packed": self._links_to is not None and saved.pack(now),
            "undo": bool(bench.past),
            "redo": bool(bench.future),
            "sides": [
                summary | self._dials(side) for summary, side in zip(race.summaries, now.sides, strict=True)
            ],
            "difference": race.difference,
            "page": race.page(step or opens or 0),
        }

    def _dials(self, settings: Settings) -> dict[str, Any]:
        usual = Settings(diagonal=settings.diagonal).estimate_on(self.grid)
        return {
            "settings": self._bench.choices(settings),
            "usual": f"Auto: {name_of(usual).capitalize()}",
            "informed": settings.informed,
        }

    def _menu(self) -> dict[str, Any]:
        def own(name: str) -> dict[str, str]:
            return {key: name_of(code) for key, (kind, code) in self._bench.own.items() if kind == name}

        return {
            "links": self._links_to,
            "presets": {name: preset.title for name, preset in PRESETS.items()},
            "makers": {name: title for name, (title, _) in MAKERS.items()},
            "sizes": {name: f"{rows} × {cols}" for name, (rows, cols) in SIZES.items()},
            "algorithm": own("algorithm")
            | {name: a.title.removesuffix(" search") for name, a in ALGORITHMS.items()},
            "heuristic": own("heuristic") | {name: name.capitalize() for name in HEURISTICS},
            "tie_break": TIES,
            "page": PAGE,
            "limit": MAX_FILE,
        }
