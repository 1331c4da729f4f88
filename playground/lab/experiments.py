"""The kinds of experiment, each as a list of plans on the same seeds."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any

from playground.core.bots import name_of
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.measures import CHALLENGER, Study
from playground.lab.plan import MOST_GAMES, Plan, Setup, plan

MOST_POINTS = 2_500
MOST_VALUES = 10_000


def swept(
    setup: Setup,
    values: Any,
    games: int,
    bots: Any,
    seed: int,
    rotate: bool,
    most: int = MOST_POINTS,
) -> list[Plan]:
    """A plan for every combination of the rules' values."""
    axes = axes_of(setup, values, "A sweep")
    if (points := math.prod(map(len, axes.values()))) > most:
        raise ValueError(f"This sweep has {points:,} combinations; the limit is {most:,}.")
    plans = []
    for point in product(*axes.values()):
        changes = dict(zip(axes, point, strict=True))
        plans.append(plan(setup.changed(changes), games, bots, seed, rotate, labels=changes))
    if games * points > MOST_GAMES:
        raise ValueError(f"This sweep has {games * points:,} games; the limit is {MOST_GAMES:,}.")
    return plans


def axes_of(setup: Setup, values: Any, purpose: str) -> dict[str, list[Any]]:
    """The values to try for each rule, checked."""
    if not isinstance(values, Mapping) or not values:
        raise ValueError(f"{purpose} needs values by rule, as in {{'slots': [3, 4]}}, not {quoted(values)}.")
    return {name: _axis(setup.game, name, tried) for name, tried in values.items()}


def _axis(game: type[Game], name: str, tried: Any) -> list[Any]:
    game.Rules.rule(name)
    if isinstance(tried, str) or not isinstance(tried, Iterable):
        raise ValueError(f"Give a list of values to try for {name}, not {quoted(tried)}.")
    if not hasattr(tried, "dtype"):
        tried = list(islice(tried, MOST_VALUES + 1))
    if len(list(tried)) > MOST_VALUES:
        raise ValueError(f"{name} has too many values to try; the limit is {MOST_VALUES:,}.")
    axis = list(dict.fromkeys(game.Rules.checked({name: value})[name] for value in _as_meant(tried)))
    if not axis:
        raise ValueError(f"Give at least one value to try for {name}.")
    return axis


def _as_meant(tried: Iterable[Any]) -> list[Any]:
    """The values without the rounding error that makes 0.30000000000000004 of a step of `np.linspace`."""
    import numpy as np

    values = list(np.asarray(tried) if hasattr(tried, "dtype") else tried)  # a Series would widen a float32
    floats = {n: x for n, x in enumerate(values) if isinstance(x, float | np.floating) and math.isfinite(x)}
    scale = max((abs(float(value)) for value in floats.values()), default=0) or 1.0
    for place, value in floats.items():
        kind = np.finfo(type(value))
        short = round(float(value), kind.precision * 2 // 3 - math.floor(math.log10(scale))) or 0.0
        # Its error grows with each step of `np.arange`. A value such as 1 / 3 is meant as it is.
        is_error = abs(short - float(value)) <= float(kind.eps) * scale * len(values)
        values[place] = short if is_error else float(str(value))
    return values


def compared(setups: Mapping[str, Setup], games: int, bots: Any, seed: int, rotate: bool) -> list[Plan]:
    """A plan for each of some named sets of rules."""
    return [plan(each, games, bots, seed, rotate, labels={"rules": name}) for name, each in setups.items()]


def tournament(setup: Setup, bots: Mapping[str, Any], games: int, seed: int) -> list[Plan]:
    """The plans for a tournament, at one table with seats rotated.

    In a game for one, each bot plays the same deals.
    """
    if len(bots) < 2:
        raise ValueError("A tournament needs at least two bots.")
    table = plan(setup, games, bots, seed, rotate=True)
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
        setup = Setup(game, game.Rules(**trial.rules).frozen())
        made = plan(setup, games, trial.bot, seed, rotate=True, labels={"trial": label})
        made = replace(made, trial=trial)
        if trial.challenger:
            (challenger,) = plan(setup, games, [trial.challenger], rotate=True).players
            names = (CHALLENGER, *map(name_of, made.players[1:]))
            made = replace(made, names=names, players=(challenger, *made.players[1:]))
        plans.append(made)
    return plans
