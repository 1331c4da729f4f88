"""A game's position as a short `start`, and as Python."""

import json
import pprint
import sys
from contextlib import suppress
from typing import Any

from playground.core.game import Game

WIDTH = 88


def short_start(game: Game) -> dict[str, Any]:
    """A game's snapshot, without the rules that go without saying."""
    start: dict[str, Any] = json.loads(json.dumps(game.snapshot()))
    position = game.position
    needed = position.rules.unusual().keys() | position.implied_rules(position.state()).keys()
    if rules := {name: value for name, value in start.pop("rules").items() if name in needed}:
        start["rules"] = rules
    return start


def as_python(game: Game) -> str:
    kind = type(game)
    items = "".join(f"    {key!r}: {_written(value)},\n" for key, value in _needed(game).items())
    if kind.__module__.startswith("playground.games."):
        opening, name = "import playground as pg", f"pg.{kind.__name__}"
    elif _can_be_imported(kind):
        opening, name = f"from {kind.__module__} import {kind.__name__}", kind.__name__
    else:
        opening, name = f"# Run this where {kind.__name__} is defined.", kind.__name__
    return f"{opening}\n\nstart = {{\n{items}}}\ngame = {name}(start=start)\n"


def _needed(game: Game) -> dict[str, Any]:
    """A game's start, without each key that the game would fill in the same way."""
    start = short_start(game)
    for key in list(start):
        rest = {other: value for other, value in start.items() if other != key}
        with suppress(Exception):  # somebody's own `from_state` may miss it in any way
            if type(game)(start=rest).snapshot() == game.snapshot():
                start = rest
    return start


def _can_be_imported(kind: type[Game]) -> bool:
    """Whether code can import a class. One from a notebook, a script or a served app cannot be."""
    module = sys.modules.get(kind.__module__)
    in_a_file = hasattr(module, "__file__") and not kind.__module__.startswith(("__main__", "bokeh_app_"))
    return in_a_file and kind.__qualname__ == kind.__name__


def _written(value: Any) -> str:
    """A board gets a line for each row."""
    if _is_board(value):
        return "[\n" + "".join(f"        {row!r},\n" for row in value) + "    ]"
    return pprint.pformat(value, width=WIDTH, compact=True, sort_dicts=False).replace("\n", "\n        ")


def _is_board(value: Any) -> bool:
    rows = value if isinstance(value, list) and all(isinstance(row, str) for row in value) else []
    return len(rows) > 2 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 2
