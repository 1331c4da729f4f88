"""The eight levels, from levels.json. `python -m benchmarks.levels` measures how hard they are."""

import json
from pathlib import Path
from typing import NamedTuple

from playground.core.rules import FrozenRules
from playground.games.carjam.rules import CarJamRules


class Level(NamedTuple):
    number: int
    name: str
    rules: FrozenRules


_DATA = json.loads(Path(__file__).with_name("levels.json").read_text(encoding="utf-8"))
LEVELS = [Level(n, level.pop("name"), CarJamRules(**level).frozen()) for n, level in enumerate(_DATA, 1)]


def stars_for(helps: int) -> int:
    """Three for a win without help, and one fewer for each, down to one."""
    return max(1, 3 - helps)
