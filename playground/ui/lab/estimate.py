"""Beside a game's rules: what they do over many games, against the defaults."""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from panel.viewable import Child

from playground.core.entries import Set
from playground.core.game import Game
from playground.core.rules import FrozenRules
from playground.core.workers import SPARE_CORES, Pool
from playground.lab import words
from playground.lab.batch import Batch
from playground.lab.findings import Finding, findings
from playground.lab.plan import Plan, plan
from playground.lab.run import Run
from playground.ui.assets import script, styles
from playground.ui.chart import BLUE, GREY, TEXT, Chart, Easel, columns, span
from playground.ui.lab.job import Job, Limits, Progress, running_loop
from playground.ui.part import Part

LAB = "?page=lab"
GAMES, MEASURES = 2_000, 3

# A pool of its own, so that a first estimate never waits behind a long game on the lab's page.
LIMITS = Limits(Pool(SPARE_CORES, niceness=10), seconds=20, game_seconds=5)


class Played:
    """The latest rules' games, for all dashboards: a class tries the same few, and all need the defaults."""

    KEPT = 32

    def __init__(self) -> None:
        self._batches: OrderedDict[Any, list[Batch]] = OrderedDict()
        self._lock = threading.Lock()

    def resumed(self, plans: list[Plan]) -> Run:
        run = Run(plans)
        with self._lock:
            run._batches = [list(self._batches.get((each.game, each.rules), ())) for each in plans]
        return run

    def keep(self, run: Run) -> None:
        with self._lock:
            for arm, each in enumerate(run._plans):
                known = self._batches.pop((each.game, each.rules), [])
                longer = run._played(arm) > sum(batch.games for batch in known)
                self._batches[each.game, each.rules] = list(run._batches[arm]) if longer else known
            while len(self._batches) > self.KEPT:
                self._batches.popitem(last=False)


PLAYED = Played()


class Estimate(Part):
    chart: Any = Child()

    _esm = script(__file__, "estimate.js")
    _stylesheets = styles(__file__, "estimate.css")

    def __init__(self, game: Game, report: Callable[[str], None], links: dict[str, str]) -> None:
        super().__init__(report, chart=Easel())
        self._game, self._kind = game, type(game)
        self._defaults = game.Rules().frozen()
        self._has_lab = LAB in links
        self._rules: FrozenRules | None = None
        self._job: Job | None = None
        self._loop: Any = None
        self._charted: Any = None
        self._on_screen = False
        self._say("Change a rule to see what it does over many games.")

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._loop, self._on_screen = running_loop(), True
        self.refresh()

    def do_warm(self) -> None:
        """Somebody is reaching for the rules, so start a worker and play the defaults' first games."""
        if not self._job:
            self._start([self._defaults], 4, lambda progress: None)

    def refresh(self) -> None:
        rules = self._game.position.rules
        if not self._on_screen or rules == self._rules:
            return
        self._rules = rules
        if rules == self._defaults:
            self.rest()
            self._say("Change a rule to see what it does over many games.")
        else:
            self._say("Playing the first games…", changed=True, going=True, stale=True)
            self._start([self._defaults, rules], GAMES, self._follow)

    def rest(self) -> None:
        if self._job:
            self._job.drop()

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self.rest()
            self._on_screen, self._rules = False, None

    def _start(self, rules: list[FrozenRules], games: int, show: Callable[[Progress], None]) -> None:
        self.rest()
        kind = self._kind

        def prepare() -> Run:
            return PLAYED.resumed(
                [plan(each, games, kind.quick_bot, rotate=True, game=kind) for each in rules]
            )

        self._job = Job(LIMITS, prepare, _digest, show, self._loop)

    def _follow(self, progress: Progress) -> None:
        run, pairs = progress.run, progress.digest
        if not (run and pairs):
            if not progress.going:
                self._say(
                    progress.trouble or "These rules give nothing to compare.", changed=True, empty=True
                )
            return
        if pairs is not self._charted:
            self._charted = pairs
            self.chart.put(Shifts, Shifts.of(pairs), Shifts.ROW * len(pairs))
        games = min(run._played(0), run._played(1))
        self._say(
            f"{games:,} game{'s' * (games != 1)} each, played by {run._plans[0].names[0].partition('(')[0]}",
            changed=True,
            going=progress.going,
            games=games,
            verdicts=[
                f"{name}: {words.verdict(now.change)}" for name, (_, now) in pairs.items() if now.change
            ],
        )

    def _say(self, text: str, **state: Any) -> None:
        if self._has_lab and state.get("changed") and self._rules:
            changes = Set(self._rules.unusual())
            state["lab"] = f"{LAB}&{urlencode({'of': self._kind.key, 'rules': str(changes)})}"
        self.draw({"text": text, **state})


def _digest(run: Run) -> dict[str, list[Finding]]:
    """The game's first measures. To show those that moved most would be to pick out the noise."""
    PLAYED.keep(run)
    return dict([(name, pair) for name, pair in findings(run).items() if len(pair) == 2][:MEASURES])


class Shifts(Chart):
    """For each measure, the defaults above the present rules, on a scale of its own."""

    ROW = 48
    ARROWS = {words.HIGHER: "▲ higher", words.LOWER: "▼ lower", words.NOISE: "within noise"}  # noqa: RUF012

    @classmethod
    def of(cls, pairs: dict[str, list[Finding]]) -> dict[str, Any]:
        rows = []
        for row, (name, pair) in enumerate(pairs.items()):
            ends = [end for each in pair for end in each.estimate[:3] if math.isfinite(end)]
            low, high = span(ends, 0.04)
            for arm, found, change, *_ in pair:
                value, left, right = (
                    0.5 + 0.48 * min(1, max(0, (x - low) / (high - low))) for x in found[:3]
                )
                rows.append(
                    {
                        "title": name * arm,
                        "verdict": cls.ARROWS.get(words.direction(change), "too early") if change else "",
                        "who": ("defaults", "now")[arm],
                        "text": words.number(found.value, found.rate),
                        "top": row + 0.2,
                        "y": row + (0.52, 0.82)[arm],
                        "value": value,
                        "low": left,
                        "high": right,
                        "color": (GREY, BLUE)[arm],
                    }
                )
        return {"columns": columns(rows, *rows[0]), "rows": len(pairs)}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 0
        plot.axis.visible = plot.grid.visible = False
        type_ = {"source": source, "text_baseline": "middle", "text_font_size": "12px", "text_color": TEXT}
        plot.text(0, "top", "title", text_font_style="bold", **type_)
        plot.text(1, "top", "verdict", text_align="right", **type_)
        plot.text(0.02, "y", "who", **type_)
        plot.text(0.46, "y", "text", text_align="right", **type_)
        plot.segment("low", "y", "high", "y", source=source, color="color", line_width=2.5)
        plot.scatter("value", "y", source=source, color="color", size=8)

    def arrange(self, plot: Any) -> None:
        plot.y_range.start, plot.y_range.end = self.data["rows"], 0
        plot.height = self.ROW * self.data["rows"]
