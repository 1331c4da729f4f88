"""Keeping one browser tab's game in the store, and finding it again."""

import re
import secrets
from collections.abc import Callable

from playground.core.game import Game
from playground.core.record import Record
from playground.store.store import Store

TOKEN = re.compile(r"[0-9a-f]{32,64}")


class Keeper:
    """Never gets in the way of play: whatever goes wrong becomes a warning, and "" takes that back."""

    def __init__(self, store: Store, secret: str | None, warn: Callable[[str], None]) -> None:
        self._store = store
        self.secret = secret if secret and TOKEN.fullmatch(secret) else None
        self._warn = warn
        self._profile: int | None = None
        self._loss = ""
        self.tab = secrets.token_hex(16)

    def find(self, kind: type[Game], tab: str | None, copied: bool) -> Game | None:
        """The tab's game, if it has one. A copy of a tab gets a copy of the game."""
        if not (self.secret and tab):
            return None
        try:
            record = self._store.load(self._store.profile(self.secret), tab)
        except ValueError:
            return None  # `keep` will say what is wrong with the store
        try:
            game = kind.from_record(Record.from_json(record)) if record else None
        except ValueError as error:
            self._loss = f"Your game could not be opened, so this is a new one. {error}"
            return None  # under a new id, which leaves the stored one as it is
        if game and not copied:
            self.tab = tab
        return game

    def keep(self, game: Game) -> None:
        if not self.secret:
            self._warn(
                "Nothing is being saved: this browser blocks local storage. Download a game to keep it."
            )
            return
        game.store_with(lambda: self._save(game))
        self._save(game)

    def _save(self, game: Game) -> None:
        assert self.secret
        try:
            if self._profile is None:
                self._store.expire()
                self._profile = self._store.profile(self.secret)
            self._store.save(self._profile, self.tab, game.record().to_json(compact=True))
        except ValueError as error:
            self._profile = None
            self._warn(f"Nothing is being saved. {error} Download a game to keep it.")
        else:
            self._warn(self._loss)
            self._loss = ""
