"""The search behind `pg.tune`: which rules get the next games, and at last the verdict on the best.

1. Survey, with a quarter of the search's games: up to 100 sets of rules, spread evenly, and the one nearest
   to those given.
2. Pursuit, with half, in up to 12 rounds. A Gaussian process for each goal pools all games so far, so that
   neighbouring rules share their evidence. Each try goes to the best rules on one function drawn from it
   (Thompson sampling): poor rules are left, and close rivals get more and more.
3. Final, with the last quarter: the best 8, then 6, 4 and 2, each with any rule that seems not to help put
   back.
4. Verdict, on the one that is left, with seeds that depend only on `seed`.

The best rules are those most likely to pass the verdict, less a penalty for change. Each changed rule costs
the share of its range by which it moves, and a little for moving at all. So the answer keeps a margin inside
each goal that has noise, and a rule that does not help usually stays as it was. If no rules are likely to
pass, it gives the nearest, and changes only rules that clearly move a measure.
"""

import math
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from playground.core.chance import below, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.lab.experiments import MOST_VALUES, axes_of
from playground.lab.measures import columns_measured, measure_names, measured
from playground.lab.plan import MOST_GAMES, Plan, Setup, plan
from playground.lab.results import Results, as_csv, cells, with_recipe
from playground.lab.statistics import Estimate, estimate
from playground.lab.tuning.forecast import Forecast
from playground.lab.tuning.goals import MET, check_rate, checked_goals
from playground.lab.tuning.rule_space import Array, Point, RuleSpace

if TYPE_CHECKING:
    import pandas as pd  # on first use: a server starts without it

FEWEST_GAMES = 30
TRIES, GAMES_A_TRY = 400, 12
"""The search's games are cut into this many tries, or fewer if they would be smaller than that."""

SURVEY, PURSUIT, PURSUIT_ROUNDS = 0.25, 0.5, 12
"""Shares of the search's games. The rest go to the final."""

FINALISTS = (8, 6, 4, 2)
CANDIDATES, SHORTLIST = 1000, 100
HOPELESS, LIKELY = math.log(0.02), math.log(0.5)
DOUBT = 4
"""A finalist has been lucky, so a change that seems to help it must help this many times its cost."""

NEEDLESS = 0.5
"""When no rules will do, a change across a whole range must bring them about a standard error nearer."""


class Tuner:
    """Each round is chosen from whole rounds before it, so the workers and their pace change nothing."""

    def __init__(
        self,
        setup: Setup,
        values: Any,
        goals: Any,
        games: int,
        bots: Any,
        seed: int,
        rotate: bool,
        confirm: int | None = None,
    ) -> None:
        self.wanted = whole_number(games, "The number of games", low=FEWEST_GAMES, high=MOST_GAMES)
        most = self.wanted - FEWEST_GAMES // 2
        self._confirm = whole_number(self.wanted // 3 if confirm is None else confirm, "confirm", 2, most)
        self.given = plan(setup, self._confirm, bots, seed, rotate)
        self._bots = dict(bots) if isinstance(bots, Mapping) else bots
        if isinstance(bots, Iterator):  # it has been used up
            self._bots = self.given.players
        self.space = RuleSpace(axes_of(setup, values, "Tuning"), setup.rules)
        # What cannot be played is refused before any game: a rule's ends, or any value that misfits a start.
        origin, most = self.space.origin, 2 if setup.start is None else MOST_VALUES
        plans = [self._plan(p) for rule in range(len(origin)) for p in self.space.along(origin, rule, most)]
        self.goals = checked_goals(goals, measure_names(max(plans, key=lambda each: each.seats)))
        self.forecasts: dict[str, Forecast] = {}
        self.games: Counter[Point] = Counter()
        """What the search has spent on each set of rules."""
        self.ranking = [origin]
        """The best first."""
        self.verdict = Results([self._plan(origin)])
        """Of the best so far. Its games are played when the search is over."""
        self.effects: dict[str, dict[str, float]] = {}
        """By measure and rule: how far that rule alone would move the measure, from the best rules."""
        self._round: tuple[list[Point], Results] | None = None
        self._rng = np.random.default_rng(below(2**32, stream(self.given.seed, "tune")))

    @property
    def played(self) -> int:
        return self.games.total() + (self._round[1].played if self._round else 0) + self.verdict.played

    @property
    def partial(self) -> bool:
        return self.verdict.partial

    def rounds(self) -> Generator[Results, None, None]:
        """The caller plays each before it asks for the next."""
        for shares in self._allotments():
            plans, used = [], self._confirm + self.games.total()
            for point, games in shares.items():
                # Seeds of their own: on shared ones, all rules would have the same luck, and none show it.
                plans.append(replace(self._plan(point), games=games, skipped=used))
                used += games
            self._round = list(shares), Results(plans)
            try:
                yield self._round[1]
            finally:
                self._take_in(*self._round)
        yield self.verdict

    def _take_in(self, points: list[Point], results: Results) -> None:
        """Learn from the games of a round, even if it was cut short."""
        self._round = None
        self.games += Counter({point: arm.played for point, arm in zip(points, results.arms, strict=True)})
        found = columns_measured(max(results.plans, key=lambda each: each.seats), results.table())
        found = {name: columns for name, columns in found.items() if np.isfinite(columns[0]).any()}
        arm_of_row = np.repeat(range(len(points)), [arm.played for arm in results.arms])
        for name, goal in self.goals.items():
            if name not in found:
                continue
            column, seats = found[name]
            if name not in self.forecasts:
                if rate := column.dtype == bool:
                    check_rate(name, goal)
                self.forecasts[name] = Forecast(goal, rate, self.space)
            arms = arm_of_row[column.index]
            values = (column if seats is None else column / seats).to_numpy(float)
            for arm, point in enumerate(points):
                self.forecasts[name].add(point, values[(arms == arm) & np.isfinite(values)])
        if missing := [name for name in self.goals if name not in self.forecasts]:
            if results.partial:
                return
            raise ValueError(
                f"{quoted(missing[0])} applied to none of the first {results.played:,} games, so it cannot "
                f"be tuned. These did: {', '.join(found)}."
            )
        for forecast in self.forecasts.values():
            forecast.fit(self._confirm / self.games.total())
        ranking = self._ranked(list(self.games))
        if (plainest := self._plainest(ranking[0])) in self.games:
            ranking = list(dict.fromkeys([plainest, *ranking]))
        self.ranking, self.verdict = ranking, Results([self._plan(ranking[0])])
        lines = {rule: self.space.along(ranking[0], n, 9) for n, rule in enumerate(self.space.axes)}
        self.effects = {
            name: {rule: float(np.ptp(forecast.expected(line))) for rule, line in lines.items()}
            for name, forecast in self.forecasts.items()
        }

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        points = [point for point in dict.fromkeys([*self.ranking, *self.games]) if point in self.games]
        figures: dict[str, Any] = {"games": [self.games[point] for point in points]}
        figures |= {name: [each.seen(point) for point in points] for name, each in self.forecasts.items()}
        rules = pd.DataFrame([cells(self.space.values(p)) for p in points], columns=list(self.space.axes))
        return rules.rename(columns={name: f"rule_{name}" for name in figures}).join(pd.DataFrame(figures))

    def csv(self) -> str:
        """The table, whose first row also has the verdict: the search's own figures flatter the best."""
        import pandas as pd

        goals = {name: [end if math.isfinite(end) else None for end in g] for name, g in self.goals.items()}
        once = {"values": self.space.axes, "goals": goals, "confirm": self._confirm}
        verdict: dict[str, Any] = {"verdict games": self.verdict.played, "verdict met": self.met}
        for name, found in self.estimates().items():
            figures = (found.value, found.low, found.high) if found else (None, None, None)
            verdict |= dict(zip((f"{name} in verdict", f"{name} low", f"{name} high"), figures, strict=True))
            verdict[f"{name} goal"] = self.goals[name].verdict(found)
        table = self.table().join(pd.DataFrame([verdict], dtype=object))
        return as_csv(with_recipe(table, self.given, self.wanted, once))

    def estimates(self) -> dict[str, Estimate | None]:
        """Each goal's measure in the verdict's games."""
        [arm] = self.verdict.arms
        found = measured(arm.plan, arm.table(), arm.repeats())
        return {name: estimate(found[name]) if name in found else None for name in self.goals}

    @property
    def met(self) -> bool:
        verdicts = {self.goals[name].verdict(found) for name, found in self.estimates().items()}
        return not self.partial and verdicts == {MET}

    def _plan(self, point: Point) -> Plan:
        given = self.given
        setup = given.setup.changed(self.space.values(point))
        return plan(setup, self._confirm, self._bots, given.seed, given.rotate)

    def _allotments(self) -> Iterator[Counter[Point]]:
        """Each round's games, by set of rules."""
        budget = self.wanted - self._confirm
        tries = max(min(budget, 40), min(TRIES, budget // GAMES_A_TRY))
        survey = self.space.spread(int(tries * SURVEY), self._rng)
        yield _shared_out(int(budget * SURVEY), list(dict.fromkeys([self.space.origin, *survey])))
        rounds = min(PURSUIT_ROUNDS, tries // 10)
        for _ in range(rounds):
            yield _shared_out(int(budget * PURSUIT / rounds), self._promising(int(tries * PURSUIT / rounds)))
        for done, count in enumerate(FINALISTS):
            games = (budget - self.games.total()) // (len(FINALISTS) - done)
            # Until the last round, a neighbour that has never been played may enter.
            rivals = self.ranking if count == FINALISTS[-1] else self._ranked(self._candidates())
            yield _shared_out(games, [self._plainest(rival) for rival in rivals[:count]])

    def _plainest(self, point: Point) -> Point:
        """The point with each rule put back that seems not to help.

        Untried, that would lose for being unknown.
        """
        for rule, given in enumerate(self.space.origin):
            pair = [point, (*point[:rule], given, *point[rule + 1 :])]
            chances = np.sum(
                [each.log_chance(mean, known[0]) for each, mean, known in self._beliefs(pair)], 0
            )
            worth, places = self._log_worth(pair), self.space.coordinates(pair)
            # Where success is unlikely anyway, noise alone makes one chance many times another.
            shown = any(each.surface.tells_apart(places) for each in self.forecasts.values())
            idle = chances[0] < LIKELY and not shown and np.isfinite(worth[1])
            point = pair[1 if idle else int(np.argmax(DOUBT * worth + chances))]
        return point

    def _candidates(self) -> list[Point]:
        near = self.space.near([*self.ranking[:10], self.space.origin], CANDIDATES, self._rng)
        return list(dict.fromkeys([*self.ranking, *near, *self.space.spread(CANDIDATES, self._rng)]))

    def _promising(self, count: int) -> list[Point]:
        """Thompson sampling: the best rules on each of `count` surfaces that the games so far allow."""
        points = self._candidates()
        beliefs, worth = self._beliefs(points), self._log_worth(points)
        likely = worth + sum(each.log_chance(mean, deviation) for each, mean, deviation in beliefs)
        possible = worth + sum(each.log_chance(each.at_best(*belief)) for each, *belief in beliefs)
        orders = _best_first(likely), _best_first(possible), self._rng.permutation(len(points))
        shortlist = np.unique([order[:SHORTLIST] for order in orders])
        places = self.space.coordinates(points)[shortlist]
        drawn = worth[shortlist] + sum(
            each.log_chance(each.surface.draws(places, count, self._rng)) for each in self.forecasts.values()
        )
        return [points[shortlist[best]] for best in drawn.argmax(axis=1)]

    def _ranked(self, points: Sequence[Point]) -> list[Point]:
        beliefs, worth = self._beliefs(points), self._log_worth(points)
        merit = worth + sum(each.log_chance(mean, deviation) for each, mean, deviation in beliefs)
        if merit.max() < HOPELESS:  # the least known would have the best chance; the nearest are wanted
            shortfall = np.cbrt(-sum(each.log_chance(mean) for each, mean, _ in beliefs))
            merit = np.where(np.isinf(worth), worth, -shortfall - NEEDLESS * self.space.change(points))
        return [points[place] for place in _best_first(merit)]

    def _beliefs(self, points: Sequence[Point]) -> list[tuple[Forecast, Array, Array]]:
        places = self.space.coordinates(points)
        return [(each, *each.surface.at(places)) for each in self.forecasts.values()]

    def _log_worth(self, points: Sequence[Point]) -> Array:
        """The log of what success is worth: 1 with no change, and about 0.55 with four large ones."""
        forecasts = self.forecasts.values()
        unmeasured = {point for point in self.games if any(math.isnan(f.seen(point)) for f in forecasts)}
        change = self.space.change(points)
        worth = np.log(0.6 + 0.4 / (1 + change)) - 0.03 * change
        return np.where([point in unmeasured for point in points], -math.inf, worth)


def _best_first(merits: Array) -> Any:
    return np.argsort(-merits, kind="stable")


def _shared_out(games: int, points: Sequence[Point]) -> Counter[Point]:
    """Share games evenly among points. A point that is named twice gets two shares."""
    shares: Counter[Point] = Counter()
    for place, point in enumerate(points[:games]):
        shares[point] += len(range(place, games, len(points)))
    return shares
