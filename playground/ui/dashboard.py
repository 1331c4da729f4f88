"""The dashboard: a view of one game, laid out from parts that all follow it."""

import logging
from typing import Any

import param
from panel.viewable import Child

from playground.core.game import Game
from playground.drawing.pictures import Picture
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.coach.coach import CHOICES, Coach, restore_choices, save_choices
from playground.ui.driver import Driver
from playground.ui.own_pack import OwnPack
from playground.ui.part import Part, Presence
from playground.ui.profile import Profile
from playground.ui.review.review_pane import ReviewPane
from playground.ui.rules.live_estimate import LiveEstimate
from playground.ui.rules.rule_panel import RulePanel
from playground.ui.sound.sound import Sound
from playground.ui.timeline.task_banner import TaskBanner
from playground.ui.timeline.timeline_bar import TimelineBar
from playground.ui.toolbar.recent_games import RecentGames
from playground.ui.toolbar.toolbar import Toolbar
from playground.ui.workarounds import one_message

HEIGHT_ALONE = 560


class Dashboard(Part):
    """A game with its rules, stepper and timeline.

    Its `board`, `stepper`, `timeline` and `coach` also work alone, in somebody's own layout.
    """

    board: Any = Child()
    stepper: Any = Child()
    coach: Any = Child()
    review: Any = Child()
    rule_panel: Any = Child()
    editor: Any = Child()
    estimate: Any = Child()
    sound: Any = Child()
    task: Any = Child()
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
        recent: RecentGames | None = None,
    ) -> None:
        game = driver.game
        view = game.view() or Board
        stepper = view.Stepper(self.notify)
        profile = profile or Profile(local=True)
        if served:
            restore_choices(driver, profile)
        board = view(driver, stepper, self.notify, reveal, profile)
        coach = Coach(driver, board, stepper, self.notify)
        own_pack = OwnPack(profile)
        toolbar = Toolbar(game, board, self.notify, links or {}, recent or RecentGames(), own_pack)
        super().__init__(
            self.notify,
            served=served,
            board=board,
            stepper=stepper,
            coach=coach,
            review=ReviewPane(game, board, stepper, coach, self.notify),
            rule_panel=RulePanel(game, view.swatches, self.notify),
            editor=view.Editor(driver, board.may_see, self.notify),
            estimate=LiveEstimate(game, self.notify, links or {}),
            sound=Sound(game, profile, self.notify),
            timeline=TimelineBar(game, board, self.notify),
            task=TaskBanner(game, self.notify),
            toolbar=toolbar,
        )
        self.editor.replace_game, self.editor.own_pack = toolbar.replace_game, own_pack
        self._game = game
        self._driver = driver
        self._profile = profile
        self._following: list[Any] = []
        self._notice = ""
        self._notices = 0
        self._on_screen: set[Part] = set()
        for part in (self, self.board, self.stepper, self.timeline, self.coach):
            part.on_presence = self._presence_changed
        self._refresh()

    def picture(self) -> Picture:
        picture: Picture = self.board.picture()
        return picture

    def notify(self, text: str) -> None:
        """An empty text takes the last notice away."""
        if not text and not self._notice:
            return
        self._notice = text
        self._notices += 1
        self.draw({"notice": text, "number": self._notices})
        if self._on_screen and self not in self._on_screen:
            self.board.say(text)
            if text:
                logging.getLogger(__name__).warning(text)

    def _refresh(self, *events: object) -> None:
        parts = (self.board, self.sound, self.coach, self.timeline, self.rule_panel, self.toolbar)
        with one_message():
            for part in (*parts, self.estimate, self.review, self.task):
                part.refresh()

    def _presence_changed(self, part: Part, presence: Presence) -> None:
        """Follow the game only while some part is on screen, so that a closed page leaves no watcher."""
        if presence == "mounted":
            if part is self or self not in self._on_screen:
                self._driver.wake()
        elif presence == "shown":
            if part in (self.board, self.stepper) and self not in self._on_screen:
                _give_height(part)
            self._on_screen.add(part)
            if not self._following:
                self._follow()
        else:
            self._on_screen.discard(part)
            if self._following and not self._on_screen:
                self._stop_following()

    def _follow(self) -> None:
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

    def _stop_following(self) -> None:
        for watcher in self._following:
            watcher.inst.param.unwatch(watcher)
        self._following = []
        self._driver.leave()


class Dashboards:
    """All the dashboards of one game. They share one driver, so that no two of them move a bot."""

    def __init__(self, game: Game) -> None:
        self._driver = Driver(game)
        self._recent = RecentGames()

    def open(self, reveal: bool) -> Dashboard:
        self._driver.follow_seats()
        return Dashboard(self._driver, reveal=reveal, recent=self._recent)


def _give_height(part: Part) -> None:
    """A board and a stepper fill the room that they are given, which alone would be none."""
    if part.height is None and part.sizing_mode == "stretch_width":
        part.height = HEIGHT_ALONE
