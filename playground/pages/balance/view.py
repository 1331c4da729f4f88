"""The lab's page: set up an experiment, watch its figures sharpen, and open any game behind them."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

from panel.viewable import Child

from playground.core.checks import whole_number
from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.rules import Rules
from playground.lab.background import call_on, running_loop
from playground.lab.driver import PAUSE, Driver
from playground.lab.job import Job, Limits, Progress
from playground.pages.balance.bench import STUDY, Bench
from playground.pages.balance.charts import Dots
from playground.pages.balance.report import Report
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.chart import Easel
from playground.ui.dashboard import Dashboard
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.rule_panel import RuleForm


class BalanceLab(Part):
    form: Any = Child()
    chart: Any = Child()
    dots: Any = Child()
    opened: Any = Child()

    _esm = script(__file__, "lab.js")
    _stylesheets = styles(__file__, "../../ui/frame.css", "../../ui/menu.css", "lab.css")
    _render_policy = "manual"

    def __init__(
        self,
        game: type[Game],
        rules: Rules,
        limits: Limits,
        bots: Sequence[Any] | Mapping[str, Any] = (),
        games: Mapping[str, type[Game]] | None = None,
        links: dict[str, str] | None = None,
        against: Rules | None = None,
    ) -> None:
        """`games` are the others to choose from, and `links` mean that it has a browser window to itself."""
        super().__init__(self._complain, chart=Easel(), dots=Easel())
        self._limits, self._games, self._pages = limits, games or {game.key: game}, links
        self._benches: dict[str, Bench] = {}
        self._job: Job | None = None
        self._loop: Any = None
        self._progress = Progress(None)
        self._subject = ""
        self._kept: dict[tuple[str, str], tuple[Progress, str]] = {}  # by game and experiment
        self._measure, self._point = "", 0
        self._trouble = self._opening = ""
        self._drawn: tuple[Any, Any] = None, None
        self._sit_at(Bench(game, rules, bots, against))
        self._eager = bool(rules.frozen().unusual())
        self._redraw()

    def _sit_at(self, bench: Bench) -> None:
        if bench.game.key not in self._benches:
            for rules in bench.rules.values():
                rules.param.watch(self._rules_changed, list(rules.declared()))
        self._bench = self._benches[bench.game.key] = bench

    # Setting up

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._loop = running_loop()
        if self._eager:
            self._eager = False
            self.do_run()

    def do_game(self, key: str) -> None:
        if key not in self._games:
            raise unknown("game", key, self._games)
        if key != self._bench.game.key:
            self._sit_at(self._benches.get(key) or Bench(self._games[key], self._games[key].Rules()))
            self._turn_to_kept()

    def do_setting(self, name: str, value: Any) -> None:
        before = self._bench.experiment
        self._bench.change(name, value)
        if self._bench.experiment != before:
            self._turn_to_kept()
        elif name in ("side", "experiment"):
            self._redraw()
        else:
            self.do_run()

    def _turn_to_kept(self) -> None:
        """A run may have taken minutes, so a look at another experiment does not lose it."""
        self._clear()
        self._progress, self._subject = self._kept.get(self._place(), (Progress(None), ""))
        self._measure, self._point = "", 0
        self._redraw()

    def _place(self) -> tuple[str, str]:
        return self._bench.game.key, self._bench.experiment

    def do_vary(self, axis: int, rule: str, text: str | None = None) -> None:
        self._bench.vary(axis, rule, text)
        self.do_run()

    def _rules_changed(self, *events: object) -> None:
        self.do_run()

    # Running

    def do_run(self) -> None:
        self._clear()
        bench = self._bench.copy()  # the page may change the original while the plans are being made
        study = bench.game.studies[bench.study] if bench.experiment == STUDY else None
        self._progress, self._subject = Progress(None, going=True), bench.subject()
        self._redraw()
        self._job = Job(
            self._limits,
            bench.run,
            lambda run: Report(run, bench.experiment, study),
            self._follow,
            self._loop,
        )

    def do_cancel(self) -> None:
        if self._job:
            self._job.stop()

    def _clear(self) -> None:
        if self._job:
            self._job.drop()
        self._progress, self._trouble = Progress(None), ""

    def _follow(self, progress: Progress) -> None:
        self._progress, self._trouble = progress, progress.trouble
        if progress.digest and not progress.going:
            self._kept[self._place()] = progress, self._subject
        self._redraw()

    def _complain(self, text: str) -> None:
        self._trouble, self._opening = text, ""
        self._redraw()

    def on_closed(self) -> None:
        self.do_cancel()

    # Looking

    def do_choose(self, measure: str | None = None, point: int | None = None) -> None:
        self._measure = self._measure if measure is None else str(measure)
        self._point = self._point if point is None else whole_number(point, "The point")
        self._redraw()

    def do_download(self) -> None:
        if run := self._progress.run:
            name = f"{self._bench.game.key}-{self._bench.experiment}{'-partial' * run.partial}.csv"
            self._in_thread(run._csv, lambda text: self.send_message({"name": name, "file": text}))

    def do_open(self, number: int) -> None:
        report: Report | None = self._progress.digest
        if self._opening or not (report and report.measures):
            return
        line = report.line(self._measure, self._point)
        if number not in (game["pick"] for game in report.games(line)):
            raise ValueError("That game is not among those behind this number.")
        self._opening = f"Game {number + 1:,} ({line.label})"
        self._redraw()
        self._in_thread(lambda: report.run._replay(line.finding.arm, number, self._limits.pool), self._open)

    def _open(self, game: Game) -> None:
        game.seek(0)
        driver = Driver(game)
        driver.pace = PAUSE  # so that each step along the timeline shows the bot's reasons
        served = self._pages is not None
        profile = Profile()  # a bot's game is nobody's career
        self.opened = Dashboard(driver, reveal=True, served=served, profile=profile, links=self._pages)
        self._redraw()

    def do_back(self) -> None:
        self.opened, self._opening = None, ""
        self._redraw()

    def _in_thread(self, work: Any, then: Any) -> None:
        def run() -> None:
            try:
                result = work()
            except Exception as error:  # a lost worker, too
                why = str(error) if isinstance(error, ValueError) else f"That did not work: {error!r}."
                call_on(self._loop, lambda: self._complain(why))
            else:
                call_on(self._loop, lambda: then(result))

        threading.Thread(target=run, name="lab", daemon=True).start()

    # Drawing

    def _redraw(self) -> None:
        bench, progress = self._bench, self._progress
        if (rules := bench.shown_rules()) is not None:
            if self.form is None or self.form._rules is not rules:
                self.form = RuleForm(rules, (bench.game.view() or Board).swatches, self._complain)
            self.form.refresh()
        if self._drawn[0] != (choice := (progress.digest, self._measure, self._point)):
            self._drawn = choice, self._results(progress.digest)
        self.draw(
            {
                "links": self._pages,
                "titles": {key: game.title for key, game in self._games.items()},
                "game": bench.game.key,
                "bench": bench.state(),
                "address": bench.address(),
                "subject": self._subject if progress.digest else bench.subject(),
                "going": progress.going,
                "played": [len(progress.run), progress.run._wanted] if progress.run else None,
                "trouble": self._trouble,
                "opening": self._opening,
                "open": self.opened is not None,
                "results": self._drawn[1],
            }
        )

    def _results(self, report: Report | None) -> dict[str, Any] | None:
        if not (report and report.measures):
            return None
        if self._measure not in report.measures:
            self._measure = report.measures[0]
        line = report.line(self._measure, self._point)
        games = report.games(line)
        chart = self.chart.put(*report.chart(self._measure, self._point), height=250)
        dots = self.dots.put(Dots, report.dots(line, games), height=150)
        return {
            "measures": report.measures,
            "measure": self._measure,
            "table": report.table(self._measure, self._point),
            "behind": {"label": line.label, "measure": line.measure, "of": line.finding.estimate.games},
            "games": [[game["pick"], game["seed"], game["text"]] for game in games],
            "charts": [chart, dots],
        }
