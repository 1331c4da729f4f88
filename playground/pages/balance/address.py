"""The lab's settings in its address, so that a reload or a link finds the same experiment."""

from collections.abc import Mapping
from urllib.parse import urlencode

from playground.core.entries import parse_changes, written_changes
from playground.core.game import Game
from playground.lab.setup import Setup
from playground.pages.balance.settings import COMPARE, STUDY, SWEEP, TOURNAMENT, TUNE, Settings
from playground.ui.addresses import lab_address

BETWEEN = ";"


def address_of(settings: Settings) -> str:
    """What is as it would be without an address is left out."""
    a, b = (rules.frozen() for rules in settings.rules.values())
    query = {} if settings.experiment == COMPARE else {"experiment": settings.experiment}
    query |= {name: text for name, text in unusual(settings).items() if name not in ("rules", "against")}
    return "&".join(filter(None, [lab_address(settings.game.key, b, against=a), urlencode(query)]))


def unusual(settings: Settings) -> dict[str, str]:
    """In what a run would differ from the one that this experiment first offers."""
    usual = written(settings.as_first_offered())
    return {name: text for name, text in written(settings).items() if text != usual[name]}


def written(settings: Settings) -> dict[str, str]:
    """All that a run of the chosen experiment depends on."""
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


def settings_from(query: Mapping[str, str], game: type[Game]) -> Settings:
    a, b = (game.Rules(**parse_changes(query.get(side, ""), game.Rules)) for side in ("against", "rules"))
    settings = Settings(Setup(game, b.frozen()), against=a)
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
