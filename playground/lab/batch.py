"""What a worker does: play some of a plan's games."""

import time
import traceback
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from playground.core.bots import Bot, name_of, unwrapped
from playground.core.ending import result_of
from playground.core.faults import FAULTS, explained
from playground.lab.pickling import unpickled
from playground.lab.plan import Plan, fingerprint
from playground.runtime.time_limit import OutOfTime, TimeLimit

SECONDS = 0.2
"""A batch stops after this long, so that a run can be shown, shared and cancelled in good time."""

FINGERPRINT, OPENING = "fingerprint", "opening_fingerprint"
"""Columns that stand for a game's moves, and for its first ones. No table shows them."""


@dataclass
class Batch:
    first: int
    games: int = 0
    columns: dict[str, list[Any]] = field(default_factory=dict)
    seconds: float = 0
    fault: tuple[str, str] | None = None
    """Why the next game could not be finished, and the traceback."""

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.games)


def play_batch(plan: Plan | bytes, first: int, count: int, game_seconds: float | None = None) -> Batch:
    """Play `count` games, from number `first`.

    With `game_seconds`, one that takes longer than that is a fault.
    """
    plan = unpickled(plan)
    batch, started = Batch(first), time.perf_counter()
    rows, mixed = [], len(set(plan.names)) > 1
    for number in range(first, first + count):
        try:
            wrap = partial(_limited, plan, TimeLimit(game_seconds)) if game_seconds else None
            position, choices = plan.play(number, wrap)
            row = {"moves": len(choices), **result_of(position), FINGERPRINT: fingerprint(choices)}
            if plan.setup.opening:
                row[OPENING] = fingerprint(choices[: plan.setup.opening])
            rows.append(row | plan.who_sat(number, row) if mixed else row)
        except OutOfTime:
            batch.fault = (f"One game takes more than {game_seconds:g} seconds, which is the limit here.", "")
        except FAULTS as error:
            what = explained(error)
            batch.fault = (what, traceback.format_exc())
        batch.seconds = time.perf_counter() - started
        if batch.fault or batch.seconds > SECONDS:
            break
    batch.games = len(rows)
    batch.columns = {name: _shared([row.get(name) for row in rows]) for name in _keys(rows)}
    return batch


def _keys(rows: list[dict[str, Any]]) -> dict[str, None]:
    return dict.fromkeys(name for shape in dict.fromkeys(map(tuple, rows)) for name in shape)


def _shared(values: list[Any]) -> list[Any]:
    """The values with equal texts made one object, which is then sent and kept once."""
    texts: dict[str, str] = {}
    return [texts.setdefault(value, value) if type(value) is str else value for value in values]


def _limited(plan: Plan, limit: TimeLimit, player: Bot) -> Bot:
    function = unwrapped(player, plan.game.bots)

    def limited(*arguments: Any) -> Any:
        limit.check()
        return function(*arguments)

    limited.__name__ = name_of(player)
    return limited
