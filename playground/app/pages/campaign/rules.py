"""The campaign's rules: levels, stamina and the points for a race."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from playground.core.errors import quoted
from playground.core.rules import FrozenRules
from playground.games.carjam.rules import CarJamRules

# The eight levels, from levels.json. `python -m benchmarks.levels` measures how hard they are.


class Level(NamedTuple):
    number: int
    name: str
    rules: FrozenRules


_DATA = json.loads(Path(__file__).with_name("levels.json").read_text(encoding="utf-8"))
LEVELS = [Level(n, level.pop("name"), CarJamRules(**level).frozen()) for n, level in enumerate(_DATA, 1)]


def stars_for(helps: int) -> int:
    """Three for a win without help, and one fewer for each, down to one."""
    return max(1, 3 - helps)


# Stamina: what a game costs, and how it comes back.

MOST_STAMINA = 10
SECONDS_A_POINT = 120


@dataclass
class Stamina:
    points: int = MOST_STAMINA
    charge: float = 0
    """Seconds towards the next point."""

    @property
    def next_in(self) -> float | None:
        return None if self.points == MOST_STAMINA else SECONDS_A_POINT - self.charge

    def elapse(self, seconds: float) -> None:
        points, self.charge = divmod(self.charge + seconds, SECONDS_A_POINT)
        self.gain(int(points))

    def gain(self, points: int) -> None:
        self.points = min(MOST_STAMINA, self.points + points)
        if self.points == MOST_STAMINA:
            self.charge = 0

    def spend(self) -> None:
        if not self.points:
            raise ValueError("You have no stamina left. Wait for it to come back, or watch an ad.")
        self.points -= 1


# What a PK result is worth: the server's two settings.


class Points(NamedTuple):
    win: int = 20
    loss: int = -5

    @classmethod
    def from_environment(cls) -> Self:
        return cls(*(_setting(name, default) for name, default in cls._field_defaults.items()))

    def score(self, wins: int, losses: int) -> int:
        return wins * self.win + losses * self.loss


def _setting(name: str, default: int) -> int:
    variable = f"PLAYGROUND_POINTS_PER_{name.upper()}"
    text = os.environ.get(variable, "").strip() or str(default)
    if not re.fullmatch(r"[-+]?[0-9]{1,6}", text):
        raise ValueError(
            f"The server's {variable} must be a whole number of up to six digits, such as {default}, "
            f"not {quoted(text)}."
        )
    return int(text)
