"""Saving one browser tab's game among its profile's recent games, and finding it again."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from playground.core.game import Game
from playground.core.history.record import Record
from playground.runtime.background import call_on, running_loop
from playground.store.database import DamagedRow, Locked, Retry, StoreError
from playground.store.store import VisitorStore
from playground.ui.toolbar.recent_games import RecentGames, new_id

SECRET = re.compile(r"[0-9a-f]{32,64}")

_waiting: dict[tuple[str, str], str] = {}
"""Records that wait for a locked database, by secret and id. A reload meanwhile finds its game here."""


class TabGame(RecentGames):
    """Stores the game of one browser tab.

    Never gets in the way of play: whatever goes wrong becomes a warning, and "" takes that back. `resume` and
    `keep` may run in the background. `warn` is called on the event loop that made this, and also whenever
    `id` has changed, for the tab to remember.
    """

    def __init__(
        self,
        store: VisitorStore,
        secret: str | None,
        warn: Callable[[str], None],
        remembered: str | None = None,
        copied: bool = False,
    ) -> None:
        """Attach to a tab's stored game.

        `remembered` is the id of the game to resume. A tab that was `copied` gets a copy of that game.
        """
        super().__init__()
        self._store = store
        self.secret = secret if secret and SECRET.fullmatch(secret) else None
        self._remembered, self._copied = remembered, copied
        self._show_warning = warn
        self._loop = running_loop()
        self._retry = Retry()
        self._profile: int | None = None
        self._saved: str | None = None  # what this tab last saved under `id`
        self._unwritten: set[str] = set()
        self._loss = ""
        self._told: tuple[str, str] | None = None

    def resume(self, kind: type[Game]) -> Game | None:
        if not (self._remembered and self.secret):
            return None
        try:
            if self._load(self._remembered) is None:
                return None
            game = self.open(kind, self._remembered)
        except ValueError as error:
            if isinstance(error, DamagedRow) or not isinstance(error, StoreError):  # `keep` reports others
                self._loss = f"Your game could not be opened, so this is a new one. {error}"
            return None  # under a new id, which leaves the stored one as it is
        if not self._copied:
            self.id = self._remembered
        self.keep(game)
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
        game.store_with(save)
        save()

    def leave(self, game: Game) -> None:
        """One that could not be saved is kept in memory."""
        game.store_with(lambda: None)
        if self._saved and self.secret:
            self._save(self.secret, game)  # so that it is the latest
        if self._saved and not self._unwritten:
            self.id = new_id()
        else:
            super().leave(game)
        self._saved = None
        if self._told:
            self._warn(self._told[0])

    def open(self, kind: type[Game], its_id: str) -> Game:
        if its_id in self._in_memory or (record := self._load(its_id)) is None:
            return super().open(kind, its_id)
        return kind.from_record(Record.from_store(record))

    def _stored(self) -> Iterator[tuple[str, float, Record]]:
        with suppress(StoreError):  # a game's page says so
            if (profile := self._known_profile()) is not None:
                for its_id, touched in self._store.games_of(profile):
                    with suppress(ValueError):  # too damaged to tell which game it is
                        yield its_id, touched, Record.from_json(self._load(its_id) or "")

    def _known_profile(self) -> int | None:
        return self._profile or (self._store.known_profile(self.secret) if self.secret else None)

    def _load(self, its_id: str) -> str | None:
        if self.secret and (record := _waiting.get((self.secret, its_id))):
            return record
        profile = self._known_profile()
        return None if profile is None else self._store.load(profile, its_id)

    def _save(self, secret: str, game: Game) -> None:
        try:
            record = game.record().to_json(compact=True)
        except ValueError as error:
            self._saved = None
            self._warn_unsaved(error)
            return
        with suppress(StoreError):
            if self._saved and self._load(self.id) not in (None, self._saved, record):
                self.id = new_id()  # another tab has played on in the same game, and keeps its moves
        self._saved = _waiting[secret, self.id] = record
        self._unwritten.add(self.id)
        self._write(secret)

    def _write(self, secret: str) -> None:
        try:
            for its_id in list(self._unwritten):
                if record := _waiting.get((secret, its_id)):
                    if self._profile is None:
                        self._store.expire()
                        self._profile = self._store.profile(secret)
                    self._store.save(self._profile, its_id, record)
        except Locked as error:
            self._warn_unsaved(error)
            self._retry.soon(partial(self._write, secret))
            return
        except StoreError as error:
            self._profile = self._saved = None
            self._warn_unsaved(error)
        else:
            self._warn(self._loss)
            self._loss = ""
        while self._unwritten:
            _waiting.pop((secret, self._unwritten.pop()), None)

    def _warn_unsaved(self, error: ValueError) -> None:
        self._warn(f"Nothing is being saved. {error} Download a game to keep it.")

    def _warn(self, text: str) -> None:
        if (text, self.id) != self._told:
            self._told = text, self.id
            call_on(None if running_loop() else self._loop, partial(self._show_warning, text))
