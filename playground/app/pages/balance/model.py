"""The lab without its screen: each experiment's settings and latest run, and what is being looked at."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from playground.app.pages.balance.report import Report
from playground.app.pages.balance.settings import STUDY, TUNE, LabSettings, written
from playground.app.pages.balance.tuning import TuningReport
from playground.core.checks import whole_number
from playground.core.errors import unknown
from playground.core.faults import explained
from playground.core.game import Game
from playground.lab.job import Job, Limits, Progress
from playground.lab.plan import setup_of
from playground.runtime import background

RUNS_AT_ONCE = 3


@dataclass
class LatestRun:
    """The latest run of one experiment. It may take minutes, so it goes on while another is looked at."""

    progress: Progress[Any] = field(default_factory=lambda: Progress(None))
    job: Job[Any] | None = None
    settings: LabSettings | None = None
    """As they were when it began."""
    before: "LatestRun | None" = None
    """The run that it replaces, which comes back if this one ends with nothing to show."""


class Lab:
    def __init__(
        self,
        settings: LabSettings,
        limits: Limits,
        games: Mapping[str, type[Game]],
        changed: Callable[[], None],
    ) -> None:
        """Open a lab. `games` are those to choose from. `changed` is called after every change."""
        self.games, self._limits, self._changed = games, limits, changed
        self.loop: asyncio.AbstractEventLoop | None = None
        self.opening = ""
        self._complaint = self._refused_rule = ""
        self.measure, self.other, self.point = "", "", 0
        self._settings_by_game: dict[str, LabSettings] = {}
        self._runs: dict[tuple[str, str], LatestRun] = {}  # by game and experiment
        self._use(settings)

    @property
    def latest(self) -> LatestRun:
        return self._runs.get(self._place(), LatestRun())

    @property
    def job(self) -> Job[Any] | None:
        return self.latest.job

    @property
    def progress(self) -> Progress[Any]:
        return self.latest.progress

    @property
    def report(self) -> Report | TuningReport | None:
        report: Report | TuningReport | None = self.progress.figures
        return report if report and report.measures else None

    @property
    def trouble(self) -> str:
        return self.settings.refusal or self._complaint or self._refused_rule or self.progress.trouble

    @property
    def outdated(self) -> bool:
        """Whether the controls have moved on from the run that is shown."""
        ran = self.latest.settings
        return bool(self.report and ran and written(ran) != written(self.settings))

    def going(self) -> list[tuple[str, str]]:
        """The game and the experiment of each run in progress."""
        return [place for place, run in self._runs.items() if run.progress.going]

    # Setting up

    def _use(self, settings: LabSettings) -> None:
        if settings.game.key not in self._settings_by_game:
            for rules in settings.rules.values():
                rules.param.watch(lambda *events: self.follow_settings(), list(rules.declared()))
        self.settings = self._settings_by_game[settings.game.key] = settings

    def choose_game(self, key: str) -> None:
        if key not in self.games:
            raise unknown("game", key, self.games)
        if key != self.settings.game.key:
            self._use(self._settings_by_game.get(key) or LabSettings(setup_of(self.games[key])))
            self._show_latest()

    def change(self, name: str, value: Any) -> None:
        before = self.settings.experiment
        self.settings.change(name, value)
        if self.settings.experiment != before:
            self._show_latest()
        elif name in ("side", "experiment"):
            self._changed()
        else:
            self.follow_settings()

    def follow_settings(self) -> None:
        """A change starts a run. But tuning takes several to set up, and long to run, so it waits."""
        self._complaint = self._refused_rule = ""
        if self.settings.experiment == TUNE:
            self._changed()
        else:
            self.run()

    def _show_latest(self) -> None:
        if ran := self.latest.settings:
            self.settings.return_to(ran)
        self._complaint = self._refused_rule = ""
        self.measure, self.other, self.point = "", "", 0
        self._changed()

    def _place(self) -> tuple[str, str]:
        return self.settings.game.key, self.settings.experiment

    # Running

    def run(self) -> None:
        if self.settings.refusal:
            self._changed()
            return
        if len(set(self.going()) - {self._place()}) >= RUNS_AT_ONCE:
            self.complain(f"{RUNS_AT_ONCE} other experiments are running. Wait for one, or cancel it.")
            return
        before = self.latest
        if before.job:
            before.job.drop()
        settings = self.settings.copy()  # the page may change the original while the plans are being made
        run = self._runs[self._place()] = LatestRun(Progress(None, going=True), None, settings, before)
        self._complaint = ""
        self._changed()
        measure, follow = partial(_report, settings), partial(self._follow, run)
        run.job = Job(self._limits, settings.prepared, measure, follow, self.loop)

    def cancel(self) -> None:
        if self.job:
            self.job.stop()

    def cancel_all(self) -> None:
        for run in self._runs.values():
            if run.job:
                run.job.stop()

    def _follow(self, run: LatestRun, progress: Progress[Any]) -> None:
        run.progress = progress
        if progress.figures and progress.figures.measures:
            run.before = None
        elif not progress.going:
            while (before := run.before) and not before.progress.figures:
                run.before = before.before
            if before:
                run.progress = replace(before.progress, going=False, trouble=progress.trouble)
                run.settings, run.before = before.settings, None
        self._changed()

    def complain(self, text: str) -> None:
        self._complaint, self.opening = "" if text == self.settings.refusal else text, ""
        self._changed()

    def refuse_rule(self, text: str) -> None:
        """The form has put the old value back. This outlasts Run, whose click may be what sent the new."""
        self._refused_rule = f"{text} It keeps the value shown."
        self._changed()

    # Looking

    def choose(self, measure: str | None, point: int | None, other: str | None) -> None:
        self.measure = self.measure if measure is None else str(measure)
        self.other = self.other if other is None else str(other)
        self.point = self.point if point is None else whole_number(point, "The point")
        self._changed()

    def shown_measure(self, report: Report | TuningReport) -> str:
        return self.measure if self.measure in report.measures else report.measures[0]

    def export(self, then: Callable[[str, str], None]) -> None:
        """Make a CSV file of the results, and give `then` its name and text."""
        if results := self.progress.results:
            name = "-".join([*self._place(), "partial"] if results.partial else self._place())
            self._in_background(results.csv, lambda text: then(f"{name}.csv", text))

    def open(self, number: int, then: Callable[[Game], None]) -> None:
        """Replay one of the games behind the chosen figure, and give it to `then`."""
        if self.opening or not isinstance(report := self.report, Report):
            return
        line = report.line(self.shown_measure(report), self.point)
        if number not in (game["pick"] for game in report.games(line)):
            raise ValueError("That game is not among those behind this number.")
        self.opening = f"Game {number + 1:,} ({line.label})"
        self._changed()
        arm = report.results.arms[line.finding.arm]
        self._in_background(lambda: arm.replay(number, self._limits.pool), then)

    def play_best(self, then: Callable[[Game], None]) -> None:
        """Give `then` a new game under the best rules that tuning has found."""
        if self.opening or not isinstance(report := self.report, TuningReport):
            return
        self.opening = f"Tuned rules ({report.changes})"
        self._changed()
        self._in_background(report.best.new_game, then)

    def _in_background(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        def finish(done: Future[Any]) -> None:
            if error := done.exception():  # a lost worker, too
                self.complain(explained(error, "The lab"))
            else:
                then(done.result())

        background.start(work, then=lambda done: background.call_on(self.loop, lambda: finish(done)))


def _report(settings: LabSettings, played: Any) -> Report | TuningReport:
    if settings.experiment == TUNE:
        return TuningReport(played)
    study = settings.game.studies[settings.study] if settings.experiment == STUDY else None
    return Report(played, settings.experiment, study)
