"""A shared table: a game, its seats, and what each person may do."""

from collections.abc import Callable, Mapping
from typing import Any

from playground.app.pages.tables import limits
from playground.app.pages.tables.results import Result
from playground.app.pages.tables.seating import OpenTab, OpenTabs, Phase, Seat, Seating
from playground.app.pages.tables.table_store import SavedTable, TableStore, VersionConflict
from playground.core import values
from playground.core.bots import Bot, NamedBot, name_of
from playground.core.checks import whole_number
from playground.core.errors import quoted, unknown
from playground.core.game import HUMAN, Game
from playground.core.history.timeline import Set, frame_after, looks_like_entry
from playground.core.registry import own_bots
from playground.store.database import StoreError
from playground.ui.driver import Driver

# Which rules a table's host may change, and when.


def locked(game: Game, seating: Seating, person: str) -> list[str]:
    fixed, rules = game.AtTable.fixed, game.Rules
    if person != seating.host or seating.phase == "over":
        return list(rules.declared())
    if seating.phase == "playing":
        # Dealing again in mid-game would keep the seed, under which everybody has seen some of the cards.
        return [*fixed, *filter(game.timeline.now.deals_again, rules.declared())]
    return list(fixed)


def check(game: Game, seating: Seating, changes: dict[str, Any]) -> None:
    kind = game.AtTable(type(game))
    for name in changes:
        label = game.Rules.rule(name).label
        if name in kind.fixed:
            raise ValueError(f"{kind.title} always has {label} at {kind.fixed[name]}.")
        if name in locked(game, seating, seating.host):
            raise ValueError(f"{label} can be changed only before a game starts.")
    if sum(frame.kind == "set" for frame in game.timeline.frames) >= limits.RULE_CHANGES_A_GAME:
        raise ValueError(f"A game at a table takes up to {limits.RULE_CHANGES_A_GAME} rule changes.")
    if seating.phase == "playing":
        after = frame_after(game.timeline.now, Set(changes))
        if after and after.position.seats != len(seating.seats):
            raise ValueError("The number of seats can be changed only before a game starts.")


def bots_of(game: Game) -> dict[str, Bot]:
    """The bots that may take a seat, its usual one first. Other searches could keep a whole table waiting."""
    own = {name: NamedBot(name) for name in [*own_bots(type(game)), "random"]}
    return {name_of(usual := game.usual_bot()): usual} | own


def described(game: Game, changes: dict[str, Any]) -> str:
    old = vars(game.position.rules)
    return "; ".join(
        f"{game.Rules.rule(name).label} from {values.shown(old[name])} to {values.shown(value)}"
        for name, value in changes.items()
    )


# A shared table's rules: who may do what, and when. A refusal is a ValueError, and changes nothing.

WHEN: dict[Phase, str] = {
    "gathering": "before a game starts",
    "playing": "during a game",
    "over": "when a game is over",
}


class Table:
    """Each of its games is a record of its own, which `game` takes over, so that revisions only grow."""

    def __init__(
        self, code: str, saved: SavedTable, game: Game, store: TableStore, clock: Callable[[], float]
    ) -> None:
        self.code = code
        self.seating = seating = saved.seating
        self.kind = game.AtTable(type(game))
        self.bots = bots_of(game)
        self.game = game
        self.driver = Driver(game)
        self.results = store.results(code)
        self.tabs = OpenTabs(seating, clock)
        self.touched = saved.touched
        self.warning = ""
        """Why the store is behind, if it is."""
        self.closed = ""
        """Why nothing more can be done here, if so."""
        self._store = store
        self._clock = clock
        self._version = saved.version
        self._unsaved: dict[int, Result] = {}
        self._turn_began = clock()
        self._timed_state_shown: object = None
        if len(seating.seats) != game.position.seats or (seating.phase == "over" and not self.results):
            raise ValueError("Its seats or results do not fit its game.")
        seating.names = {person: name for person, name in seating.names.items() if seating.belongs(person)}
        game.store_with(self._game_changed)
        self._seat_the_players()

    # Coming and going

    def enter(self, tab: OpenTab, name: str | None = None) -> None:
        self.tabs.add(tab)
        self.seating.name_newcomer(tab.person, name)
        self._show()

    def leave(self, tab: OpenTab) -> None:
        self.tabs.dismiss(tab, "You have left the table.")
        self._show()

    def rename(self, person: str, name: str) -> None:
        self._check_open()
        self.seating.rename(person, name)
        self._save_and_show()

    def tick(self) -> None:
        """Notice what only time changes."""
        self.tabs.drop_lost()
        if self._timed_state_shown != self._timed_state():
            self._show()

    def save_again(self) -> bool:
        """Try a failed save again, and return whether the store can be written now."""
        self._save()
        if not self.warning:
            self._show()
        return not self.warning

    def close(self, why: str) -> None:
        self.closed = why
        self.driver.held = True
        for tab in self.tabs:
            self.tabs.dismiss(tab, why)

    # Seats

    def seat_played_by(self, person: str) -> int | None:
        """Whose secrets this person may see. Nothing is dealt for real until the game starts."""
        seat = self.seating.seat_of(person)
        playing = seat is not None and self.seating.seats[seat].player == HUMAN
        return seat if playing and self.seating.phase != "gathering" else None

    def sit(self, person: str, number: int) -> None:
        self._check_phase("gathering", "Seats are taken")
        seat = self._seat(number)
        if seat.person == person:
            return
        if seat.person:
            raise ValueError(f"{self.seating.names[seat.person]} has that seat.")
        if (old := self.seating.seat_of(person)) is not None:
            self.seating.seats[old].person = None
        seat.person = person
        self._save_and_show(f"{self.seating.names[person]} sits down as {self.role(number)}.")

    def free(self, person: str, number: int) -> None:
        """Stand up, or as the host make somebody do so."""
        seat = self._seat(number)
        if seat.person not in (person, None):
            self.check_host(person, "Seats are freed")
        self._check_phase("gathering", "Seats are freed")
        if seat.person:
            line = f"{self.seating.names[seat.person]} leaves the seat of {self.role(number)}."
            seat.person = None
            self._save_and_show(line)

    def choose_bot(self, person: str, number: int, bot: str) -> None:
        self.check_host(person, "Bots are chosen")
        self._check_phase("gathering", "Bots are chosen")
        if bot not in self.bots:
            raise unknown("bot", bot, self.bots)
        self._seat(number).bot = bot
        self._save_and_show()

    def overdue(self, number: int) -> bool:
        """Whether this seat's person has kept the others waiting for longer than their grace."""
        seat = self.seating.seats[number]
        if not seat.person or seat.handed_over or self.seating.phase != "playing":
            return False
        stalling = self.game.turn == number and self._clock() - self._turn_began >= limits.STALL_SECONDS
        return stalling or self.tabs.is_past_grace(seat.person)

    def may_hand_over(self, person: str) -> bool:
        """The host; or any player once the host is the one who has gone, or the game could never end."""
        host, seat = self.seating.host, self.seating.seat_of(self.seating.host)
        hostless = self.tabs.is_past_grace(host) or (seat is not None and self.overdue(seat))
        return person == host or (hostless and self.seat_played_by(person) is not None)

    def hand_over(self, person: str, number: int) -> None:
        if not self.may_hand_over(person):
            self.check_host(person, "Seats are handed to bots")
        self._check_phase("playing", "Seats are handed to bots")
        seat = self._seat(number)
        if seat.handed_over:
            return
        if not (seat.person and self.overdue(number)):
            raise ValueError(
                f"A seat goes to a bot only when its player has been away for {limits.GRACE_SECONDS} "
                f"seconds, or has taken {limits.STALL_SECONDS} over one move."
            )
        seat.handed_over = True
        self._save_and_show(f"The {seat.bot} bot plays for {self.seating.names[seat.person]}, who is away.")

    def take_back(self, person: str) -> None:
        self._check_open()
        if (number := self.seating.seat_of(person)) is None or not self.seating.seats[number].handed_over:
            raise ValueError("No bot is playing for you.")
        self.seating.seats[number].handed_over = False
        if self.game.turn == number:
            self._turn_began = self._clock()
        self._save_and_show(f"{self.seating.names[person]} is back.")

    def role(self, number: int) -> str:
        return self.kind.role(self.game.position, number)

    # Games

    def start(self, person: str) -> None:
        """The first game, or a rematch."""
        self.check_host(person, "Games are started")
        if self.seating.phase == "playing":
            return  # asked twice
        if len(self.results) >= limits.GAMES_A_TABLE:
            raise ValueError(f"A table holds {limits.GAMES_A_TABLE} games. Open a new one to play on.")
        self.seating.say(f"Game {len(self.results) + 1} starts.")
        self._deal("playing", {})

    def gather(self, person: str) -> None:
        """Go back to choosing seats and rules. A game that is stopped for this still gets its replay."""
        self.check_host(person, "Games are stopped")
        if self.seating.phase == "playing":
            self._add_result()
        for number, seat in enumerate(self.seating.seats):
            if seat.person and seat.handed_over:
                name, seat.handed_over = self.seating.names[seat.person], False
                if self.tabs.is_away(seat.person):
                    seat.person = None
                    self.seating.say(f"{name} is still away, so the seat of {self.role(number)} is free.")
                else:
                    self.seating.say(f"{name} has the seat of {self.role(number)} again.")
        self._deal("gathering", {})

    def move(self, person: str, text: str, revision: int) -> None:
        """The order matters: why a move is illegal may tell of the hand of whoever is to move."""
        self._check_phase("playing", "Moves are made")
        game, seat = self.game, self.seat_played_by(person)
        if seat is None:
            raise ValueError("You are watching, so you cannot move.")
        if revision != game.revision:
            raise ValueError("The game had moved on before that move arrived, so it was not played.")
        if seat != game.turn:
            raise ValueError("It is not your turn.")
        seconds = max(0, self._clock() - self._turn_began) if game.timeline.now.moves else 0
        move = game.position.legal(text)
        if looks_like_entry(str(move)) and move not in game.legal_moves():  # some engines take any text
            raise ValueError(f"{quoted(text)} is no move here.")
        game.play(self.kind.timed(move, seconds))

    def set_rules(self, person: str, rules: dict[str, Any]) -> None:
        self.check_host(person, "Rules are changed")
        game, old = self.game, vars(self.game.position.rules)
        changes = {name: value for name, value in game.Rules.checked(rules).items() if value != old[name]}
        if not changes:
            return
        check(game, self.seating, changes)
        log = self.seating.log
        self.seating.say(f"{self.seating.names[person]} changes {described(game, changes)}.")
        try:
            if self.seating.phase == "playing":
                game.set(**changes)
            else:
                self._deal("gathering", changes)
        except ValueError:  # the rules do not go together
            self.seating.log = log
            raise

    def result(self, number: int) -> Result:
        if not 1 <= number <= len(self.results):
            raise ValueError(
                f"This table has no finished game {number}. A replay opens when its game is over."
            )
        return self.results[number - 1]

    def rate(self, person: str, number: int, rating: int, comment: str) -> None:
        self._check_open()
        result = self.result(number)
        result.rate(person, self.seating.names[person], rating, comment)
        self._unsaved[number] = result
        self._save_and_show()

    # Checks

    def check_host(self, person: str, action: str) -> None:
        self._check_open()
        if person != self.seating.host:
            raise ValueError(f"{action} only by the host.")

    def _check_phase(self, phase: Phase, action: str) -> None:
        self._check_open()
        if phase != self.seating.phase:
            raise ValueError(f"{action} only {WHEN[phase]}.")

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError(self.closed)

    def _seat(self, number: int) -> Seat:
        return self.seating.seats[whole_number(number, "The seat", high=len(self.seating.seats) - 1)]

    # Every change ends in `_save_and_show`. The game's changes get there through `store_with`.

    def _deal(self, phase: Phase, changes: Mapping[str, Any]) -> None:
        fresh = self.kind.deal({**vars(self.game.position.rules), **changes})
        if fresh.position.seats < (seated := len(self.seating.seated())):
            raise ValueError(f"{seated} people are seated. Free a seat before you take one away.")
        self.seating.phase = phase
        self.seating.resize(fresh.position.seats)
        fresh.take_seats(self._players())
        self.game.restore(fresh)

    def _game_changed(self) -> None:
        if self.game.timeline.now.kind != "set":
            self._turn_began = self._clock()
        if self.game.over and self.seating.phase == "playing":
            self.seating.phase = "over"
            self._add_result()
        self._save_and_show()

    def _add_result(self) -> None:
        result = Result.of(self.game, self.seating, len(self.results) + 1, self._clock())
        self.results.append(result)
        self._unsaved[result.number] = result
        self.seating.say(f"Game {result.number}: {result.about['outcome']}")

    def _seat_the_players(self) -> None:
        self.driver.held = bool(self.closed) or self.seating.phase != "playing"
        self.driver.seat(self._players())

    def _players(self) -> list[Any]:
        """A bot that the game's file no longer has gives way to its usual one."""
        known, usual = {HUMAN: HUMAN, **self.bots}, next(iter(self.bots.values()))
        return [known.get(name, usual) for name in self.seating.players()]

    def _save_and_show(self, line: str = "") -> None:
        if line:
            self.seating.say(line)
        self._seat_the_players()
        self.touched = self._clock()
        self._save()
        self._show()

    def _save(self) -> None:
        """Store the table. If the store fails, play goes on under a warning."""
        record = self.game.record().to_json(compact=True)
        saved = SavedTable(self.seating, record, self._version + 1, self.touched)
        try:
            self._store.save(self.code, saved, self._unsaved.values())
        except StoreError as error:
            self.warning = f"This table is not being saved. {error}"
        except VersionConflict:
            self.warning = ""
            self.close("Another server process has changed this table. Reload the page.")
        else:
            self._version, self._unsaved, self.warning = saved.version, {}, ""

    def _show(self) -> None:
        self._timed_state_shown = self._timed_state()
        for tab in self.tabs:
            tab.changed()

    def _timed_state(self) -> object:
        """All that can change on screen without anybody doing anything."""
        overdue = [self.overdue(number) for number in range(len(self.seating.seats))]
        return len(self.tabs), overdue, self.tabs.is_past_grace(self.seating.host), self.driver.stalled()
