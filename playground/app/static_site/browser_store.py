"""The profile and its recent games, in the browser's storage. storage.js is the other end."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

GAME, NOTE = "game.", "note."
"""A game is stored under its id, as the time, a space and its record."""
MOST_CHARACTERS = 2_000_000
"""Of all games but the one being saved. The oldest make room: a browser grants a host about five million."""
PROFILE = 1
"""A browser's storage holds only its own."""


class BrowserStore:
    """A worker cannot reach that storage. So it has a copy, and sends each change to the page."""

    def __init__(self, stored: dict[str, str], write: Callable[[str, str], None]) -> None:
        """Use what the browser has stored. To `write` an empty text removes the key."""
        self.stored = stored
        self._write = write

    def profile(self, secret: str) -> int:
        return PROFILE

    def known_profile(self, secret: str) -> int | None:
        return PROFILE

    def recall(self, profile: int, name: str) -> Any:
        with suppress(KeyError, ValueError):
            return json.loads(self.stored[NOTE + name])
        return None

    def note(self, profile: int, name: str, value: Any) -> None:
        self._put(NOTE + name, json.dumps(value))

    def save(self, profile: int, tab: str, record: str) -> None:
        if not self.load(profile, tab):
            self._make_room()
        self._put(GAME + tab, f"{time.time():.3f} {record}")

    def load(self, profile: int, tab: str) -> str | None:
        return self.stored.get(GAME + tab, "").partition(" ")[2] or None

    def games_of(self, profile: int) -> list[tuple[str, float]]:
        games = []
        for key, text in self.stored.items():
            with suppress(ValueError):
                if key.startswith(GAME):
                    games.append((key.removeprefix(GAME), float(text[: text.index(" ")])))
        return sorted(games, key=lambda game: game[1], reverse=True)

    def expire(self) -> None:
        """A game goes only to make room."""

    def _make_room(self) -> None:
        """The latest stays whatever its size, since an edit may just have replaced it."""
        total = 0
        for place, (tab, _) in enumerate(self.games_of(PROFILE)):
            total += len(self.stored[GAME + tab])
            if place and total > MOST_CHARACTERS:
                self._put(GAME + tab, "")

    def _put(self, key: str, text: str) -> None:
        self.stored[key] = text
        self._write(key, text)
