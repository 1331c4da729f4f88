"""The dashboard: a view of one game, laid out from parts that all follow it."""

from typing import Any

import param
from bokeh.document import Document
from panel.io.document import unlocked
from panel.viewable import Child

from playground.lab.driver import Driver
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.coach import Coach
from playground.ui.coach_choices import CHOICES, restore_choices, save_choices
from playground.ui.estimate import Estimate
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.rule_panel import RulePanel
from playground.ui.sound import Sound
from playground.ui.timeline_bar import TimelineBar
from playground.ui.toolbar import Toolbar


class Dashboard(Part):
    board: Any = Child()
    stepper: Any = Child()
    coach: Any = Child()
    rule_panel: Any = Child()
    estimate: Any = Child()
    sound: Any = Child()
    timeline: Any = Child()
    toolbar: Any = Child()
    served = param.Boolean(doc="Whether it has a browser window to itself.")

    _esm = script(__file__, "dashboard.js")
    _stylesheets = styles(__file__, "frame.css", "dashboard.css")

    def __init__(
        self,
        driver: Driver,
        reveal: bool = False,
        served: bool = False,
        profile: Profile | None = None,
        links: dict[str, str] | None = None,
    ) -> None:
        game = driver.game
        view = game.view() or Board
        stepper = view.Stepper(self.notify)
        profile = profile or Profile(local=True)
        if served:
            restore_choices(driver, profile)
        board = view(driver, stepper, self.notify, reveal, profile)
        super().__init__(
            self.notify,
            served=served,
            board=board,
            stepper=stepper,
            coach=Coach(driver, board, stepper, self.notify),
            rule_panel=RulePanel(game, view.swatches, self.notify),
            estimate=Estimate(game, self.notify, links or {}),
            sound=Sound(game, profile, self.notify),
            timeline=TimelineBar(game, self.notify),
            toolbar=Toolbar(game, self.notify, links or {}),
        )
        self._game = game
        self._driver = driver
        self._profile = profile
        self._following: list[Any] = []
        self._notice = ""
        self._notices = 0
        self._refresh()

    def notify(self, text: str) -> None:
        """An empty text takes the last notice away."""
        if not text and not self._notice:
            return
        self._notice = text
        self._notices += 1
        self.draw({"notice": text, "number": self._notices})

    def _refresh(self, *events: object) -> None:
        self.board.refresh()
        with unlocked():  # the rest follows in one message
            for part in (self.sound, self.coach, self.timeline, self.rule_panel, self.toolbar, self.estimate):
                part.refresh()

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._driver.wake()

    # It follows the game only while it is displayed, so that a closed page leaves no watcher behind.

    def on_shown(self, doc: Document) -> None:
        driver = self._driver
        self._following = [
            self._game.param.watch(self._refresh, "revision"),
            driver.param.watch(self.coach.refresh, ["bot", "running", "speed", "pace", "thinking", "advice"]),
            driver.param.watch(lambda event: self.notify(event.new), "fault", onlychanged=False),
        ]
        if self.served:
            self._following.append(
                driver.param.watch(lambda *_: save_choices(driver, self._profile), CHOICES)
            )
        driver.join()
        self._refresh()

    def on_closed(self) -> None:
        for watcher in self._following:
            watcher.inst.param.unwatch(watcher)
        self._driver.leave()
