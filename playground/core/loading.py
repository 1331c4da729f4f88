"""Opening a saved file or a link, whichever game it holds."""

import os
from typing import Any

from playground.core.record import LOAD_SECONDS, Record
from playground.core.registry import GAMES, OWN, missing_game


def load(source: str | os.PathLike[str], *, seconds: float | None = LOAD_SECONDS) -> Any:
    """The game in a saved file or a link. Loading never runs code, and replays for up to `seconds`."""
    record = Record.read(source, seconds)
    if record.game not in GAMES:
        raise ValueError(missing_game(record.game))
    kind, namesake = GAMES[record.game], GAMES.get(OWN + record.game)
    if namesake and record.rules.keys() == namesake.Rules.declared().keys() != kind.Rules.declared().keys():
        kind = namesake  # 0.1.0 saved a user's game under the built-in one's key
    return kind.from_record(record)
