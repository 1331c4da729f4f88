"""A shared table's rules: who may do what, and when. A refusal is a ValueError, and changes nothing."""

import secrets
from collections.abc import Callable
from typing import Any

from playground.core import values
from playground.core.checks import whole_number
from playground.core.errors import unknown
from playground.core.game import HUMAN, Game
from playground.core.record import Record
from playground.lab.driver import Driver
from playground.pages.tables import limits
from playground.pages.tables.company import Phase, Seat
from playground.pages.tables.guests import Guest, Guests
from playground.pages.tables.kinds import KINDS
from playground.pages.tables.results import Result
from playground.pages.tables.shelf import Kept, Overtaken, Shelf
from playground.store.database import StoreError

WHEN: dict[Phase, str] = {
    "gathering": "before a game starts",
    "playing": "during a game",
    "over": "when a game is over",
}


def secret_deal(kind: type[Game], rules: Any) -> Game:
    """A small seed could be recovered from a hand of cards."""
    return kind(rules, seed=secrets.randbits(128))


class Table:
    """Each of its games is a record of its own, which `game` takes over, so that revisions only grow."""

    def __init__(self, code: str, kept: Kept, shelf: Shelf, clock: Callable[[], float]) -> None:
        self.code = code
        self.company = kept.company
        self.kind = KINDS[self.company.game]
        self.game: Game = self.kind.game.from_record(Record.from_json(kept.record))
        self.results = shelf.results(code)
        self.guests = Guests(self.company, clock)
        self.touched = kept.touched
        self.warning = ""
        self.closed = ""
        self._shelf = shelf
        self._clock = clock
        self._version = kept.version
        self._unsaved: dict[int, Result] = {}
        self._turn_began = clock()
        self._absences: object = None
        self.driver = Driver(self.game)
        self.game.store_with(self._game_changed)
        self._seat_the_players()

    # Coming and going

    def enter(self, guest: Guest, name: str | None = None) -> None:
        self.guests.add(guest)
        self.company.welcome(guest.person, name)
        self._tell()

    def leave(self, guest: Guest) -> None:
        self.guests.dismiss(guest, "You have left the table.")
        self._tell()

    def rename(self, person: str, name: str) -> None:
        self._check()
        self.company.rename(person, name)
        self._commit()

    def tick(self) -> None:
        """Notice what only time changes."""
        self.guests.drop_lost()
        if self.warning:
            self._commit()
        elif self._absences != self._absent():
            self._tell()

    def shut(self, why: str) -> None:
        self.closed = why
        self.driver.held = True
        for guest in self.guests:
            self.guests.dismiss(guest, why)

    # Seats

    def seat_played_by(self, person: str) -> int | None:
        """Whose secrets this person may see. Nothing is dealt for real until the game starts."""
        seat = self.company.seat_of(person)
        playing = seat is not None and self.company.seats[seat].player == HUMAN
        return seat if playing and self.company.phase != "gathering" else None

    def sit(self, person: str, number: int) -> None:
        self._check(when="gathering", deed="Seats are taken")
        if (seat := self._seat(number)).person:
            raise ValueError(f"{self.company.names[seat.person]} has that seat.")
        if (old := self.company.seat_of(person)) is not None:
            self.company.seats[old].person = None
        seat.person = person
        self._commit(f"{self.company.names[person]} sits down as {self.role(number)}.")

    def free(self, person: str, number: int) -> None:
        """Stand up, or as the host make somebody do so."""
        seat = self._seat(number)
        self._check(None if seat.person == person else person, "gathering", "Seats are freed")
        if seat.person:
            line = f"{self.company.names[seat.person]} leaves the seat of {self.role(number)}."
            seat.person = None
            self._commit(line)

    def choose_bot(self, person: str, number: int, bot: str) -> None:
        self._check(person, "gathering", "Bots are chosen")
        if bot not in self.game.bots:
            raise unknown("bot", bot, self.game.bots)
        self._seat(number).bot = bot
        self._commit()

    def overdue(self, number: int) -> bool:
        """Whether this seat's person has kept the others waiting for longer than their grace."""
        seat = self.company.seats[number]
        if not seat.person or seat.handed_over or self.company.phase != "playing":
            return False
        stalling = self.game.turn == number and self._clock() - self._turn_began >= limits.STALL_SECONDS
        return stalling or self._gone(seat.person)

    def may_hand_over(self, person: str) -> bool:
        """The host; or any player once the host is the one who has gone, or the game could never end."""
        host, seat = self.company.host, self.company.seat_of(self.company.host)
        hostless = self._gone(host) or (seat is not None and self.overdue(seat))
        return person == host or (hostless and self.seat_played_by(person) is not None)

    def hand_over(self, person: str, number: int) -> None:
        self._check(None if self.may_hand_over(person) else person, "playing", "Seats are handed to bots")
        seat = self._seat(number)
        if not (seat.person and self.overdue(number)):
            raise ValueError(
                f"A seat goes to a bot only when its player has been away for {limits.GRACE_SECONDS} "
                f"seconds, or has taken {limits.STALL_SECONDS} over one move."
            )
        seat.handed_over = True
        self._commit(f"The {seat.bot} bot plays for {self.company.names[seat.person]}, who is away.")

    def take_back(self, person: str) -> None:
        self._check()
        if (number := self.company.seat_of(person)) is None or not self.company.seats[number].handed_over:
            raise ValueError("No bot is playing for you.")
        self.company.seats[number].handed_over = False
        if self.game.turn == number:
            self._turn_began = self._clock()
        self._commit(f"{self.company.names[person]} is back.")

    def role(self, number: int) -> str:
        return self.kind.role(self.game.position, number)

    # Games

    def start(self, person: str) -> None:
        """The first game, or a rematch."""
        self._check(person, deed="Games are started")
        if self.company.phase == "playing":
            raise ValueError("The game has already started.")
        if len(self.results) >= limits.GAMES_A_TABLE:
            raise ValueError(f"A table holds {limits.GAMES_A_TABLE} games. Open a new one to play on.")
        self.company.say(f"Game {len(self.results) + 1} starts.")
        self._deal("playing", self.game.rules)

    def gather(self, person: str) -> None:
        """Back to choosing seats and rules. A game that is stopped for this still gets its replay."""
        self._check(person, deed="Games are stopped")
        if self.company.phase == "playing":
            self._file_result()
        for seat in self.company.seats:
            if seat.handed_over:
                seat.person, seat.handed_over = None, False
        self._deal("gathering", self.game.rules)

    def move(self, person: str, text: str, revision: int) -> None:
        """The order matters: why a move is illegal may tell of the hand of whoever is to move."""
        self._check(when="playing", deed="Moves are made")
        game, seat = self.game, self.seat_played_by(person)
        if seat is None:
            raise ValueError("You are watching, so you cannot move.")
        if revision != game.revision:
            raise ValueError("The game had moved on before that move arrived, so it was not played.")
        if seat != game.turn:
            raise ValueError("It is not your turn.")
        seconds = max(0, self._clock() - self._turn_began) if game.timeline.now.moves else 0
        game.play(self.kind.timed(game.position.legal(text), seconds))

    def locked_rules(self, person: str) -> list[str]:
        phase, every = self.company.phase, self.game.Rules.declared()
        if person != self.company.host or phase == "over":
            return list(every)
        # Dealing again in mid-game would keep the seed, under which everybody has seen some of the cards.
        return [*self.kind.fixed, *(self.game.Rules.deals_again if phase == "playing" else ())]

    def set_rules(self, person: str, rules: dict[str, Any]) -> None:
        self._check(person, deed="Rules are changed")
        game, old = self.game, vars(self.game.position.rules)
        new = {name: value for name, value in game.Rules.checked(rules).items() if value != old[name]}
        if not new:
            return
        for name in new:
            if name in self.kind.fixed:
                raise ValueError(
                    f"{self.kind.title} always has {game.Rules.rule(name).label} at {old[name]}."
                )
            if name in self.locked_rules(person):
                raise ValueError(f"{game.Rules.rule(name).label} can be changed only before a game starts.")
        if sum(frame.kind == "set" for frame in game.timeline.frames) >= limits.RULE_CHANGES_A_GAME:
            raise ValueError(f"A game at a table takes up to {limits.RULE_CHANGES_A_GAME} rule changes.")
        if (seated := sum(bool(seat.person) for seat in self.company.seats)) > new.get("players", seated):
            raise ValueError(f"{seated} people are seated. Free a seat before you take one away.")
        changes = (
            f"{game.Rules.rule(name).label} from {values.shown(old[name])} to {values.shown(value)}"
            for name, value in new.items()
        )
        self.company.say(f"{self.company.names[person]} changes {'; '.join(changes)}.")
        if self.company.phase == "playing":
            game.set(**new)
        else:
            self._deal("gathering", game.Rules(**old | new))

    def result(self, number: int) -> Result:
        if not 1 <= number <= len(self.results):
            raise ValueError(
                f"This table has no finished game {number}. A replay opens when its game is over."
            )
        return self.results[number - 1]

    def rate(self, person: str, number: int, rating: int, comment: str) -> None:
        self._check()
        result = self.result(number)
        result.rate(person, self.company.names[person], rating, comment)
        self._unsaved[number] = result
        self._commit()

    def check_host(self, person: str, deed: str) -> None:
        self._check(person, deed=deed)

    # Behind the scenes

    def _check(self, host: str | None = None, when: Phase | None = None, deed: str = "") -> None:
        """That the table is open, that this person is its host, and that it is the time for this."""
        if self.closed:
            raise ValueError(self.closed)
        if host and host != self.company.host:
            raise ValueError(f"{deed} only by the host.")
        if when and when != self.company.phase:
            raise ValueError(f"{deed} only {WHEN[when]}.")

    def _seat(self, number: int) -> Seat:
        return self.company.seats[whole_number(number, "The seat", high=len(self.company.seats) - 1)]

    def _gone(self, person: str) -> bool:
        return (self.guests.away_for(person) or 0) >= limits.GRACE_SECONDS

    def _absent(self) -> object:
        overdue = [self.overdue(number) for number in range(len(self.company.seats))]
        return len(self.guests), overdue, self._gone(self.company.host), self.driver.stalled()

    def _deal(self, phase: Phase, rules: Any) -> None:
        fresh = secret_deal(type(self.game), rules)
        self.company.phase = phase
        self.company.resize(fresh.position.seats)
        fresh.take_seats([seat.player for seat in self.company.seats])
        self.game.restore(fresh)

    def _game_changed(self) -> None:
        if self.game.timeline.now.kind != "set":
            self._turn_began = self._clock()
        if self.game.over and self.company.phase == "playing":
            self.company.phase = "over"
            self._file_result()
        self._commit()

    def _file_result(self) -> None:
        result = Result.of(self.game, self.company, len(self.results) + 1, self._clock())
        self.results.append(result)
        self._unsaved[result.number] = result
        self.company.say(f"Game {result.number}: {result.about['outcome']}")

    def _seat_the_players(self) -> None:
        self.driver.held = bool(self.closed) or self.company.phase != "playing"
        self.driver.seat([seat.player for seat in self.company.seats])

    def _commit(self, line: str = "") -> None:
        """Save, and only then show. If the store fails, play goes on and `tick` tries again."""
        if line:
            self.company.say(line)
        self._seat_the_players()
        self.touched = self._clock()
        record = self.game.record().to_json(compact=True)
        try:
            kept = Kept(self.company, record, self._version + 1, self.touched)
            self._shelf.save(self.code, kept, self._unsaved.values())
        except StoreError as error:
            self.warning = f"This table is not being saved. {error}"
        except Overtaken:
            self.shut("Another server process has changed this table. Reload the page.")
        else:
            self._version, self._unsaved, self.warning = kept.version, {}, ""
        self._tell()

    def _tell(self) -> None:
        self._absences = self._absent()
        for guest in self.guests:
            guest.changed()
