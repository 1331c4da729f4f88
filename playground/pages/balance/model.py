"""The lab without its screen: an experiment's settings, the run in progress, and what is being looked at."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any

from playground.core.checks import whole_number
from playground.core.errors import unknown
from playground.core.game import Game
from playground.lab import background
from playground.lab.job import Job, Limits, Progress
from playground.lab.results import Results
from playground.lab.setup import setup_of
from playground.pages.balance.report import Report
from playground.pages.balance.settings import STUDY, Settings


class Lab:
    def __init__(
        self, settings: Settings, limits: Limits, games: Mapping[str, type[Game]], changed: Callable[[], None]
    ) -> None:
        """`games` are those to choose from. `changed` is called after every change."""
        self.games, self._limits, self._changed = games, limits, changed
        self.loop: asyncio.AbstractEventLoop | None = None
        self.job: Job | None = None
        self.progress = Progress(None)
        self.subject = self.trouble = self.opening = ""
        self.measure, self.point = "", 0
        self._settings_by_game: dict[str, Settings] = {}
        self._kept: dict[tuple[str, str], tuple[Progress, str]] = {}  # by game and experiment
        self._use(settings)

    @property
    def report(self) -> Report | None:
        report: Report | None = self.progress.figures
        return report if report and report.measures else None

    # Setting up

    def _use(self, settings: Settings) -> None:
        if settings.game.key not in self._settings_by_game:
            for rules in settings.rules.values():
                rules.param.watch(lambda *events: self.run(), list(rules.declared()))
        self.settings = self._settings_by_game[settings.game.key] = settings

    def choose_game(self, key: str) -> None:
        if key not in self.games:
            raise unknown("game", key, self.games)
        if key != self.settings.game.key:
            self._use(self._settings_by_game.get(key) or Settings(setup_of(self.games[key])))
            self._show_kept()

    def change(self, name: str, value: Any) -> None:
        before = self.settings.experiment
        self.settings.change(name, value)
        if self.settings.experiment != before:
            self._show_kept()
        elif name in ("side", "experiment"):
            self._changed()
        else:
            self.run()

    def _show_kept(self) -> None:
        """A run may have taken minutes, so a look at another experiment does not lose it."""
        self._clear()
        self.progress, self.subject = self._kept.get(self._place(), (Progress(None), ""))
        self.measure, self.point = "", 0
        self._changed()

    def _place(self) -> tuple[str, str]:
        return self.settings.game.key, self.settings.experiment

    # Running

    def run(self) -> None:
        self._clear()
        settings = self.settings.copy()  # the page may change the original while the plans are being made
        study = settings.game.studies[settings.study] if settings.experiment == STUDY else None
        self.progress, self.subject = Progress(None, going=True), settings.subject()
        self._changed()
        self.job = Job(
            self._limits,
            lambda: Results(settings.plans()),
            lambda results: Report(results, settings.experiment, study),
            self._follow,
            self.loop,
        )

    def cancel(self) -> None:
        if self.job:
            self.job.stop()

    def _clear(self) -> None:
        if self.job:
            self.job.drop()
        self.progress, self.trouble = Progress(None), ""

    def _follow(self, progress: Progress) -> None:
        self.progress, self.trouble = progress, progress.trouble
        if progress.figures and not progress.going:
            self._kept[self._place()] = progress, self.subject
        self._changed()

    def complain(self, text: str) -> None:
        self.trouble, self.opening = text, ""
        self._changed()

    # Looking

    def choose(self, measure: str | None, point: int | None) -> None:
        self.measure = self.measure if measure is None else str(measure)
        self.point = self.point if point is None else whole_number(point, "The point")
        self._changed()

    def shown_measure(self, report: Report) -> str:
        return self.measure if self.measure in report.measures else report.measures[0]

    def export(self, then: Callable[[str, str], None]) -> None:
        """`then` gets the name and the text of a CSV file."""
        if results := self.progress.results:
            name = "-".join([*self._place(), "partial"] if results.partial else self._place())
            self._in_background(results.csv, lambda text: then(f"{name}.csv", text))

    def open(self, number: int, then: Callable[[Game], None]) -> None:
        """`then` gets that one of the games behind the chosen number."""
        if self.opening or not (report := self.report):
            return
        line = report.line(self.shown_measure(report), self.point)
        if number not in (game["pick"] for game in report.games(line)):
            raise ValueError("That game is not among those behind this number.")
        self.opening = f"Game {number + 1:,} ({line.label})"
        self._changed()
        arm = report.results.arms[line.finding.arm]
        self._in_background(lambda: arm.replay(number, self._limits.pool), then)

    def _in_background(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        def finish(done: Future[Any]) -> None:
            if error := done.exception():  # a lost worker, too
                self.complain(
                    str(error) if isinstance(error, ValueError) else f"That did not work: {error!r}."
                )
            else:
                then(done.result())

        background.start(work, then=lambda done: background.call_on(self.loop, lambda: finish(done)))
