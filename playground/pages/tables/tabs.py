"""The browser tabs that are open at a table, and how long each person has been without one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from playground.pages.tables import limits
from playground.pages.tables.seating import Seating


@dataclass(eq=False)
class OpenTab:
    person: str
    changed: Callable[[], None] = lambda: None
    connected: Callable[[], bool] = lambda: True
    dismissed: str = ""
    """Why it is no longer at the table."""


class OpenTabs:
    def __init__(self, seating: Seating, clock: Callable[[], float]) -> None:
        self._seating = seating
        self._clock = clock
        self._tabs: list[OpenTab] = []
        self._opened = clock()  # after a restart of the server, everybody's grace starts afresh
        self._left: dict[str, float] = {}

    def __iter__(self) -> Iterator[OpenTab]:
        return iter(self._tabs[:])

    def __len__(self) -> int:
        return len(self._tabs)

    def watchers(self) -> list[str]:
        people = dict.fromkeys(tab.person for tab in self._tabs)
        return [person for person in people if self._seating.seat_of(person) is None]

    def add(self, tab: OpenTab) -> None:
        """There is always room for the host, and for whoever has a seat."""
        self.drop_lost()
        own = [other for other in self._tabs if other.person == tab.person]
        if not (own or self._seating.belongs(tab.person)) and len(self.watchers()) >= limits.WATCHERS:
            raise ValueError(f"This table is full: it has {limits.WATCHERS} watchers, which is the limit.")
        self._tabs.append(tab)
        if len(own) >= limits.TABS_A_PERSON:
            why = f"You have this table open in {limits.TABS_A_PERSON} newer tabs. Use one of those."
            self.dismiss(own[0], why)

    def dismiss(self, tab: OpenTab, why: str) -> None:
        if tab not in self._tabs:
            return
        self._tabs.remove(tab)
        tab.dismissed = why
        if self._seating.belongs(tab.person):
            self._left[tab.person] = self._clock()
        elif self.is_away(tab.person):
            self._seating.names.pop(tab.person, None)
            self._left.pop(tab.person, None)
        tab.changed()

    def drop_lost(self) -> None:
        """The server keeps a session for a while after its browser has gone."""
        for tab in self:
            if not tab.connected():
                self.dismiss(tab, "The connection was lost. Reload the page.")

    def is_away(self, person: str) -> bool:
        return all(tab.person != person for tab in self._tabs)

    def is_past_grace(self, person: str) -> bool:
        left = self._left.get(person, self._opened)
        return self.is_away(person) and self._clock() - left >= limits.GRACE_SECONDS
