"""Saving one browser tab's game in the store, and finding it again."""

import re
import secrets
from collections.abc import Callable
from functools import partial

from playground.core.event_loop import running_loop
from playground.core.game import Game
from playground.core.record import Record
from playground.core.shadowing import unshadowed
from playground.lab.background import call_on
from playground.store.database import DamagedRow, Locked, StoreError
from playground.store.retry import Retry
from playground.store.visitors import VisitorStore

SECRET = re.compile(r"[0-9a-f]{32,64}")

_waiting: dict[tuple[str, str], str] = {}
"""Records that wait for a locked database, by secret and tab. A reload meanwhile finds its game here."""


class TabGame:
    """Never gets in the way of play: whatever goes wrong becomes a warning, and "" takes that back.

    `find` and `keep` may run in the background. `warn` is called on the event loop that made this.
    """

    def __init__(self, store: VisitorStore, secret: str | None, warn: Callable[[str], None]) -> None:
        self._store = store
        self.secret = secret if secret and SECRET.fullmatch(secret) else None
        self.tab = secrets.token_hex(16)
        self._show_warning = warn
        self._loop = running_loop()
        self._retry = Retry()
        self._profile: int | None = None
        self._loss = ""
        self._warning: str | None = None

    def find(self, kind: type[Game], tab: str | None, copied: bool) -> Game | None:
        """The tab's game, if it has one. A copy of a tab gets a copy of the game."""
        try:
            record = self._load(self.secret, tab) if self.secret and tab else None
            game = unshadowed(kind).from_record(Record.from_store(record)) if record is not None else None
        except ValueError as error:
            if isinstance(error, DamagedRow) or not isinstance(error, StoreError):  # `keep` reports others
                self._loss = f"Your game could not be opened, so this is a new one. {error}"
            return None  # under a new id, which leaves the stored one as it is
        if game and tab and not copied:
            self.tab = tab
        return game

    def keep(self, game: Game) -> None:
        """Save it now, and at every change."""
        if not self.secret:
            self._warn(
                "Nothing is being saved: this browser blocks local storage, or it is full. "
                "Download a game to keep it."
            )
            return
        save = partial(self._save, self.secret, game)
        unshadowed(game).store_with(save)
        save()

    def _load(self, secret: str, tab: str) -> str | None:
        if record := _waiting.get((secret, tab)):
            return record
        profile = self._store.known_profile(secret)
        return None if profile is None else self._store.load(profile, tab)

    def _save(self, secret: str, game: Game) -> None:
        try:
            _waiting[secret, self.tab] = unshadowed(game).record().to_json(compact=True)
        except ValueError as error:
            self._warn_unsaved(error)
        else:
            self._write(secret)

    def _write(self, secret: str) -> None:
        try:
            if record := _waiting.get((secret, self.tab)):
                if self._profile is None:
                    self._store.expire()
                    self._profile = self._store.profile(secret)
                self._store.save(self._profile, self.tab, record)
        except Locked as error:
            self._warn_unsaved(error)
            self._retry.soon(partial(self._write, secret))
            return
        except StoreError as error:
            self._profile = None
            self._warn_unsaved(error)
        else:
            self._warn(self._loss)
            self._loss = ""
        _waiting.pop((secret, self.tab), None)

    def _warn_unsaved(self, error: ValueError) -> None:
        self._warn(f"Nothing is being saved. {error} Download a game to keep it.")

    def _warn(self, text: str) -> None:
        if text != self._warning:
            self._warning = text
            call_on(None if running_loop() else self._loop, partial(self._show_warning, text))
