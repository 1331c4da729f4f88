"""A class while somebody has it open: who may do what. A refusal is a ValueError, and changes nothing."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from playground.app.pages.tables import limits
from playground.app.pages.tables.classes.attempts import Attempt, Mistake, Player, listed_move, mistake_in
from playground.app.pages.tables.classes.store import ClassStore, SavedClass
from playground.core.checks import checked_name, whole_number
from playground.core.ending import has_won
from playground.core.game import Game
from playground.core.pack import Rate
from playground.core.position import Move
from playground.lab.levels import rate_of
from playground.runtime import background
from playground.runtime.pool import Pool
from playground.store.database import Retry, StoreError

# In processes of the lowest priority, so that no move waits for them.
REVIEWERS, MEASURERS = Pool(1, niceness=19), Pool(1, niceness=19)


class Classroom:
    def __init__(self, code: str, saved: SavedClass, store: ClassStore) -> None:
        self.code, self.host, self.pack, self.attempts = code, saved.host, saved.pack, saved.attempts
        self.players = {player.person: player for player in saved.players}
        self.rates = {number: level.rate for number, level in enumerate(self.pack.contents) if level.rate}
        self.present: dict[str, Callable[[str], None]] = {}
        """For each player with an open tab, the way to dismiss it."""
        self.watchers: list[Callable[[], None]] = []
        self.warning = ""
        """Why the store is behind, if it is."""
        self.closed = ""
        self._store, self._retry = store, Retry()
        self._unsaved: dict[int, Player | Attempt] = {}
        self._reviewing = self._measured = False
        self._by_person: dict[str, list[Attempt]] = {}
        for attempt in self.attempts:
            self._by_person.setdefault(attempt.person, []).append(attempt)
        self._review_the_next()

    # Players

    def join(self, person: str, typed: str) -> None:
        """Give a name, or change it."""
        self._check_open()
        name = checked_name(typed)
        if any(
            each.name.casefold() == name.casefold() for key, each in self.players.items() if key != person
        ):
            raise ValueError(f"Somebody in this class is already called {name}. Add a letter or a number.")
        if person not in self.players and len(self.players) >= limits.PLAYERS_A_CLASS:
            raise ValueError(f"This class has {limits.PLAYERS_A_CLASS} players, which is the limit.")
        player = self.players.setdefault(person, Player(person, name))
        player.name = name
        self._save(player)

    def enter(self, person: str, dismiss: Callable[[str], None]) -> None:
        """A player has one tab, so that a try has one history."""
        if earlier := self.present.get(person):
            earlier("You have this class open in a newer tab. Use that one, or reload this.")
        self.present[person] = dismiss
        self._tell()

    def leave(self, person: str, dismiss: Callable[[str], None]) -> None:
        if self.present.get(person) == dismiss:
            del self.present[person]
            self._tell()

    def close(self, why: str) -> None:
        self.closed, self._unsaved = why, {}
        for dismiss in list(self.present.values()):
            dismiss(why)
        self._tell()

    # Tries

    def attempts_of(self, person: str, level: int) -> list[Attempt]:
        return [each for each in self._by_person.get(person, ()) if each.level == level]

    def open_level(self, person: str, level: int) -> "AtLevel":
        self._check_open()
        player = self.players[person]
        player.level = whole_number(level, "The level", high=len(self.pack) - 1)
        self._save(player)
        return AtLevel(self, person, level)

    def check_room_for_a_try(self, person: str, level: int) -> None:
        if len(self.attempts_of(person, level)) >= limits.TRIES_A_LEVEL:
            raise ValueError(f"You have had {limits.TRIES_A_LEVEL} tries at this level, which is the limit.")
        if len(self.attempts) >= limits.TRIES_A_CLASS:
            raise ValueError(f"This class has had {limits.TRIES_A_CLASS:,} tries, which is the limit.")

    def begin(self, person: str, level: int, first_move: str) -> Attempt:
        attempt = Attempt(secrets.token_hex(8), person, level, first_move)
        self.attempts.append(attempt)
        self._by_person.setdefault(person, []).append(attempt)
        return attempt

    def note(self, attempt: Attempt) -> None:
        self._save(attempt)
        if attempt.needs_review:
            self._review_the_next()

    # What is worked out in the background

    def _review_the_next(self) -> None:
        if self._reviewing or self.closed:
            return
        if attempt := next((each for each in self.attempts if each.needs_review), None):
            self._reviewing, level = True, self.pack.contents[attempt.level]
            background.start(
                mistake_in, level, attempt.entries, on=REVIEWERS, then=partial(self._reviewed, attempt)
            )

    def _reviewed(self, attempt: Attempt, done: Future[Mistake | None]) -> None:
        if done.cancelled():  # the server is stopping, and the next one takes it up
            return
        if error := done.exception():
            logging.getLogger(__name__).warning(
                "A try in class %s could not be reviewed: %s", self.code, error
            )
        alike = [
            each
            for each in self.attempts
            if each.needs_review and (each.level, each.entries) == (attempt.level, attempt.entries)
        ]
        for each in alike:
            each.reviewed, each.mistake = True, None if error else done.result()
        self._reviewing = False
        self._save(*alike)
        self._review_the_next()

    def measure_the_bots(self) -> None:
        """Have a bot play the levels that have no win rate yet."""
        if not self._measured:
            self._measured = True
            for number, level in enumerate(self.pack.contents):
                if number not in self.rates:
                    background.start(rate_of, level, on=MEASURERS, then=partial(self._rated, number))

    def _rated(self, number: int, done: Future[Rate | None]) -> None:
        if not (done.cancelled() or done.exception()) and (rate := done.result()):
            self.rates[number] = rate
            self._tell()

    # Every change ends in `_save`.

    def _save(self, *rows: Player | Attempt) -> None:
        """If the store fails, play goes on under a warning, and the rows wait."""
        if self.closed:
            return
        self._unsaved |= {id(row): row for row in rows}
        try:
            self._store.save(self.code, self._unsaved.values())
        except StoreError as error:
            self.warning = f"The results are not being saved. {error}"
            self._retry.soon(self._save)
        else:
            self._unsaved, self.warning = {}, ""
        self._tell()

    def _tell(self) -> None:
        for changed in self.watchers:
            changed()

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError(self.closed)


class AtLevel:
    """One player at one level: the game on their screen, and the try that it is."""

    def __init__(self, room: Classroom, person: str, number: int) -> None:
        self._room, self._person, self.number = room, person, number
        self._level = room.pack.contents[number]
        latest = room.attempts_of(person, number)[-1:]
        self.attempt = latest[0] if latest and latest[0].outcome != "given up" else None
        try:
            self.game: Game = self._level.task(self.attempt.entries if self.attempt else ())
        except ValueError:  # the game's code has changed since
            self._give_up()
            self.game = self._level.task()
        self._chosen: str | None = None
        self.game.store_with(self._changed)

    def move(self, move: Move) -> None:
        game = self.game
        if game.position.seats > 1 and game.turn not in game.human_seats:
            raise ValueError("It is a bot's turn.")
        if self.attempt is None:
            self._room.check_room_for_a_try(self._person, self.number)
        elif self.attempt.moves >= limits.MOVES_A_TRY:
            raise ValueError(f"A try takes up to {limits.MOVES_A_TRY:,} moves. Start again.")
        meant = listed_move(game.position, move)
        self._chosen = str(meant)
        try:
            game.play(meant)
        finally:
            self._chosen = None

    def start_again(self) -> None:
        self._give_up()
        self.game.restore(self._level.task())

    def stop(self) -> None:
        """From now on nothing in this game counts, not even a bot's move that was on its way."""
        self.game.store_with(lambda: None)

    def _give_up(self) -> None:
        if self.attempt and self.attempt.outcome == "playing":
            self.attempt.outcome = "given up"
            self._room.note(self.attempt)
        self.attempt = None

    def _changed(self) -> None:
        game = self.game
        if self._chosen is not None:
            self.attempt = self.attempt or self._room.begin(self._person, self.number, self._chosen)
            self.attempt.moves += 1
        if self.attempt:
            self.attempt.entries = game.history[self._level.record.cursor :]
            if game.over:
                self.attempt.outcome = "won" if has_won(game.position, game.human_seats) else "lost"
            self._room.note(self.attempt)
