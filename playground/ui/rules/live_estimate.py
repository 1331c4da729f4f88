"""The live estimate of what the rules do."""

import math
from asyncio import AbstractEventLoop
from collections.abc import Callable
from typing import Any

from panel.viewable import Child

from playground.core.game import Game
from playground.core.rules import FrozenRules
from playground.core.words import counted
from playground.lab import statistics
from playground.lab.findings import HAS_PANDAS, Finding, findings
from playground.lab.job import Job, Limits, Progress
from playground.lab.plan import Setup, given_start, plan
from playground.lab.results import GameCache, Results
from playground.lab.statistics import FEWEST_GAMES, Estimate, verdict
from playground.runtime.background import running_loop
from playground.runtime.pool import SPARE_CORES, TURN_SECONDS, Pool
from playground.ui.addresses import LAB, lab_address
from playground.ui.assets import script, styles
from playground.ui.chart import BLUE, GREY, TEXT, Chart, ChartSlot, columns, span
from playground.ui.part import Part

# The live estimate's chart.

ARROWS = {statistics.HIGHER: "▲ higher", statistics.LOWER: "▼ lower", statistics.NOISE: "within noise"}
ARMS = [("defaults", 0.52, GREY), ("now", 0.82, BLUE)]
"""Each one's label, how far down its row it stands, and its colour."""


def _verdict(change: Estimate) -> str:
    too_few = "too few games" if change.independent == change.games else "too few differed"
    return ARROWS.get(statistics.direction(change), too_few)


class Shifts(Chart):
    """A chart of each measure, with the defaults above the present rules, on a scale of its own."""

    ROW = 48

    @classmethod
    def of(cls, pairs: dict[str, list[Finding]]) -> dict[str, Any]:
        rows = []
        for row, (name, pair) in enumerate(pairs.items()):
            ends = [end for each in pair for end in each.estimate[:3] if math.isfinite(end)]
            low, high = span(ends, 0.04)
            for arm, found, change, *_ in pair:
                who, down, color = ARMS[arm]
                figures = found[:3] if found.independent else [found.value] * 3
                value, left, right = (0.5 + 0.48 * min(1, max(0, (x - low) / (high - low))) for x in figures)
                rows.append(
                    {
                        "title": name if arm else "",
                        "verdict": _verdict(change) if change else "",
                        "who": who,
                        "text": statistics.number(found.value, found.rate),
                        "top": row + 0.2,
                        "y": row + down,
                        "value": value,
                        "low": left,
                        "high": right,
                        "color": color,
                    }
                )
        return {"columns": columns(rows, *rows[0]), "rows": len(pairs)}

    def build(self, plot: Any, source: Any) -> None:
        plot.min_border = 0
        plot.axis.visible = plot.grid.visible = False
        style = {
            "source": source,
            "text_baseline": "middle",
            "text_font_size": "12px",
            "text_color": TEXT,
        }
        plot.text(0, "top", "title", text_font_style="bold", **style)
        plot.text(1, "top", "verdict", text_align="right", **style)
        plot.text(0.02, "y", "who", **style)
        plot.text(0.46, "y", "text", text_align="right", **style)
        plot.segment("low", "y", "high", "y", source=source, color="color", line_width=2.5)
        plot.scatter("value", "y", source=source, color="color", size=8)

    def arrange(self, plot: Any) -> None:
        plot.y_range.start, plot.y_range.end = self.data["rows"], 0
        plot.height = self.ROW * self.data["rows"]


# Beside a game's rules: what they do over many games, against the defaults.

GAMES, MEASURES = 2_000, 3
INVITATION = "Change a rule to see what it does over many games."
NO_RULES = "Once it has a rule, a change is tried here over many games."

# A pool of its own, so that a first estimate never waits behind a long game on the lab's page.
LIMITS = Limits(Pool(SPARE_CORES, niceness=15, turn_seconds=TURN_SECONDS), seconds=20, game_seconds=5)

CACHE = GameCache()


class LiveEstimate(Part):
    chart: Any = Child()

    _esm = script(__file__, "estimate.js")
    _stylesheets = styles(__file__, "estimate.css")

    def __init__(self, game: Game, report: Callable[[str], None], links: dict[str, str]) -> None:
        super().__init__(report, chart=ChartSlot())
        self._game, self._kind = game, type(game)
        self._defaults = game.Rules().frozen()
        self._invitation = INVITATION if vars(self._defaults) else NO_RULES
        self._has_lab = LAB in links
        self._rules: FrozenRules | None = None
        self._job: Job | None = None
        self._loop: AbstractEventLoop | None = None
        self._charted: dict[str, list[Finding]] | None = None
        self._on_screen = self._from_a_start = False
        self._say(self._invitation)

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._loop, self._on_screen = running_loop(), True
        self.refresh()

    def do_warm(self) -> None:
        """Start a worker and play the defaults' first games, since somebody is reaching for the rules."""
        if not self._job:
            self._start([self._defaults], 4, lambda progress: None)

    def refresh(self) -> None:
        rules, from_a_start = self._game.position.rules, given_start(self._game) is not None
        if not self._on_screen or (rules, from_a_start) == (self._rules, self._from_a_start):
            return
        self._rules, self._from_a_start = rules, from_a_start
        if rules == self._defaults:
            self.stop()
            self._say(self._invitation)
        else:
            self._say("Playing the first games…", changed=True, going=True, stale=True)
            self._start([self._defaults, rules], GAMES, self._follow)

    def stop(self) -> None:
        if self._job:
            self._job.drop()

    def on_closed(self) -> None:
        self.stop()
        self._on_screen, self._rules = False, None

    def _start(self, rules: list[FrozenRules], games: int, show: Callable[[Progress], None]) -> None:
        self.stop()
        kind = self._kind

        def prepare() -> Results:
            return CACHE.resumed(
                [plan(Setup(kind, each), games, kind.quick_bot, rotate=True) for each in rules]
            )

        self._job = Job(LIMITS, prepare, _first_measures, show, self._loop)

    def _follow(self, progress: Progress) -> None:
        results, pairs = progress.results, progress.figures
        if not (results and pairs):
            if not progress.going:
                self._say(
                    _too_slow(progress) or progress.trouble or "These rules give nothing to compare.",
                    changed=True,
                    empty=True,
                )
            return
        if pairs is not self._charted:
            self._charted = pairs
            self.chart.put(Shifts, Shifts.of(pairs), Shifts.ROW * len(pairs))
        pair = next(iter(pairs.values()))
        games = pair[1].played  # those behind the figures: more may have come since
        played = f"{counted(games, 'game')} each, played by {results.plans[0].names[0].partition('(')[0]}"
        if few := [each.different for each in pair if each.sample.repeats.matter(each.played)]:
            played += f"; only {min(few):,} differed" if min(few) > 1 else ", and all the same"
        excuse = _too_slow(progress) if games < FEWEST_GAMES else ""
        self._say(
            excuse or played,
            changed=True,
            going=progress.going,
            games=games,
            verdicts=[f"{name}: {verdict(now.change)}" for name, (_, now) in pairs.items() if now.change],
        )

    def _say(self, text: str, **state: Any) -> None:
        if self._has_lab and state.get("changed") and self._rules:
            state["lab"] = lab_address(self._kind.key, self._rules)
        if self._from_a_start and state.get("changed"):
            text, state["title"] = f"Fresh deals, not this position. {text}", "Over fresh deals"
        self.draw({"text": text, **state})


def _too_slow(progress: Progress) -> str:
    if progress.trouble != LIMITS.out_of_time:
        return ""
    advice = " The balance lab has more time." if HAS_PANDAS else ""  # a static site has no lab
    return f"These games are too slow for a quick answer.{advice}"


def _first_measures(results: Results) -> dict[str, list[Finding]]:
    """The game's first measures. To show those that moved most would be to pick out the noise."""
    CACHE.keep(results)
    return dict([(name, pair) for name, pair in findings(results).items() if len(pair) == 2][:MEASURES])
