"""What a board may remember about whoever is playing."""

from contextlib import suppress
from typing import Any

from playground.store.database import StoreError
from playground.store.store import STORE


class Profile:
    """A visitor's profile, or a notebook's local one. Where nothing can be saved, it lasts for the visit."""

    def __init__(self, secret: str | None = None, *, local: bool = False) -> None:
        self._secret = secret
        self._local = local
        self._unsaved: dict[str, Any] = {}

    def _id(self) -> int:
        if self._local:
            return STORE.local_profile()
        if not self._secret:
            raise StoreError("This visitor has no profile.")
        return STORE.profile(self._secret)

    def recall(self, name: str) -> Any:
        if name not in self._unsaved:
            with suppress(StoreError):
                return STORE.recall(self._id(), name)
        return self._unsaved.get(name)

    def note(self, name: str, value: Any) -> None:
        self._unsaved[name] = value
        with suppress(
            StoreError
        ):  # the page's banner, or the notebook's log, says that nothing is being saved
            STORE.note(self._id(), name, value)
            del self._unsaved[name]
