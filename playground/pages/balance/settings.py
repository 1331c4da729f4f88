"""What is set up on the lab's page: the experiment, its rules and its bots."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import param

from playground.core import values
from playground.core.bots import Bot, as_bot, name_of
from playground.core.checks import whole_number
from playground.core.entries import parse_seed
from playground.core.errors import unknown
from playground.core.rules import Rules
from playground.lab import arguments, experiments
from playground.lab.findings import changes
from playground.lab.plan import MOST_GAMES, Plan
from playground.lab.setup import Setup
from playground.ui.addresses import lab_address
from playground.ui.wording import by_label

COMPARE, SWEEP, TOURNAMENT, STUDY = "compare", "sweep", "tournament", "study"
TITLES = {COMPARE: "A against B", SWEEP: "Sweep", TOURNAMENT: "Tournament", STUDY: "Studies"}
SIDES = ("A", "B")
MOST_POINTS = 144
"""What a chart can show."""


class Settings:
    def __init__(
        self,
        setup: Setup,
        own: Sequence[Any] | Mapping[str, Any] = (),
        against: Rules | None = None,
    ) -> None:
        self.game, self.setup = setup.game, setup
        game, baseline = setup.game, setup.game.Rules() if setup.start is None else setup.rules.thaw()
        self.rules = {"A": against or baseline, "B": setup.rules.thaw()}
        quick = as_bot(game.quick_bot or next(iter(game.bots)), game.bots)
        named = own if isinstance(own, Mapping) else {name_of(player): player for player in own}
        theirs = {str(name): as_bot(player, game.bots) for name, player in named.items()}
        self.bots: dict[str, Bot] = (
            {name_of(quick): quick} | {n: as_bot(n, game.bots) for n in game.bots} | theirs
        )
        self.experiment, self.side = COMPARE, "B"
        self.bot = next(iter(theirs or self.bots))
        self.entrants = list(dict.fromkeys([*theirs, name_of(quick), "random"]))
        self.study = next(iter(game.studies), "")
        self.seed = 0
        self._games = {"": 1000} | {name: study.games for name, study in game.studies.items()}
        declared = self._variable_rules()
        first = next((name for name, rule in declared.items() if type(rule) is param.Integer), None)
        self.axes = [self._axis(name) for name in [first or next(iter(declared), None)] if name]

    def _variable_rules(self) -> dict[str, Any]:
        return {
            name: rule for name, rule in self.game.Rules.declared().items() if self.setup.can_change(name)
        }

    @property
    def games(self) -> int:
        """A study has its own number."""
        return self._games[self.study if self.experiment == STUDY else ""]

    @games.setter
    def games(self, games: int) -> None:
        self._games = self._games | {self.study if self.experiment == STUDY else "": games}

    def change(self, name: str, value: Any) -> None:
        """A setting as the page sends it."""
        choices: dict[str, Any] = {
            "experiment": self._experiments(),
            "side": SIDES,
            "bot": self.bots,
            "study": self.game.studies,
        }
        if name == "games":
            typed = str(value).replace(",", "").strip()
            number = int(typed) if typed.isdecimal() and len(typed) < 20 else value
            self.games = whole_number(number, "The number of games", low=1, high=MOST_GAMES)
        elif name == "seed":
            self.seed = parse_seed(str(value))
        elif name == "entrant":
            chosen = set(self.entrants) ^ {value}
            self.entrants = [each for each in self.bots if each in chosen]
        elif name not in choices:
            raise unknown("setting", name, choices)
        elif value not in choices[name]:
            raise unknown(name, value, choices[name])
        else:
            setattr(self, name, value)

    def vary(self, axis: int, rule: str, text: str | None) -> None:
        """No rule takes the second axis away, and no text suggests values."""
        axis = whole_number(axis, "The axis", high=1)
        self.axes[axis : axis + 1] = [self._axis(rule, text)] if rule or not axis else []

    def _axis(self, name: str, text: str | None = None) -> tuple[str, str]:
        return name, _suggested(self.game.Rules.rule(name)) if text is None else str(text)[:2000]

    def _experiments(self) -> dict[str, str]:
        lacking = {STUDY: not self.game.studies or self.setup.start is not None, SWEEP: not self.axes}
        return {key: title for key, title in TITLES.items() if not lacking.get(key)}

    def shown_rules(self) -> Rules | None:
        return (
            None if self.experiment == STUDY else self.rules[self.side if self.experiment == COMPARE else "B"]
        )

    def subject(self) -> str:
        """What a run would be of, for the line above its results."""
        if self.experiment == STUDY:
            return self.game.studies[self.study].question
        start = [] if self.setup.start is None else ["From this game’s start"]
        return " · ".join([*start, *self._changes()])

    def _changes(self) -> list[str]:
        a, b = (self.rules[side].frozen() for side in SIDES)
        if self.experiment != COMPARE:
            return changes(b, dict(self.axes) if self.experiment == SWEEP else ())
        differences = {
            name: f"{rule.label}: {values.shown(vars(a)[name])} → {values.shown(vars(b)[name])}"
            for name, rule in self.game.Rules.declared().items()
            if vars(a)[name] != vars(b)[name]
        }
        return [*differences.values(), *(f"{each} in both" for each in changes(b, differences))]

    def address(self) -> str:
        return lab_address(self.game.key, self.rules["B"].frozen(), against=self.rules["A"].frozen())

    def state(self) -> dict[str, Any]:
        return {
            "experiments": self._experiments(),
            "experiment": self.experiment,
            "side": self.side,
            "bots": list(self.bots),
            "bot": self.bot,
            "entrants": self.entrants,
            "studies": {name: study.question for name, study in self.game.studies.items()},
            "study": self.study,
            "rules": {name: rule.label for name, rule in self._variable_rules().items()},
            "axes": self.axes,
            "games": self.games,
            "seed": str(self.seed),
        }

    def copy(self) -> "Settings":
        twin = copy.copy(self)
        twin.rules, twin.axes = copy.deepcopy(self.rules), list(self.axes)
        return twin

    def plans(self) -> list[Plan]:
        game, bot = self.game, self.bots[self.bot]
        setup = self.setup.under(self.rules["B"].frozen())
        if self.experiment == STUDY:
            return experiments.studied(game, game.studies[self.study], self.games, self.seed)
        if self.experiment == TOURNAMENT:
            entrants = {name: self.bots[name] for name in self.entrants}
            return experiments.tournament(setup, entrants, self.games, self.seed)
        if self.experiment == COMPARE:
            sides = {"A": self.setup.under(self.rules["A"].frozen()), "B": setup}
            return experiments.compared(sides, self.games, bot, self.seed, rotate=True)
        if len(dict(self.axes)) < len(self.axes):
            raise ValueError("Choose two different rules to sweep.")
        axes = {}
        for name, text in self.axes:
            with by_label(rule := game.Rules.rule(name)):
                axes[name] = arguments.values_to_try(rule, text)
        return experiments.swept(setup, axes, self.games, bot, self.seed, rotate=True, most=MOST_POINTS)


def _suggested(rule: Any) -> str:
    """Values around the default, as somebody would type them."""
    if isinstance(rule, param.Boolean):
        return "off, on"
    if isinstance(rule, values.Order):
        return " / ".join(map(values.written, [rule.default, rule.default[::-1]]))
    if isinstance(rule, values.Names):
        lists = sorted([rule.default, rule.objects[:2], rule.objects[: values.LONGEST_LINEUP]], key=len)
        return " / ".join(dict.fromkeys(map(values.written, lists)))
    if isinstance(rule, param.Selector):
        return ", ".join(map(str, rule.objects))
    finest = 1 if isinstance(rule, param.Integer) else rule.step or 0.1
    step = finest * max(1, round(abs(rule.default) / finest / 5))
    around = (round(rule.default + step * n, 9) for n in sorted(range(-4, 5), key=abs))
    allowed = [x for x in around if values.within_bounds(rule, x)]
    return ", ".join(f"{x:.10g}" for x in sorted(allowed[:5]))
