"""The kinds of experiment, each as a list of plans on the same seeds."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.measures import CHALLENGER, Study
from playground.lab.plan import MOST_GAMES, Plan, game_and_rules, plan

MOST_POINTS = 2_500


def swept(
    game: type[Game],
    rules: Any,
    values: Any,
    games: int,
    bots: Any,
    seed: int,
    rotate: bool,
    most: int = MOST_POINTS,
) -> list[Plan]:
    """A plan for every combination of the rules' values."""
    _, frozen = game_and_rules(rules)
    if not isinstance(values, Mapping) or not values:
        raise ValueError(f"A sweep needs values by rule, as in {{'slots': [3, 4]}}, not {quoted(values)}.")
    axes = {name: _axis(game, name, tried) for name, tried in values.items()}
    if (points := math.prod(map(len, axes.values()))) > most:
        raise ValueError(f"This sweep has {points:,} combinations; the limit is {most:,}.")
    plans = []
    for point in product(*axes.values()):
        changes = dict(zip(axes, point, strict=True))
        plans.append(plan(frozen.replace(**changes), games, bots, seed, rotate, game=game, labels=changes))
    if games * points > MOST_GAMES:
        raise ValueError(f"This sweep has {games * points:,} games; the limit is {MOST_GAMES:,}.")
    return plans


def _axis(game: type[Game], name: str, tried: Any) -> list[Any]:
    game.Rules.rule(name)
    if isinstance(tried, str) or not isinstance(tried, Iterable):
        raise ValueError(f"Give a list of values to try for {name}, not {quoted(tried)}.")
    axis = list(dict.fromkeys(game.Rules.checked({name: value})[name] for value in tried))
    if not axis:
        raise ValueError(f"Give at least one value to try for {name}.")
    return axis


def compared(
    game: type[Game], rules: Mapping[str, Any], games: int, bots: Any, seed: int, rotate: bool
) -> list[Plan]:
    """A plan for each of some named sets of rules."""
    return [
        plan(each, games, bots, seed, rotate, game=game, labels={"rules": name})
        for name, each in rules.items()
    ]


def tournament(game: type[Game], rules: Any, bots: Mapping[str, Any], games: int, seed: int) -> list[Plan]:
    """At one table with seats rotated. In a game for one, each bot plays the same deals."""
    if len(bots) < 2:
        raise ValueError("A tournament needs at least two bots.")
    table = plan(rules, games, bots, seed, rotate=True, game=game)
    if table.seats > 1:
        return [table]
    return [
        replace(table, names=(name,), players=(player,), rotate=False, labels={"bot": name})
        for name, player in zip(table.names, table.players, strict=True)
    ]


def study_of(game: type[Game], name: str) -> Study:
    if name not in game.studies:
        raise unknown(f"study of {game.title} called", name, game.studies)
    return game.studies[name]


def studied(game: type[Game], study: Study, games: int, seed: int) -> list[Plan]:
    plans = []
    for label, trial in study.trials.items():
        rules = game.Rules(**trial.rules)
        made = plan(rules, games, trial.bot, seed, rotate=True, game=game, labels={"trial": label})
        if trial.challenger:
            (challenger,) = plan(rules, games, [trial.challenger], rotate=True, game=game).players
            names = (CHALLENGER, *map(name_of, made.players[1:]))
            made = replace(made, names=names, players=(challenger, *made.players[1:]))
        plans.append(made)
    return plans
