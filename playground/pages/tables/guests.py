"""The browser tabs that are open at a table, and how long each person has been without one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from playground.pages.tables import limits
from playground.pages.tables.company import Company


@dataclass(eq=False)
class Guest:
    """One browser tab."""

    person: str
    changed: Callable[[], None] = lambda: None
    connected: Callable[[], bool] = lambda: True
    dismissed: str = ""
    """Why it is no longer at the table."""


class Guests:
    def __init__(self, company: Company, clock: Callable[[], float]) -> None:
        self._company = company
        self._clock = clock
        self._guests: list[Guest] = []
        self._opened = clock()  # after a restart of the server, everybody's grace starts afresh
        self._left: dict[str, float] = {}

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests[:])

    def __len__(self) -> int:
        return len(self._guests)

    def watchers(self) -> list[str]:
        people = dict.fromkeys(guest.person for guest in self._guests)
        return [person for person in people if self._company.seat_of(person) is None]

    def add(self, guest: Guest) -> None:
        """There is always room for the host, and for whoever has a seat."""
        self.drop_lost()
        tabs = [other for other in self._guests if other.person == guest.person]
        if not (tabs or self._company.belongs(guest.person)) and len(self.watchers()) >= limits.WATCHERS:
            raise ValueError(f"This table is full: it has {limits.WATCHERS} watchers, which is the limit.")
        self._guests.append(guest)
        if len(tabs) >= limits.TABS_A_PERSON:
            self.dismiss(
                tabs[0], f"You have this table open in {limits.TABS_A_PERSON} newer tabs. Use one of those."
            )

    def dismiss(self, guest: Guest, why: str) -> None:
        if guest not in self._guests:
            return
        self._guests.remove(guest)
        guest.dismissed = why
        if self._company.belongs(guest.person):
            self._left[guest.person] = self._clock()
        elif self.away_for(guest.person) is not None:
            self._company.names.pop(guest.person, None)
            self._left.pop(guest.person, None)
        guest.changed()

    def drop_lost(self) -> None:
        """The server keeps a session for a while after its browser has gone."""
        for guest in self:
            if not guest.connected():
                self.dismiss(guest, "The connection was lost. Reload the page.")

    def away_for(self, person: str) -> float | None:
        """Seconds; None if they are here."""
        if any(guest.person == person for guest in self._guests):
            return None
        return self._clock() - self._left.get(person, self._opened)
