"""The profile and the tab's game, in the browser's storage. storage.js is the other end."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

GAME, NOTE = "game", "note."
PROFILE = 1
"""A browser's storage holds only its own."""


class BrowserStore:
    """A worker cannot reach that storage. So it has a copy, and sends each change to the page."""

    def __init__(self, stored: dict[str, str], write: Callable[[str, str], None]) -> None:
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
        """The browser itself keeps each tab's apart."""
        self._put(GAME, record)

    def load(self, profile: int, tab: str) -> str | None:
        return self.stored.get(GAME)

    def expire(self) -> None:
        """The browser drops a game with its tab."""

    def _put(self, key: str, text: str) -> None:
        self.stored[key] = text
        self._write(key, text)
