"""What a server's tables allow. docs/tables.md lists the same."""

import time
from collections.abc import Callable, Mapping
from typing import Any

TABLES = 500
TABLES_A_HOST = 12
GAMES_A_TABLE = 50
RULE_CHANGES_A_GAME = 100
RATINGS_A_GAME = 60
WATCHERS = 40
TABS_A_PERSON = 3
LOG_LINES = 60

COMMENT_LENGTH = 500
MESSAGE_LENGTH = 2000
MESSAGES_A_SECOND = 10
MESSAGES_AT_ONCE = 40

GRACE_SECONDS = 30
STALL_SECONDS = 120
"""A phone that falls asleep may never say that it has gone, so a turn this long counts as being away."""
IDLE_SECONDS = 24 * 3600

RESULTS_DAYS = 400
"""As long as the cookie that brings back a host's profile."""
CLOSED_TABLES_A_HOST = 200

CLASSES, CLASSES_A_HOST = 2_000, 100
PLAYERS_A_CLASS = 200
TRIES_A_LEVEL, TRIES_A_CLASS = 100, 20_000
MOVES_A_TRY = 2_000


# What a table's page may send, and how fast. Anything else is refused before a part sees it.

Actions = Mapping[str, Mapping[str, Any]]
"""Each action's arguments, with their types."""
SOUND_ACTIONS: Actions = {"switch": {"name": str, "on": bool}}


class MessageGuard:
    """One for each browser tab."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._allowance = float(MESSAGES_AT_ONCE)
        self._last = clock()

    def check(self, actions: Actions, message: Any) -> None:
        self._count()
        if _length(message) > MESSAGE_LENGTH:
            raise ValueError(f"That message is too long: the limit is {MESSAGE_LENGTH:,} characters.")
        allowed = {"mount": {"number": int}, **actions}
        match message:
            case {"do": str(action), "with": dict(given)} if action in allowed:
                if _fits(given, allowed[action]):
                    return
        raise ValueError("That cannot be done at a shared table.")

    def _count(self) -> None:
        now = self._clock()
        earned = (now - self._last) * MESSAGES_A_SECOND
        self._allowance, self._last = min(self._allowance + earned, MESSAGES_AT_ONCE), now
        if self._allowance < 1:
            raise ValueError(f"That was too fast: a table takes {MESSAGES_A_SECOND} actions a second.")
        self._allowance -= 1


def _length(message: object) -> int:
    if isinstance(message, dict | list):
        items = [*message, *message.values()] if isinstance(message, dict) else message
        return len(items) if len(items) > MESSAGE_LENGTH else sum(map(_length, items)) + 1
    return len(message) if isinstance(message, str) else 1


def _fits(given: dict[str, Any], wanted: Mapping[str, Any]) -> bool:
    return given.keys() <= wanted.keys() and all(
        isinstance(given.get(name), kind) for name, kind in wanted.items()
    )
