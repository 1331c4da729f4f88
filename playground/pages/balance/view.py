"""The lab's page: set up an experiment, watch its figures sharpen, and open any game behind them."""

from collections.abc import Mapping
from typing import Any

from panel.viewable import Child

from playground.core.game import Game
from playground.core.rules import Rules
from playground.lab.background import running_loop
from playground.lab.driver import PAUSE, Driver
from playground.lab.job import Limits
from playground.pages.balance.charts import Dots, chart_of
from playground.pages.balance.model import Lab
from playground.pages.balance.report import Report
from playground.pages.balance.settings import Settings
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.chart import ChartSlot
from playground.ui.dashboard import Dashboard
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.rule_panel import RuleForm


class FormForAStart(RuleForm):
    def locked(self) -> list[str]:
        """Nothing is dealt, so the dealer's rules cannot be changed."""
        return list(self.current().declared_by.deals_again)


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
        settings: Settings,
        limits: Limits,
        games: Mapping[str, type[Game]] | None = None,
        links: dict[str, str] | None = None,
    ) -> None:
        """`games` are the others to choose from, and `links` mean that it has a browser window to itself."""
        lab = Lab(settings, limits, games or {settings.game.key: settings.game}, self._redraw)
        super().__init__(lab.complain, chart=ChartSlot(), dots=ChartSlot())
        self._lab, self._pages = lab, links
        self._drawn: tuple[Any, Any] = None, None
        self._form_rules: Rules | None = None
        self._run_when_shown = (
            bool(settings.rules["B"].frozen().unusual()) or settings.setup.start is not None
        )
        self._redraw()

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
        self._lab.run()

    def do_run(self) -> None:
        self._lab.run()

    def do_cancel(self) -> None:
        self._lab.cancel()

    def on_closed(self) -> None:
        self._lab.cancel()

    def do_choose(self, measure: str | None = None, point: int | None = None) -> None:
        self._lab.choose(measure, point)

    def do_download(self) -> None:
        self._lab.export(lambda name, text: self.send_message({"name": name, "file": text}))

    def do_open(self, number: int) -> None:
        self._lab.open(number, self._open)

    def _open(self, game: Game) -> None:
        game.seek(0)
        driver = Driver(game)
        driver.pace = PAUSE  # so that each step along the timeline shows the bot's reasons
        served = self._pages is not None
        profile = Profile()  # a bot's game is nobody's career
        self.opened = Dashboard(driver, reveal=True, served=served, profile=profile, links=self._pages)
        self._redraw()

    def do_back(self) -> None:
        self.opened, self._lab.opening = None, ""
        self._redraw()

    def _redraw(self) -> None:
        lab, settings, progress = self._lab, self._lab.settings, self._lab.progress
        if (rules := settings.shown_rules()) is not None:
            if rules is not self._form_rules:
                self._form_rules = rules
                form = RuleForm if settings.setup.start is None else FormForAStart
                self.form = form(rules, (settings.game.view() or Board).swatches, lab.complain)
            self.form.refresh()
        if self._drawn[0] != (choice := (lab.report, lab.measure, lab.point)):
            self._drawn = choice, self._draw_report(lab.report) if lab.report else None
        self.draw(
            {
                "links": self._pages,
                "titles": {key: game.title for key, game in lab.games.items()},
                "game": settings.game.key,
                "bench": settings.state(),
                "address": settings.address(),
                "subject": lab.subject if progress.figures else settings.subject(),
                "going": progress.going,
                "played": [progress.results.played, progress.results.wanted] if progress.results else None,
                "trouble": lab.trouble,
                "opening": lab.opening,
                "open": self.opened is not None,
                "results": self._drawn[1],
            }
        )

    def _draw_report(self, report: Report) -> dict[str, Any]:
        measure, point = self._lab.shown_measure(report), self._lab.point
        line = report.line(measure, point)
        games = report.games(line)
        chart = self.chart.put(*chart_of(report, measure, point), height=250)
        dots = self.dots.put(Dots, Dots.of(games, line.measure, line.finding.estimate.rate), height=150)
        return {
            "measures": report.measures,
            "measure": measure,
            "table": report.table(measure, point),
            "behind": {"label": line.label, "measure": line.measure, "of": line.finding.estimate.games},
            "games": [[game["pick"], game["seed"], game["text"]] for game in games],
            "charts": [chart, dots],
        }
