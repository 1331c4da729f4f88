"""The balance lab's page, served or in a notebook."""

import threading
from collections.abc import Mapping
from typing import Any

from panel.viewable import Child

from playground.app.pages.balance.charts import Dots, chart_of
from playground.app.pages.balance.model import Lab
from playground.app.pages.balance.report import Report
from playground.app.pages.balance.settings import TUNE, LabSettings, address_of, settings_from, unusual
from playground.app.pages.balance.tuning import SearchChart, TradeOff, TuningReport
from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.rules import Rules, rules_class
from playground.lab.job import Limits
from playground.lab.plan import setup_of
from playground.runtime.background import running_loop
from playground.runtime.pool import CORES, SPARE_CORES, TURN_SECONDS, Pool
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.chart import ChartSlot
from playground.ui.dashboard import Dashboard
from playground.ui.driver import PAUSE, RUN, Driver
from playground.ui.page import Arrival, Later, Page
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.rules.rule_panel import RuleForm
from playground.ui.toolbar.recent_games import RecentGames

# The lab's page: set up an experiment, watch its figures sharpen, and open any game behind them.


class FormForAStart(RuleForm):
    def locked(self) -> list[str]:
        """The rules that the start settles, which cannot be changed since nothing is dealt."""
        return list(rules_class(self.current()).settled_by_a_start)


class BalanceLab(Part):
    form: Any = Child()
    chart: Any = Child()
    dots: Any = Child()
    search: Any = Child()
    trade_off: Any = Child()
    opened: Any = Child()

    _esm = script(__file__, "lab.js")
    _stylesheets = styles(__file__, "../../../ui/frame.css", "../../../ui/toolbar/menu.css", "lab.css")
    _render_policy = "manual"

    def __init__(
        self,
        settings: LabSettings,
        limits: Limits,
        games: Mapping[str, type[Game]] | None = None,
        links: dict[str, str] | None = None,
        recent: RecentGames | None = None,
    ) -> None:
        """Show a lab.

        `games` are the others to choose from, and `links` mean that it has a browser window to itself.
        """
        lab = Lab(settings, limits, games or {settings.game.key: settings.game}, self._redraw)
        slots = {name: ChartSlot() for name in ("chart", "dots", "search", "trade_off")}
        super().__init__(lab.complain, **slots)
        self._lab, self._pages = lab, links
        self._drawn: tuple[Any, dict[str, Any]] = None, {}
        self._form_rules: Rules | None = None
        asked_for = bool(unusual(settings)) or settings.setup.start is not None
        self._run_when_shown = asked_for and settings.experiment != TUNE  # which takes minutes
        self._moved_on = False
        self._recent = recent or RecentGames()
        self._kept: Game | None = None
        self._redraw()

    def resume(self, game: Game) -> None:
        """Show the game that was open before a reload."""
        self._run_when_shown, self._kept, self._lab.opening = False, game, "Your game"
        self._show(Driver(game), reveal=False)

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._lab.loop = running_loop()
        if self._run_when_shown:
            self._run_when_shown = False
            self._lab.run()

    def do_game(self, key: str) -> None:
        self._lab.choose_game(key)

    def do_setting(self, name: str, value: Any) -> None:
        self._lab.change(name, value)

    def do_vary(self, axis: int, rule: str, text: str | None = None) -> None:
        self._lab.settings.vary(axis, rule, text)
        self._lab.follow_settings()

    def do_aim(self, place: int, measure: str, ends: list[str] | None = None) -> None:
        self._lab.settings.aim(place, measure, ends)
        self._lab.follow_settings()

    def do_run(self) -> None:
        self._lab.run()

    def do_cancel(self) -> None:
        self._lab.cancel()

    def on_closed(self) -> None:
        self._lab.cancel_all()

    def do_choose(
        self, measure: str | None = None, point: int | None = None, other: str | None = None
    ) -> None:
        self._lab.choose(measure, point, other)

    def do_download(self) -> None:
        self._lab.export(lambda name, text: self.send_message({"name": name, "file": text}))

    def do_open(self, number: int) -> None:
        self._lab.open(number, self._open)

    def do_play(self) -> None:
        self._lab.play_best(lambda game: self._show(Driver(game), reveal=False))

    def _open(self, game: Game) -> None:
        game.seek(0)
        self._show(_paused(game), reveal=True)

    def _show(self, driver: Driver, reveal: bool) -> None:
        game, served = driver.game, self._pages is not None
        frames = list(game.timeline.frames)

        def follow(event: object) -> None:
            """The heading names a game of the run, or the tuned rules, only while they are on screen."""
            if reveal:
                self._moved_on = [each.entry for each in game.timeline.frames] != [f.entry for f in frames]
            else:
                self._moved_on = game.rules.frozen() != frames[0].position.rules
            if self._moved_on:
                keep()
            self._redraw()

        def keep() -> None:
            if not self._kept:
                self._kept = game
                self._recent.keep(game)

        if not reveal:  # a game of the run can be opened again, so it is kept only once it is played on
            keep()
        game.param.watch(follow, "revision")
        profile = Profile()  # a game from the lab is nobody's career
        self.opened = Dashboard(
            driver, reveal=reveal, served=served, profile=profile, links=self._pages, recent=self._recent
        )
        self._moved_on = False
        self._redraw()

    def do_back(self) -> None:
        if self._kept:
            self._recent.leave(self._kept)
        self.opened, self._kept, self._lab.opening = None, None, ""
        self._redraw()

    def _redraw(self) -> None:
        lab, settings, progress = self._lab, self._lab.settings, self._lab.progress
        if (rules := settings.shown_rules()) is not None:
            if rules is not self._form_rules:
                self._form_rules = rules
                form = RuleForm if settings.setup.start is None else FormForAStart
                self.form = form(rules, (settings.game.view() or Board).swatches, lab.refuse_rule)
            self.form.refresh()
        if self._drawn[0] != (choice := (lab.report, lab.measure, lab.other, lab.point)):
            self._drawn = choice, self._draw_findings()
        ran = lab.latest.settings if lab.report else None
        self.draw(
            {
                "links": self._pages,
                "titles": {key: game.title for key, game in lab.games.items()},
                "game": settings.game.key,
                "bench": settings.state(),
                "address": address_of(settings),
                "subject": (ran or settings).subject(),
                "method": ran.method(lab.report.opening) if ran and lab.report else "",
                "outdated": lab.outdated,
                "running": lab.going(),
                "going": progress.going,
                "played": [progress.results.played, progress.results.wanted] if progress.results else None,
                "trouble": lab.trouble,
                "opening": lab.opening,
                "open": self.opened is not None,
                "moved_on": self._moved_on,
                "results": None,
                "tuned": None,
            }
            | self._drawn[1]
        )

    def _draw_findings(self) -> dict[str, Any]:
        if isinstance(report := self._lab.report, TuningReport):
            return {"tuned": self._draw_tuning(report)}
        return {"results": self._draw_report(report)} if report else {}

    def _draw_tuning(self, report: TuningReport) -> dict[str, Any]:
        measure = self._lab.shown_measure(report)
        others = [name for name in report.measures if name != measure]
        other = self._lab.other if self._lab.other in others else next(iter(others), None)
        self.search.put(SearchChart, report.search(measure), height=260)
        if other:
            self.trade_off.put(TradeOff, report.trade_off(measure, other), height=270)
        return report.state(measure, other)

    def _draw_report(self, report: Report) -> dict[str, Any]:
        measure, point = self._lab.shown_measure(report), self._lab.point
        line = report.line(measure, point)
        games = report.games(line)
        chart = self.chart.put(*chart_of(report, measure, point), height=250)
        dots = self.dots.put(Dots, Dots.of(games, line.measure, line.finding.estimate.rate), height=150)
        return {
            "measures": report.measures,
            "measure": measure,
            "cautions": report.cautions,
            "table": report.table(measure, point),
            "behind": {"label": line.label, "measure": line.measure, "of": line.finding.estimate.games},
            "games": [[game["pick"], game["seed"], game["text"]] for game in games],
            "charts": [chart, dots],
        }


def _paused(game: Game) -> Driver:
    """A driver that pauses, so that each step of the timeline shows the bot's reasons."""
    driver = Driver(game)
    driver.param.update(running=False, pace=PAUSE)

    def follow_autoplay(event: Any) -> None:
        if event.new or driver.pace == RUN:
            driver.pace = RUN if event.new else PAUSE

    driver.param.watch(follow_autoplay, "running")
    driver.param.watch(lambda event: driver.run(event.new == RUN), "pace")
    return driver


# Opening the lab: served, with limits, or in a notebook, with the machine to itself.

SERVED = Limits(
    Pool(SPARE_CORES, niceness=19, turn_seconds=TURN_SECONDS),
    games=100_000,
    seconds=600,
    game_seconds=30,
    places=threading.Semaphore(8),
)
IN_A_NOTEBOOK = Limits(Pool(CORES, niceness=19))


def in_a_notebook(rules: Any, bots: Any) -> BalanceLab:
    own = [bots] if callable(bots) or isinstance(bots, str) else bots
    return BalanceLab(LabSettings(setup_of(rules), own), IN_A_NOTEBOOK)


def _served(arrival: Arrival) -> Later[Game | None]:
    """The lab that an address asks for, where `of` names the game."""
    with_studies = [key for key, game in arrival.games.items() if game.studies]
    key = arrival.query.get("of", [*with_studies, *arrival.games][0]).strip().lower()
    if key not in arrival.games:
        raise unknown("game", key, arrival.games)
    settings = settings_from(arrival.query, arrival.games[key])

    def show(game: Game | None) -> BalanceLab:
        lab = BalanceLab(settings, SERVED, arrival.games, arrival.links, arrival.recent)
        if game:
            lab.resume(game)
        return lab

    return Later(lambda: arrival.recent.resume(settings.game), show)


PAGE = Page("Balance lab", _served)
