"""What a board may remember about whoever is playing."""

from collections.abc import Callable
from typing import Any

from playground.runtime.background import call_on, running_loop
from playground.store.database import DamagedRow, Locked, Retry, StoreError
from playground.store.store import STORE, VisitorStore


class Profile:
    """A visitor's profile, or a notebook's local one. Where nothing can be saved, it lasts for the visit."""

    def __init__(
        self,
        secret: str | None = None,
        *,
        local: bool = False,
        warn: Callable[[str], None] = lambda text: None,
        store: VisitorStore | None = None,
    ) -> None:
        self._secret = secret
        self._local = local
        self._store = store or STORE
        self._unsaved: dict[str, Any] = {}
        self._warn = warn
        self._loop = running_loop()
        self._retry = Retry()

    def _id(self) -> int:
        if self._local:
            return STORE.local_profile()
        if not self._secret:
            raise StoreError("This visitor has no profile.")
        return self._store.profile(self._secret)

    def recall(self, name: str) -> Any:
        if name not in self._unsaved:
            try:
                return self._store.recall(self._id(), name)
            except StoreError as error:
                self._report(error)
        return self._unsaved.get(name)

    def note(self, name: str, value: Any) -> None:
        self._unsaved[name] = value
        self._write()

    def _write(self) -> None:
        try:
            for name, value in list(self._unsaved.items()):
                self._store.note(self._id(), name, value)
                self._unsaved.pop(name, None)
        except Locked:
            self._retry.soon(self._write)
        except StoreError as error:
            self._report(error)

    def _report(self, error: StoreError) -> None:
        """Warn of a damaged profile.

        Trouble with the whole store is already in the page's banner, or in the notebook's log.
        """
        if isinstance(error, DamagedRow):
            call_on(self._loop, lambda: self._warn(f"Your progress is not being saved. {error}"))
