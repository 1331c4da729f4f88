"""What is set up on the lab's page: the experiment, its rules and its bots."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import param

from playground.core import values
from playground.core.bots import Bot, as_bot, name_of
from playground.core.checks import whole_number
from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.history.timeline import parse_changes, parse_seed, written_changes
from playground.core.rules import Rules
from playground.core.words import counted, listed
from playground.lab import arguments, experiments
from playground.lab.findings import changes
from playground.lab.measures import measure_names
from playground.lab.plan import MOST_GAMES, MOST_OPENING, Plan, Setup, plan, usual_opening
from playground.lab.results import Experiment, Results
from playground.lab.tuning.tuner import Tuner
from playground.ui.addresses import lab_address
from playground.ui.wording import by_label

COMPARE, SWEEP, TUNE, TOURNAMENT, STUDY = "compare", "sweep", "tune", "tournament", "study"
TITLES = {COMPARE: "A against B", SWEEP: "Sweep", TUNE: "Tune", TOURNAMENT: "Tournament", STUDY: "Studies"}
SIDES = ("A", "B")
MOST_POINTS = 144
"""What a chart can show."""
MOST_TUNED = 8
"""Rules, and goals."""
TYPED = ("games", "seed", "opening")


class LabSettings(param.Parameterized):
    experiment: Any = param.Selector(objects=list(TITLES))
    side: Any = param.Selector(objects=list(SIDES), default="B", doc="Whose rules are on screen.")
    bot: Any = param.Selector(check_on_set=True, doc="Plays every seat.")
    entrants: Any = param.ListSelector(check_on_set=True, doc="The bots of a tournament.")
    study: Any = param.Selector(check_on_set=True)
    games = param.Integer(1000, bounds=(1, MOST_GAMES), doc="Tuning and each study have their own number.")
    seed = param.Integer(0, bounds=(0, None))
    opening: Any = param.Integer(
        None, bounds=(0, MOST_OPENING), doc="Random moves first. With None, a tournament has what it needs."
    )

    def __init__(
        self,
        setup: Setup,
        own: Sequence[Any] | Mapping[str, Any] = (),
        against: Rules | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.game, self.setup = setup.game, setup
        game, baseline = setup.game, setup.game.Rules() if setup.start is None else setup.rules.thaw()
        self.rules = {"A": against or baseline, "B": setup.rules.thaw()}
        quick = as_bot(game.quick_bot or next(iter(game.bots)), game.bots)
        named = own if isinstance(own, Mapping) else {name_of(player): player for player in own}
        theirs = {str(name): as_bot(player, game.bots) for name, player in named.items()}
        self.bots: dict[str, Bot] = (
            {name_of(quick): quick} | {n: as_bot(n, game.bots) for n in game.bots} | theirs
        )
        self._games = {("", ""): self.games, (TUNE, ""): 10_000}
        self._games |= {(STUDY, name): study.games for name, study in game.studies.items()}
        self._usual_games = self._games
        self.param.bot.objects = self.param.entrants.objects = list(self.bots)
        self.param.study.objects = list(game.studies) or [""]
        self.bot, self.study = next(iter(theirs or self.bots)), next(iter(game.studies), "")
        self.entrants = list(dict.fromkeys([*theirs, name_of(quick), "random"]))
        self._refused: dict[str, tuple[str, str]] = {}  # by field: what was typed, and why it will not do
        declared = self._variable_rules()
        first = next((name for name, rule in declared.items() if type(rule) is param.Integer), None)
        axes = [self._axis(name) for name in [first or next(iter(declared), None)] if name]
        self.varied = {SWEEP: axes, TUNE: list(axes)}
        self._measures: list[str] = []
        self.goals: list[tuple[str, str, str]] = []
        """Each one's measure, and its ends as they were typed."""
        self._first = self.copy()
        self._first.rules = {side: game.Rules() for side in SIDES}

    def _variable_rules(self) -> dict[str, Any]:
        return {
            name: rule for name, rule in self.game.Rules.declared().items() if self.setup.can_change(name)
        }

    @property
    def axes(self) -> list[tuple[str, str]]:
        """Each varied rule, and its values as they were typed."""
        return self.varied[TUNE if self.experiment == TUNE else SWEEP]

    @param.depends("experiment", "study", watch=True)
    def _recall_games(self) -> None:
        self.games = self._games[self._counted()]

    @param.depends("games", watch=True)
    def _remember_games(self) -> None:
        self._games = self._games | {self._counted(): self.games}

    def _counted(self) -> tuple[str, str]:
        """The key under which the number of games is remembered.

        Tuning has its own number of games, and so has each study.
        """
        return {STUDY: (STUDY, self.study), TUNE: (TUNE, "")}.get(self.experiment, ("", ""))

    @property
    def refusal(self) -> str:
        """Why the fields' values were refused, or "". Nothing runs while a field shows what was refused."""
        return " ".join(why for _, why in self._refused.values())

    def change(self, name: str, value: Any) -> None:
        """A setting as the page sends it."""
        choices = {name: self.param[name].objects for name in ("side", "bot", "study")}
        choices |= {"experiment": self._experiments(), "entrant": self.bots}
        if name in TYPED:
            self._type(name, str(value))
        elif name not in choices:
            raise unknown("setting", name, choices)
        elif value not in choices[name]:
            raise unknown(name, value, choices[name])
        elif name == "entrant":
            chosen = set(self.entrants) ^ {value}
            self.entrants = [each for each in self.bots if each in chosen]
        else:
            if name == "experiment" and value != self.experiment:
                self._refused = {}
                if value == TUNE:
                    self._list_measures()
            setattr(self, name, value)

    def _type(self, field: str, text: str) -> None:
        self._refused = {name: refused for name, refused in self._refused.items() if name != field}
        try:
            digits = text.replace(",", "").strip()
            number = int(digits) if digits.isdecimal() and len(digits) < 20 else text
            if field == "seed":
                self.seed = parse_seed(text)
            elif field == "opening":
                self.opening = self.setup.opened(number).opening if digits else None
            else:
                self.games = whole_number(number, "The number of games", low=1, high=MOST_GAMES)
        except ValueError as error:
            self._refused[field] = text[:100], str(error)
            raise

    def return_to(self, ran: "LabSettings") -> None:
        """Take back the settings of an earlier run.

        Experiments share these controls, which should show what gave the result beside them.
        """
        self.bot, self.seed, self.study = ran.bot, ran.seed, ran.study
        self.games, self.opening = ran.games, ran.opening

    def vary(self, axis: int, rule: str, text: str | None) -> None:
        """Set the rule and the values of one axis.

        No rule takes an axis away, unless it is the last, and no text suggests values.
        """
        most = MOST_TUNED if self.experiment == TUNE else 2
        axis = whole_number(axis, "The axis", high=min(len(self.axes), most - 1))
        if rule:
            self.axes[axis : axis + 1] = [self._axis(rule, text)]
        elif len(self.axes) > 1:
            del self.axes[axis : axis + 1]

    def aim(self, place: int, measure: str, ends: Sequence[str] | None) -> None:
        """Set the measure and the ends of one goal. No measure takes a goal away, unless it is the last."""
        place = whole_number(place, "The goal", high=min(len(self.goals), MOST_TUNED - 1))
        if not measure:
            if len(self.goals) > 1:
                del self.goals[place : place + 1]
        elif measure not in self._measures:
            raise unknown("measure", measure, self._measures)
        else:
            low, high = ends or self._even_share(measure)
            self.goals[place : place + 1] = [(measure, str(low)[:40].strip(), str(high)[:40].strip())]

    def _list_measures(self) -> None:
        self._measures = measure_names(plan(self._under("B"), 1, self.bots[self.bot]))
        if not self.goals:
            self.aim(0, self._measures[0], None)
            self._first.goals = list(self.goals)

    def _even_share(self, measure: str) -> tuple[str, str]:
        """A first goal for wins. For any other measure, the ends are left to be typed."""
        if not measure.endswith((" wins", "win rate")):
            return "", ""
        share = round(100 / max(2, self._under("B").seats))
        return f"{share - 5}%", f"{share + 5}%"

    def _under(self, side: str) -> Setup:
        return self.setup.under(self.rules[side].frozen()).opened(self.opening or 0)

    def _axis(self, name: str, text: str | None = None) -> tuple[str, str]:
        return name, _suggested(self.game.Rules.rule(name)) if text is None else str(text)[:2000]

    def _experiments(self) -> dict[str, str]:
        lacking = {
            STUDY: not self.game.studies or self.setup.start is not None,
            SWEEP: not self.axes,
            TUNE: not self.axes,
        }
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

    def method(self, opening: int) -> str:
        """The bots, the games, the opening that they had and the seed, for the line under the subject."""
        games = f"{counted(self.games, 'game')} {'in all' if self.experiment == TUNE else 'each'}"
        bots = listed(self.entrants) if self.experiment == TOURNAMENT else self.bot
        played = [] if self.experiment == STUDY else [f"Played by {bots}"]
        opened = [f"{counted(opening, 'random move')} first"] if opening else []
        return " · ".join([*played, games, *opened, f"seed {self.seed}"])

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
            "opening": "" if self.opening is None else str(self.opening),
            "refused": {name: typed for name, (typed, _) in self._refused.items()},
            "goals": self.goals,
            "measures": self._measures,
            "most": MOST_TUNED,
        }

    def copy(self) -> "LabSettings":
        shared = (self.setup, self.bots, vars(self).get("_first"))
        return copy.deepcopy(self, {id(each): each for each in shared})

    def as_first_offered(self) -> "LabSettings":
        """The same experiment, with nothing changed."""
        first = self._first.copy()
        first.experiment = self.experiment
        first.games = self._usual_games[self._counted()]
        return first

    def prepared(self) -> Experiment:
        if self.experiment != TUNE:
            return Results(self._plans())
        if len({measure for measure, _, _ in self.goals}) < len(self.goals):
            raise ValueError("Give each measure one goal, with both of its ends.")
        goals = {measure: tuple(map(arguments.goal_end, ends)) for measure, *ends in self.goals}
        setup = self._under("B")
        return Tuner(setup, self._values(), goals, self.games, self.bots[self.bot], self.seed, rotate=True)

    def _plans(self) -> list[Plan]:
        game, bot = self.game, self.bots[self.bot]
        setup = self._under("B")
        if self.experiment == STUDY:
            return experiments.studied(game, game.studies[self.study], self.games, self.seed)
        if self.experiment == TOURNAMENT:
            entrants = {name: self.bots[name] for name in self.entrants}
            setup = setup.opened(usual_opening(setup)) if self.opening is None else setup
            return experiments.tournament(setup, entrants, self.games, self.seed)
        if self.experiment == COMPARE:
            sides = {side: self._under(side) for side in SIDES}
            return experiments.compared(sides, self.games, bot, self.seed, rotate=True)
        return experiments.swept(setup, self._values(), self.games, bot, self.seed, True, MOST_POINTS)

    def _values(self) -> dict[str, list[Any]]:
        if len(dict(self.axes)) < len(self.axes):
            raise ValueError(f"Choose different rules to {self.experiment}.")
        axes = {}
        for name, text in self.axes:
            with by_label(rule := self.game.Rules.rule(name)):
                axes[name] = arguments.values_to_try(rule, text)
        return axes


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


# The lab's settings in its address, so that a reload or a link finds the same experiment.

BETWEEN = ";"


def address_of(settings: LabSettings) -> str:
    """What is as it would be without an address is left out."""
    a, b = (rules.frozen() for rules in settings.rules.values())
    query = {} if settings.experiment == COMPARE else {"experiment": settings.experiment}
    query |= {name: text for name, text in unusual(settings).items() if name not in ("rules", "against")}
    return "&".join(filter(None, [lab_address(settings.game.key, b, against=a), urlencode(query)]))


def unusual(settings: LabSettings) -> dict[str, str]:
    """The settings in which a run would differ from the one that this experiment first offers."""
    usual = written(settings.as_first_offered())
    return {name: text for name, text in written(settings).items() if text != usual[name]}


def written(settings: LabSettings) -> dict[str, str]:
    """The settings that a run of the chosen experiment depends on, as an address holds them."""
    experiment = settings.experiment
    query = {"games": str(settings.games), "seed": str(settings.seed)}
    if experiment == STUDY:
        return query | {"study": settings.study}
    query["opening"] = "" if settings.opening is None else str(settings.opening)
    query["rules"] = written_changes(settings.rules["B"].frozen())
    if experiment == TOURNAMENT:
        return query | {"entrants": BETWEEN.join(settings.entrants)}
    query["bot"] = settings.bot
    if experiment == COMPARE:
        return query | {"against": written_changes(settings.rules["A"].frozen())}
    query["vary"] = BETWEEN.join(f"{rule}={text}" for rule, text in settings.axes)
    if experiment == TUNE:
        query["goals"] = BETWEEN.join(f"{measure}={low}:{high}" for measure, low, high in settings.goals)
    return query


def settings_from(query: Mapping[str, str], game: type[Game]) -> LabSettings:
    a, b = (game.Rules(**parse_changes(query.get(side, ""), game.Rules)) for side in ("against", "rules"))
    settings = LabSettings(Setup(game, b.frozen()), against=a)
    for name in ("experiment", "study", "bot", "games", "seed", "opening"):
        if name in query:
            settings.change(name, query[name].strip())
    if "entrants" in query:
        settings.entrants = []
        for name in dict.fromkeys(_parts(query["entrants"])):
            settings.change("entrant", name)
    if settings.experiment in (SWEEP, TUNE):
        for place, axis in enumerate(_parts(query.get("vary", ""))):
            rule, equals, text = axis.partition("=")
            settings.vary(place, rule.strip(), text if equals else None)
    if settings.experiment == TUNE:
        for place, goal in enumerate(_parts(query.get("goals", ""))):
            measure, _, ends = goal.partition("=")
            low, _, high = ends.partition(":")
            settings.aim(place, measure.strip(), (low, high))
    return settings


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(BETWEEN) if part.strip()]
