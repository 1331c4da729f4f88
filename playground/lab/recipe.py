"""The columns with which a CSV file is enough to repeat its run."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from playground.core.bots import Bot, NamedBot, name_of
from playground.core.spreadsheet import csv_text
from playground.lab.plan import Plan

if TYPE_CHECKING:
    import pandas as pd


def with_recipe(table: "pd.DataFrame", plan: Plan, games: int, once: Mapping[str, Any]) -> "pd.DataFrame":
    """What may be long, the start and whatever is in `once`, is in the first row alone, as JSON."""
    players = plan.players
    if len(players) == plan.seats and len(set(plan.names)) == 1:
        players = players[:1]
    table = table.assign(
        run_game=plan.game.key,
        run_rules=json.dumps(plan.rules.unusual(), ensure_ascii=False),
        run_bots=",".join(map(_as_typed, players)),
        run_seed=str(plan.seed),
        run_games=games,
        run_rotate=plan.rotate,
    )
    if plan.setup.opening:
        table["run_opening"] = plan.setup.opening
    start = {} if plan.setup.start is None else {"start": plan.setup.start}
    for name, value in {**start, **once}.items():
        table[f"run_{name}"] = [json.dumps(value, ensure_ascii=False), *[None] * len(table)][: len(table)]
    return table


def as_csv(table: "pd.DataFrame") -> str:
    filled = table.astype(object).where(table.notna(), None)
    return csv_text(filled.columns, filled.itertuples(index=False))


def _as_typed(player: Bot) -> str:
    """For `--bots`."""
    if not isinstance(player, NamedBot):
        return name_of(player)
    settings = (f"{name}={json.dumps(value, default=name_of)}" for name, value in player.settings)
    return ":".join([player.name, *settings])
