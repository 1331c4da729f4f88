"""A game: its rules, history, seats and bots, as a Param model."""

import logging
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, cast

import param
from param.parameterized import batch_call_watchers

from playground.core import at_table
from playground.core.bots import Bot, Decision, as_bot, ask, name_of, read_bot, wants_the_past
from playground.core.chance import checked_seed, new_seed, stream
from playground.core.checks import whole_number
from playground.core.display import Displayed
from playground.core.errors import quoted, unknown
from playground.core.history.lines import History, Lines, Task, WhatIf, locked, played_again
from playground.core.history.record import (
    LOCAL_APP,
    Record,
    game_link,
    recorded,
    replayed,
    task_link,
)
from playground.core.history.timeline import Deal, Frame, Set, Timeline
from playground.core.measures import Measure, Study
from playground.core.overrides import check_overrides, name_is_taken, takes
from playground.core.position import M, P, Position
from playground.core.registry import GAMES, OWN, missing_game, own_bots, register
from playground.core.rules import (
    FrozenRules,
    R,
    Rules,
    check_change,
    mirror_record,
    rules_class,
    send_changes_to,
)
from playground.core.watcher import NARRATED, Watcher, watched
from playground.drawing.pictures import Picture, picture_or_text
from playground.runtime import files

# A history as a Param model: every change goes into it, to the store, and out to watchers.


class Playthrough(param.Parameterized, Generic[M, R, P]):
    """The part of a `Game` that is played, undone and branched, whoever plays it."""

    title: ClassVar[str]
    Rules: ClassVar[type[Rules]] = Rules

    if TYPE_CHECKING:

        @property
        def position(self) -> P: ...
    else:
        position = param.Parameter(constant=True, doc="The position now.")
    history = param.List(constant=True, doc="The entries up to now, in notation.")
    over = param.Boolean(constant=True, doc="Whether no move is left to make.")
    seed = param.Integer(constant=True, doc="The seed of the deal in play.")
    turn = param.Integer(constant=True, doc="The seat to move.")
    revision = param.Integer(constant=True, doc="Grows with every change, undo included.")

    def _begin(self, history: History) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._own_parameters = {name: self.param[name] for name in Playthrough.param}
        self._history = history
        self._lock = threading.RLock()  # a notebook runs clicks and cells in different threads
        self._rules = history.now.position.rules.thaw()
        send_changes_to(self._rules, self)
        self._timeline = history.timeline()
        self._store: Callable[[], None] = lambda: None
        self._publish()

    # Playing

    @property
    def rules(self) -> R:
        """This game's own rules. Assigning to one changes the game."""
        return cast(R, self._rules)

    def legal_moves(self) -> list[M]:
        return self.position.legal_moves()

    def play(self, move: M | str | Set | Deal) -> None:
        """Make a move, or any entry given in notation."""
        with self._lock:
            entry = self._history.read(move) if isinstance(move, str) else move
            if frame := self._history.after(entry):
                if frame.position.rules is not self._history.now.position.rules:
                    check_change(self._rules, vars(frame.position.rules))
                self._history.add(frame)
                self._publish()

    def set(self, **rules: Any) -> None:
        """Change rules: all or nothing, and one entry."""
        self.play(Set(self.Rules.checked(rules)))

    def deal(self, seed: int | None = None) -> None:
        self.play(Deal(new_seed() if seed is None else checked_seed(seed)))

    def snapshot(self) -> dict[str, Any]:
        """The whole position and its rules as JSON data, fit to be a `start`."""
        return self._timeline.now.snapshot()

    # The timeline

    @property
    def timeline(self) -> Timeline[P]:
        """Every entry with the position after it, and how many of them are in effect."""
        return self._timeline

    @property
    def lock(self) -> "threading.RLock":
        """Hold it to look at the game and change it in one step."""
        return self._lock

    def undo(self) -> None:
        """Go back one entry, if there is one."""
        self.seek(max(self._history.cursor - 1, 0))

    def redo(self) -> None:
        """Go forward one undone entry, if there is one."""
        self.seek(min(self._history.cursor + 1, len(self._history.frames) - 1))

    def seek(self, entries: int) -> None:
        """Go to where the game stood after this many entries."""
        with self._lock:
            cursor = self._history.place(entries, "The place to seek")
            if cursor != self._history.cursor:
                self._history.cursor = cursor
                self._publish()

    # Lines

    @property
    def lines(self) -> list[list[str]]:
        """Every line that has been tried, the oldest first, each as its entries from the start."""
        with self._lock:
            return [[node.frame.entry for node in end.path()[1:]] for end in self._history.lines.ends]

    @property
    def tree(self) -> Lines:
        """The lines with their positions, to read while holding `lock`."""
        return self._history.lines

    def follow(self, line: int) -> None:
        """Go to the end of `lines[line]`."""
        with self._lock:
            self._history.follow(line)
            self._publish()

    def delete_line(self, line: int) -> None:
        """Forget the entries that `lines[line]` alone has."""
        with self._lock:
            self._history.delete(line)
            self._publish()

    @property
    def deleted_lines(self) -> int:
        """How many lines `undo_delete_line` can bring back."""
        return len(self._history.deleted)

    def undo_delete_line(self) -> None:
        """Bring back the line that was deleted last."""
        with self._lock:
            self._history.undo_delete()
            self._publish()

    def what_if(self, at: int | None = None, /, **rules: Any) -> WhatIf:
        """Start a line with these rules, at the deal or after `at` entries, and play the same moves in it."""
        with self._lock:
            history = self._history
            at = history.place(self._timeline.last_deal() if at is None else at, "The place to branch")
            frames, outcome = played_again(history.frames[at:], Set(self.Rules.checked(rules)))
            check_change(self._rules, vars(frames[0].position.rules))
            history.add(*frames, at=at)
            self._publish()
            return outcome

    # Tasks

    @property
    def task(self) -> Task | None:
        return self._history.task

    def check_hints(self) -> None:
        """Refuse advice in a task. Anything that would tell a person what to play calls this first."""
        if self._history.task:
            raise locked("hints are")

    # After every change

    def store_with(self, store: Callable[[], None]) -> None:
        """Have `store` called at every change, before any watcher, so what is on screen is already stored."""
        self._store = store

    def _publish(self) -> None:
        """Mirror a changed history in the Parameters, store it, and only then tell watchers."""
        rules_before = self._timeline.now.position.rules
        self._timeline = timeline = self._history.timeline()
        now = timeline.now
        # Setting a Parameter is slow, and these seldom change.
        seldom = {"over": now.over, "seed": now.seed, "turn": int(now.position.turn)}
        values = {
            "position": now.position,
            "history": [frame.entry for frame in timeline.frames[1 : timeline.cursor + 1]],
            **{name: value for name, value in seldom.items() if value != getattr(self, name)},
            "revision": self.revision + 1,
        }
        new_rules = now.position.rules is not rules_before
        # Watchers run when these end.
        with batch_call_watchers(self._rules) if new_rules else nullcontext(), batch_call_watchers(self):
            if new_rules:
                mirror_record(self._rules, now.position.rules)
            for name, value in values.items():
                self._set_constant(name, value)
            self._store()

    def _set_constant(self, name: str, value: object) -> None:
        """Param's `edit_constant` takes longer than a move, and unlocks the class for every thread."""
        own = self._own_parameters[name]
        own.constant = False
        super().__setattr__(name, value)
        own.constant = True

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "rules":
            self.set(**self._values_of(value))
        elif name.startswith("_"):
            super().__setattr__(name, value)
        elif name in self.Rules.declared():
            raise ValueError(f"{name} is a rule: set game.rules.{name}.")
        elif name != "name" and name in Playthrough.param and value is not getattr(self, name):
            # Param would refuse it too, but with a TypeError that does not say what to do.
            raise ValueError(f"game.{name} follows the game. Change that with play, set, deal, undo or seek.")
        else:
            super().__setattr__(name, value)

    def _values_of(self, rules: Any) -> dict[str, Any]:
        if not (isinstance(rules, Rules | FrozenRules) and issubclass(rules_class(rules), self.Rules)):
            raise ValueError(
                f"The rules of {self.title} are a {self.Rules.__name__}(...), not {quoted(rules)}."
            )
        return {name: getattr(rules, name) for name in self.Rules.declared()}


# A game as its author defines it and people use it: its bots and seats, saving it, and showing it.

HUMAN = "human"


class Game(Playthrough[M, R, P], Displayed):
    """A game in progress. A subclass names `Rules`, `Engine`, `bots`, `measures` and `view`.

    `Game[str, NimRules, Matches]` names the types of its moves, its rules and its engine.
    """

    key: ClassVar[str]
    """Its name in records and addresses: the class's name in lower case."""
    Engine: ClassVar[type[Position]]
    bots: ClassVar[Mapping[str, Bot]] = {}
    """The first gives hints and takes the other seats. `random` and the searches for any game are added."""
    opponent: ClassVar[Any] = None
    """A bot, or its name, that does so in place of the first. The lab still starts with the first."""

    measures: ClassVar[Mapping[str, Measure]] = {}
    """For the lab, those that matter most first. Without them, each column of `result` is one."""
    Tally: ClassVar[type[Watcher] | None] = None
    """In the lab, keeps the counts that the measures need beyond the engine's `result`."""
    Measured: ClassVar[type[Position] | None] = None
    """What the lab plays in place of the engine. A `Tally` fills it in."""
    Narrator: ClassVar[type[Watcher] | None] = None
    """Tells a move's events, for the board to animate."""
    quick_bot: ClassVar[Any] = None
    """Plays for a dashboard's live estimate, if the first bot is too slow."""
    studies: ClassVar[Mapping[str, Study]] = {}
    Reviewer: ClassVar[type | None] = None
    """A subclass of `pg.Reviewer`, if the game has its own way to prove positions or judge moves."""
    AtTable: ClassVar[type[at_table.AtTable]] = at_table.AtTable

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_overrides(cls, Game, _RESERVED)
        _check_parts(cls)
        register(cls)
        if cls.Narrator:
            NARRATED[cls.Engine] = watched(cls.Engine, cls.Narrator)
        if cls.Tally and "Measured" not in vars(cls) and vars(cls).keys() & {"Engine", "Tally"}:
            cls.Measured = watched(cls.Engine, cls.Tally)

    def __init__(
        self, rules: R | None = None, seed: int | None = None, *, start: Any = None, **stray: Any
    ) -> None:
        if stray:
            self._refuse_arguments(stray)
        if isinstance(opponent := type(self).opponent, str) and opponent not in self.bots:
            raise ValueError(f"{type(self).__name__}.opponent: {unknown('bot', opponent, self.bots)}")
        own = None if rules is None else self.Rules(**self._values_of(rules))
        if start is not None:
            self._begin(History.started(self.Engine, self.Rules, start, own, seed))
        else:
            seed = new_seed() if seed is None else checked_seed(seed)
            self._begin(History.dealt(self.Engine, (own or self.Rules()).frozen(), seed))

    def _begin(self, history: History) -> None:
        super()._begin(history)
        self._seats: list[Any] = []
        self._dashboards: Any = None

    @classmethod
    def view(cls) -> Any:
        """The board that draws this game. Without one, it is shown as text with a button for each move."""
        return None

    # Asking a bot

    def decide(self, bot: str | Bot[R, M] | None = None) -> Decision[M]:
        """What a bot would play now, and why. Changes nothing, and gives the same answer every time."""
        self.check_hints()
        player, timeline = self.usual_bot() if bot is None else as_bot(bot, self.bots), self.timeline
        return self.decide_at(
            player, timeline.now, past=timeline.moves() if wants_the_past(player, self.bots) else ()
        )

    @classmethod
    def decide_at(cls, bot: str | Bot[R, M], frame: Frame, **told: Any) -> Decision[M]:
        """A bot's decision in any frame. For `told`, see `ask`."""
        rng = stream(frame.seed, "bot", frame.position.turn, frame.moves)
        if frame.bot_rng_state:
            rng.setstate(frame.bot_rng_state)
        return ask(as_bot(bot, cls.bots), frame.position, cls.bots, rng, **told)

    def review(self, seat: int | None = None) -> Any:
        """A verdict on each move of the deal in play, following one seat's prospects. Changes nothing."""
        if not self.over:
            self.check_hints()
        from playground.ai.review.review import review_now

        return review_now(self, seat)

    # Saving

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write_whole(path, self.record().to_json())

    def link(self, base: str = LOCAL_APP, *, task: str | None = None, at: int | None = None) -> str:
        """An address that opens this very game, here or after `at` entries, in the app served at `base`.

        With a `task` it shows that text, locks the rules and hints, and holds nothing that was played later.
        """
        with self._lock:
            history, seats = self._history.copy(), self._seat_names()
        if at is not None:
            history.cursor = history.place(at, "at")
        if task is not None:
            if HUMAN not in seats:
                seats[history.now.position.turn % len(seats)] = HUMAN
            return task_link(history, task, self.key, seats, base)
        link, left_out = game_link(recorded(history, self.key, seats), history.timeline(), base)
        if left_out:
            logging.getLogger(__name__).warning(left_out)
        return link

    def record(self) -> Record:
        with self._lock:
            return recorded(self._history, self.key, self._seat_names())

    @classmethod
    def from_record(cls, record: Record) -> Self:
        if cls.key not in (record.game, OWN + record.game):
            advice = "" if record.game in GAMES else f" {missing_game(record.game)}"
            raise ValueError(f"This is a saved game of {quoted(record.game)}, not of {cls.title}.{advice}")
        game = cls.from_history(replayed(cls.Engine, cls.Rules, record))
        usual = cls.usual_bot()
        # A record holds only names, so somebody's own bot gives way to one of ours.
        game.take_seats(
            [HUMAN if seat == HUMAN else read_bot(seat, cls.bots) or usual for seat in record.seats]
        )
        return game

    @classmethod
    def from_history(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._begin(history)  # noqa: SLF001 - a second constructor
        return game

    def copy(self) -> Self:
        """A game of its own, with the same lines, place and seats."""
        with self._lock:
            twin = self.from_history(self._history.copy())
            twin.take_seats(self._seats)
            return twin

    def restore(self, other: Self) -> None:
        """Become a game that was just loaded or dealt, keeping this one's watchers and dashboards."""
        with self._lock:
            self._history, self._seats = other._history, other._seats
            self._publish()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.record())

    # Who plays

    @classmethod
    def usual_bot(cls) -> Bot:
        """The bot that gives hints and takes the other seats, until another is chosen."""
        searchable = not cls.Engine.has_secrets or cls.Engine.sample is not Position.sample
        ours = "strong" if searchable else "random"
        return as_bot(cls.opponent or next(iter(own_bots(cls)), ours), cls.bots)

    @property
    def seated(self) -> list[Any]:
        """`HUMAN` or a `Bot` for each seat. By default a person has the first, and bots the rest."""
        players = self._seats or [HUMAN]
        return (players + [self.usual_bot()] * self.position.seats)[: self.position.seats]

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seated) if player == HUMAN]

    def _player(self, player: str | Bot) -> Any:
        return HUMAN if player == HUMAN else as_bot(player, self.bots)

    def _seat_names(self) -> list[str]:
        return [name_of(player) for player in self.seated]

    def take_seats(self, players: Sequence[str | Bot]) -> None:
        """Seat these players, without a new revision, so that a move on its way still counts."""
        if not (self._history.task and self._seats):
            self._seats = list(map(self._player, players))
        elif list(map(name_of, players)) != self._seat_names():
            raise locked("its seats are")

    def change_seat(self, seat: int, player: str | Bot) -> None:
        if self._history.task:
            raise locked("its seats are")
        with self._lock:
            self._seats = self.seated
            self._seats[whole_number(seat, "The seat", high=self.position.seats - 1)] = self._player(player)
            self._publish()

    # Showing

    def dashboard(self, seats: Sequence[str | Bot[R, M]] | None = None, reveal: bool = False) -> Any:
        """The live dashboard, as a Panel object.

        `seats` names who plays each seat: "human" or a bot. `reveal` shows what seats hide.
        """
        if reveal and self._history.task:
            raise locked("showing what is hidden is")
        if seats is not None:
            if isinstance(seats, str) or len(seats) != self.position.seats:
                raise ValueError(f"seats must be a list of {self.position.seats}, not {quoted(seats)}.")
            self.take_seats(seats)
        from playground.ui.dashboard import Dashboards

        self._dashboards = self._dashboards or Dashboards(self)
        return self._dashboards.open(reveal)

    def picture(self, seat: int | None = None) -> Picture:
        """The position as a seat sees it, by default seat 0 or a task's own: a picture, or else text."""
        position, people = self.position, self.human_seats
        if seat is None:
            seat = people[0] if self._history.task and people else 0
        seat = whole_number(seat, "The seat", high=position.seats - 1)
        if self._history.task and position.has_secrets and seat not in people:
            raise locked("the other seats' hands are")
        return picture_or_text(position, seat)

    def __panel__(self) -> Any:
        return self.dashboard()

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _RESERVED and name != "rules":
            raise ValueError(f"game.{name} cannot be set: {name_is_taken(name, Game)}")
        super().__setattr__(name, value)

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<{self.title}, seed {self.seed}, after {len(self.history)} entries>"

    def _refuse_arguments(self, stray: dict[str, Any]) -> None:
        name, value = next(iter(stray.items()))
        if name in self.Rules.declared():
            raise ValueError(f"{name} is a rule: pass {self.Rules.__name__}({name}={quoted(value)}).")
        raise unknown("argument or rule", name, ["rules", "seed", "start", *self.Rules.declared()])


_REPLACEABLE = (
    *("play", "set", "deal", "undo", "redo", "seek", "legal_moves", "snapshot"),
    *("decide", "dashboard", "save", "link", "view"),
)
_RESERVED = frozenset(
    name
    for kind in (Game, Playthrough)
    for name, member in vars(kind).items()
    if not name.startswith("_")
    and isinstance(member, FunctionType | property | classmethod)
    and name not in _REPLACEABLE
)
"""Methods and properties that the package relies on, which a subclass would replace only by accident."""


def _check_parts(kind: type[Game]) -> None:
    """Refuse an `opponent`, a `Tally` or a `Narrator` that is something else."""
    opponent = kind.opponent
    is_bot = takes(opponent, ("seen", "moves", "rng")) and not isinstance(opponent, type)
    if not (opponent is None or isinstance(opponent, str) or is_bot):
        raise ValueError(f"{kind.__name__}.opponent is no bot: {name_is_taken('opponent', Game)}")
    for name in ("Tally", "Narrator"):
        part = getattr(kind, name)
        if not (part is None or (isinstance(part, type) and issubclass(part, Watcher))):
            raise ValueError(f"{kind.__name__}.{name} is no Watcher: {name_is_taken(name, Game)}")


def _unpickled(kind: type[Game], record: Record) -> Game:
    return kind.from_record(record)


def game_from(record: Record) -> Game:
    """Replay a record, whichever game it holds."""
    if record.game not in GAMES:
        raise ValueError(missing_game(record.game))
    kind, namesake = GAMES[record.game], GAMES.get(OWN + record.game)
    if namesake and record.rules.keys() == namesake.Rules.declared().keys() != kind.Rules.declared().keys():
        kind = namesake  # 0.1.0 saved a user's game under the built-in one's key
    game: Game = kind.from_record(record)
    return game
