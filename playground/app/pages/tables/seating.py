"""Who is at a table and where they sit: with the game's record, all that is kept of a table."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Literal, Self

import msgspec

from playground.app.pages.tables import limits
from playground.core.checks import checked_name
from playground.core.game import HUMAN

Phase = Literal["gathering", "playing", "over"]


@dataclass
class Seat:
    bot: str
    """Plays unless a person does."""
    person: str | None = None
    handed_over: bool = False
    """Whether the bot is playing for a person, who may take the seat back."""

    @property
    def player(self) -> str:
        return HUMAN if self.person and not self.handed_over else self.bot


@dataclass
class Seating:
    """A person is the hash of their browser's secret, and is never sent to a browser."""

    game: str
    host: str
    seats: list[Seat]
    phase: Phase = "gathering"
    names: dict[str, str] = field(default_factory=dict)
    log: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        seating = msgspec.convert(json.loads(text), cls)
        if not seating.names.keys() >= {seating.host, *seating.seated()}:
            raise ValueError("One of its people is unknown.")
        return seating

    def seated(self) -> list[str]:
        return [seat.person for seat in self.seats if seat.person]

    def players(self) -> list[str]:
        return [seat.player for seat in self.seats]

    def seat_of(self, person: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.person == person), None)

    def belongs(self, person: str) -> bool:
        return person == self.host or self.seat_of(person) is not None

    def label(self, seat: Seat) -> str:
        if not seat.person:
            return f"{seat.bot} bot"
        return f"bot for {self.names[seat.person]}" if seat.handed_over else self.names[seat.person]

    def labels(self) -> list[str]:
        return list(map(self.label, self.seats))

    def say(self, line: str) -> None:
        self.log = [*self.log, line][-limits.LOG_LINES :]

    def name_newcomer(self, person: str, name: str | None) -> None:
        """The name that they last used, or one that nobody here has."""
        if person in self.names:
            return
        numbers = count(1)
        while not name or self._taken(name, person):
            name = f"Guest {next(numbers)}"
        self.names[person] = name

    def rename(self, person: str, typed: str) -> None:
        name = checked_name(typed)
        if self._taken(name, person):
            raise ValueError(f"Somebody here is already called {name}. Choose another name.")
        if self.belongs(person) and name != self.names[person]:
            self.say(f"{self.names[person]} is now called {name}.")
        self.names[person] = name

    def _taken(self, name: str, person: str) -> bool:
        return any(
            name.casefold() == used.casefold() for other, used in self.names.items() if other != person
        )

    def resize(self, size: int) -> None:
        """Change the number of seats. Those whose seats go take the free ones that are left."""
        displaced = [seat.person for seat in self.seats[size:] if seat.person]
        self.seats = self.seats[:size] + [Seat(self.seats[-1].bot) for _ in range(size - len(self.seats))]
        for seat in self.seats:
            if displaced and not seat.person:
                seat.person = displaced.pop(0)


# The browser tabs that are open at a table, and how long each person has been without one.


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
        """Let a tab in. There is always room for the host, and for whoever has a seat."""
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
