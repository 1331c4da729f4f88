"""Opening a file or a link, whichever game or pack it holds."""

import os
from typing import Any

from playground.core.game import game_from
from playground.core.history import links
from playground.core.history.record import LOAD_SECONDS, MAX_FILE, Record, holds_a_pack
from playground.core.pack import Pack
from playground.runtime import files


def load(source: str | os.PathLike[str], *, seconds: float | None = LOAD_SECONDS) -> Any:
    """The game or pack in a file or a link. Loading never runs code, and replays for up to `seconds`."""
    if isinstance(source, str) and files.is_link(source):
        packed = links.part(source, "pack")
        return Pack.unpack(packed) if packed else game_from(Record.from_link(source).within(seconds))
    return opened(files.read_up_to(source, MAX_FILE + 1), seconds)


def opened(content: bytes, seconds: float | None) -> Any:
    """The game or pack in a file's content."""
    return (
        Pack.from_json(content)
        if holds_a_pack(content)
        else game_from(Record.from_json(content).within(seconds))
    )
