"""The game as a Param model: every change goes into the record, to the store, and out to watchers."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, cast

import param
from param.parameterized import batch_call_watchers

from playground.core import files
from playground.core.bots import (
    GAME_BOTS,
    Bot,
    Decision,
    NamedBot,
    as_bot,
    ask,
    name_of,
    random_bot,
    read_bot,
    with_defaults,
)
from playground.core.chance import checked_seed, new_seed, stream
from playground.core.checks import whole_number
from playground.core.entries import Deal, Set
from playground.core.errors import quoted, unknown
from playground.core.history import History
from playground.core.lines import Lines
from playground.core.measures import Measure, Study
from playground.core.pictures import Picture, svg_of, text_of, text_picture
from playground.core.position import M, P, Position
from playground.core.record import LOAD_SECONDS, LOCAL_APP, Record
from playground.core.recording import recorded, replayed
from playground.core.rules import FrozenRules, R, Rules
from playground.core.sharing import PRESENT_LINE_ALONE, game_link, task_link
from playground.core.task import Task, locked
from playground.core.timeline import Frame, Timeline
from playground.core.values import tidy
from playground.core.watcher import NARRATED, Watcher, watched
from playground.core.what_if import WhatIf, played_again
from playground.core.words import listed

HUMAN = "human"

GAMES: dict[str, type["Game"]] = {}
"""Every game that has been defined, by the name that its records carry."""

COMMON_BOTS: dict[str, Bot] = {"random": random_bot}
"""What every game has after its own."""

OWN = "own-"
"""Goes before the key of a user's game that is named like a built-in one."""

_REPLACING = ContextVar("replacing", default=True)
"""Whether a new class may take over a key, as it must when a notebook's cell is run again."""


class Dashboards(Protocol):
    """Opens one game's dashboards, and owns what they share."""

    def open(self, reveal: bool) -> Any: ...


class Game(param.Parameterized, Generic[M, R, P]):
    """A game in progress. A subclass names `Rules`, `Engine`, `bots`, `measures` and `view`.

    `Game[str, NimRules, Matches]` names the types of its moves, its rules and its engine.
    """

    key: ClassVar[str]
    """Its name in records and addresses: the class's name in lower case."""
    title: ClassVar[str]
    Rules: ClassVar[type[Rules]] = Rules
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

    dashboards_of: ClassVar[Callable[["Game"], Dashboards]]
    """The one way up from here to the screen. The top of the package fills it in."""
    review_of: ClassVar[Callable[["Game", int | None], Any]]
    """Likewise, the way up to the review."""

    if TYPE_CHECKING:

        @property
        def position(self) -> P: ...
    else:
        position = param.Parameter(doc="The position now.")
    history = param.List(doc="The entries up to now, in notation.")
    over = param.Boolean(doc="Whether no move is left to make.")
    seed = param.Integer(doc="The seed of the deal in play.")
    turn = param.Integer(doc="The seat to move.")
    revision = param.Integer(doc="Grows with every change, undo included.")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.key = vars(cls).get("key") or _key_of(cls)
        cls.title = vars(cls).get("title", cls.__name__)
        if not _REPLACING.get():
            _check_key(cls)
        GAMES[cls.key] = cls
        _add_common_bots(cls)
        if cls.Narrator:
            NARRATED[cls.Engine] = watched(cls.Engine, cls.Narrator)
        if cls.Tally and "Measured" not in vars(cls) and vars(cls).keys() & {"Engine", "Tally"}:
            cls.Measured = watched(cls.Engine, cls.Tally)

    def __init__(
        self, rules: R | None = None, seed: int | None = None, *, start: Any = None, **stray: Any
    ) -> None:
        if stray:
            self._refuse_arguments(stray)
        own = None if rules is None else self.Rules(**self._values_of(rules))
        if start is not None:
            self._begin(History.started(self.Engine, self.Rules, start, own, seed))
        else:
            seed = new_seed() if seed is None else checked_seed(seed)
            self._begin(History.dealt(self.Engine, (own or self.Rules()).frozen(), seed))

    def _begin(self, history: History) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._history = history
        self._seats: list[Any] = []
        self._replaced: tuple[History, list[Any]] | None = None
        self._uploaded: History | None = None
        self.restored_by = "upload"
        self._lock = threading.RLock()  # a notebook runs clicks and cells in different threads
        self._rules = history.now.position.rules.thaw()
        self._rules.send_changes_to(lambda changes: self.set(**changes))
        self._store: Callable[[], None] = lambda: None
        self._dashboards: Dashboards | None = None
        self._publish()

    @classmethod
    def view(cls) -> Any:
        """The board that draws this game. Without one, it is shown as text with a button for each move."""
        return None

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
                self._rules.check_change(vars(frame.position.rules))
                self._history.add(frame)
                self._publish()

    def set(self, **rules: Any) -> None:
        """Change rules: all or nothing, and one entry."""
        self.play(Set(self.Rules.checked(rules)))

    def deal(self, seed: int | None = None) -> None:
        self.play(Deal(new_seed() if seed is None else checked_seed(seed)))

    def decide(self, bot: str | Bot[R, M] | None = None) -> Decision[M]:
        """What a bot would play now, and why. Changes nothing, and gives the same answer every time."""
        self.check_hints()
        return self.decide_at(self.usual_bot() if bot is None else bot, self._timeline.now)

    @classmethod
    def decide_at(cls, bot: str | Bot[R, M], frame: Frame) -> Decision[M]:
        rng = stream(frame.seed, "bot", frame.position.turn, frame.moves)
        if frame.bot_rng_state:
            rng.setstate(frame.bot_rng_state)
        return ask(as_bot(bot, cls.bots), frame.position, cls.bots, rng)

    def review(self, seat: int | None = None) -> Any:
        """A verdict on each move of the deal in play, following one seat's prospects. Changes nothing."""
        if not self.over:
            self.check_hints()
        return Game.review_of(self, seat)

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
            return [[node.frame.entry for node in end.path()[1:]] for end in self.tree.ends]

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

    def what_if(self, at: int | None = None, /, **rules: Any) -> WhatIf:
        """Start a line with these rules, at the deal or after `at` entries, and play the same moves in it."""
        with self._lock:
            history = self._history
            at = history.place(self._timeline.last_deal() if at is None else at, "The place to branch")
            frames, outcome = played_again(history.frames[at:], Set(self.Rules.checked(rules)))
            self._rules.check_change(vars(frames[0].position.rules))
            history.add(*frames, at=at)
            self._publish()
            return outcome

    def copy(self) -> Self:
        """A game of its own, with the same lines, place and seats."""
        with self._lock:
            twin = self.from_history(self._history.copy())
            twin.take_seats(self._seats)
            return twin

    # Tasks

    @property
    def task(self) -> Task | None:
        return self._history.task

    def check_hints(self) -> None:
        """Before anything that would tell a person what to play."""
        if self.task:
            raise locked("hints are")

    # Saving

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write_whole(path, self.record().to_json())

    def link(self, base: str = LOCAL_APP, *, task: str | None = None, at: int | None = None) -> str:
        """An address that opens this very game, here or after `at` entries, in the app served at `base`.

        With a `task` it shows that text, locks the rules and hints, and holds nothing that was played later.
        """
        with self._lock:
            history, seats = self._history.copy(), [name_of(player) for player in self.seated]
        if at is not None:
            history.cursor = history.place(at, "at")
        if task is not None:
            if HUMAN not in seats:
                seats[history.now.position.turn % len(seats)] = HUMAN
            return task_link(history, task, self.key, seats, base)
        link, whole = game_link(recorded(history, self.key, seats), base)
        if not whole:
            logging.getLogger(__name__).warning(PRESENT_LINE_ALONE)
        return link

    def record(self) -> Record:
        with self._lock:
            return recorded(self._history, self.key, [name_of(player) for player in self.seated])

    def store_with(self, store: Callable[[], None]) -> None:
        """`store` is called at every change, before any watcher: what is on screen is already stored."""
        self._store = store

    @classmethod
    def from_record(cls, record: Record) -> Self:
        if cls.key not in (record.game, OWN + record.game):
            advice = "" if record.game in GAMES else f" {missing_game(record.game)}"
            raise ValueError(f"This is a saved game of {quoted(record.game)}, not of {cls.title}.{advice}")
        game = cls.from_history(replayed(cls.Engine, cls.Rules, record))
        # A record holds only names, so somebody's own bot gives way to one of ours.
        game.take_seats(
            [HUMAN if seat == HUMAN else read_bot(seat, cls.bots) or cls.usual_bot() for seat in record.seats]
        )
        return game

    @classmethod
    def from_history(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._begin(history)  # noqa: SLF001 - a second constructor
        return game

    def restore(self, other: Self, *, undoable: bool = False, by: str = "upload") -> None:
        """Become a game that was just loaded or dealt, keeping this one's watchers and dashboards."""
        with self._lock:
            self._replaced = (self._history, self._seats) if undoable else None
            self._uploaded, self.restored_by = other._history, by
            self._history, self._seats = other._history, other._seats
            self._publish()

    @property
    def upload(self) -> Literal["done", "undone"] | None:
        """How the last undoable `restore` stands."""
        if not self._replaced:
            return None
        return "done" if self._history is self._uploaded else "undone"

    def swap_back(self) -> None:
        """Become the game that an undoable `restore` replaced. Doing so again swaps the two once more."""
        with self._lock:
            if not self._replaced:
                raise ValueError("No upload or edit has replaced this game, so there is none to undo.")
            (self._history, self._seats), self._replaced = self._replaced, (self._history, self._seats)
            self._publish()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_record, (self.record(),)

    # Who plays

    @classmethod
    def usual_bot(cls) -> Any:
        """Gives hints and takes the other seats, until another is chosen."""
        return cls.opponent or next(iter(cls.bots))

    @property
    def seated(self) -> list[Any]:
        """Who plays each seat. Unless told otherwise, a person has the first and bots the rest."""
        players = self._seats or [HUMAN]
        return (players + [self.usual_bot()] * self.position.seats)[: self.position.seats]

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seated) if player == HUMAN]

    def take_seats(self, players: Sequence[str | Bot]) -> None:
        """Without a new revision, so that a move on its way still counts."""
        self._seats = list(players)

    def change_seat(self, seat: int, player: str | Bot) -> None:
        if self.task:
            raise locked("its seats are")
        with self._lock:
            self._seats = self.seated
            self._seats[whole_number(seat, "The seat", high=self.position.seats - 1)] = player
            self._publish()

    # Showing

    def dashboard(self, seats: Sequence[str | Bot[R, M]] | None = None, reveal: bool = False) -> Any:
        """The live dashboard, as a Panel object.

        `seats` names who plays each seat: "human" or a bot. `reveal` shows what seats hide.
        """
        if seats is not None:
            if isinstance(seats, str) or len(seats) != self.position.seats:
                raise ValueError(f"seats must be a list of {self.position.seats}, not {quoted(seats)}.")
            self.take_seats([seat if seat == HUMAN else as_bot(seat, self.bots) for seat in seats])
        self._dashboards = self._dashboards or Game.dashboards_of(self)
        return self._dashboards.open(reveal)

    def picture(self, seat: int = 0) -> Picture:
        """The position as this seat sees it: the engine's picture, or else its text."""
        position = self.position
        seat = whole_number(seat, "The seat", high=position.seats - 1)
        svg = svg_of(position, seat)
        return Picture(svg) if svg else text_picture(text_of(position, seat))

    def __panel__(self) -> Any:
        return self.dashboard()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return self.dashboard()._repr_mimebundle_(include, exclude)

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<{self.title}, seed {self.seed}, after {len(self.history)} entries>"

    def _publish(self) -> None:
        """After every change: mirror the history in the Parameters, store it, and only then tell watchers."""
        self._timeline = timeline = self._history.timeline()
        now = timeline.now
        values = {
            "position": now.position,
            "history": [frame.entry for frame in timeline.frames[1 : timeline.cursor + 1]],
            "over": bool(now.position.over),
            "seed": now.seed,
            "turn": int(now.position.turn),
            "revision": self.revision + 1,
        }
        with batch_call_watchers(self._rules), batch_call_watchers(self):  # watchers run when this ends
            self._rules.mirror_record(now.position.rules)
            for name, value in values.items():
                super().__setattr__(name, value)
            self._store()

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "rules":
            self.set(**self._values_of(value))
        elif name.startswith("_"):
            super().__setattr__(name, value)
        elif name in self.Rules.declared():
            raise ValueError(f"{name} is a rule: set game.rules.{name}.")
        elif name != "name" and name in Game.param and value is not getattr(self, name):
            raise ValueError(f"game.{name} follows the game. Change that with play, set, deal, undo or seek.")
        else:
            super().__setattr__(name, value)

    def _values_of(self, rules: Any) -> dict[str, Any]:
        if not (isinstance(rules, Rules | FrozenRules) and issubclass(rules.declared_by, self.Rules)):
            raise ValueError(
                f"The rules of {self.title} are a {self.Rules.__name__}(...), not {quoted(rules)}."
            )
        return {name: getattr(rules, name) for name in self.Rules.declared()}

    def _refuse_arguments(self, stray: dict[str, Any]) -> None:
        name, value = next(iter(stray.items()))
        if name in self.Rules.declared():
            raise ValueError(f"{name} is a rule: pass {self.Rules.__name__}({name}={quoted(value)}).")
        raise unknown("argument or rule", name, ["rules", "seed", "start", *self.Rules.declared()])


def give_every_game(bots: Mapping[str, Bot]) -> None:
    COMMON_BOTS.update(bots)
    for game in GAMES.values():
        _add_common_bots(game)


def share_bot(name: str, bot: Bot) -> str | None:
    """Give every game a user's bot. Where its name is taken it gets another, and the result says so."""
    taken = [game.title for game in GAMES.values() if name in game.bots]
    for game in GAMES.values():
        game.bots = GAME_BOTS[game.key] = {**game.bots, OWN + name if name in game.bots else name: bot}
    COMMON_BOTS[OWN + name if name in COMMON_BOTS else name] = bot
    return (
        f"Your bot {name} is called {OWN + name} in {listed(taken)}, where that name is taken."
        if taken
        else None
    )


def own_bots(game: type[Game]) -> list[str]:
    """The names of those that not every game has."""
    return [name for name, bot in game.bots.items() if bot not in COMMON_BOTS.values()]


def _add_common_bots(game: type[Game]) -> None:
    bots = dict(game.bots)
    for name, bot in game.bots.items():
        # Left to be looked up in play, {"mcts": pg.bot("mcts", playouts=50)} would find only itself.
        if isinstance(bot, NamedBot) and bot.name in COMMON_BOTS and game.bots.get(bot.name, bot) is bot:
            bots[name] = with_defaults(bot.find(COMMON_BOTS), dict(bot.settings))
    common = {name: bot for name, bot in COMMON_BOTS.items() if name not in bots}
    game.bots = GAME_BOTS[game.key] = bots | common


@contextmanager
def one_game_to_a_key() -> Iterator[None]:
    """Meanwhile, a game whose key is taken is refused."""
    before = _REPLACING.set(False)
    try:
        yield
    finally:
        _REPLACING.reset(before)


def _check_key(game: type[Game]) -> None:
    if game.key != tidy(str(game.key)):
        raise ValueError(f'A key is in lower case, as in key = "{tidy(str(game.key))}".')
    if other := GAMES.get(game.key):
        raise ValueError(
            f"{other.__name__} in {other.__module__} has the key {game.key!r} already. "
            f'Give this game one of its own, as in key = "my-{game.key}".'
        )


def missing_game(key: str) -> str:
    return (
        f"There is no game {quoted(key)} here, and this needs it. Give the command its file, as in "
        "`playground serve --with mine.py`. In Python, first define or import its class; "
        "the examples are in playground.examples."
    )


def _key_of(game: type[Game]) -> str:
    key = game.__name__.lower()
    taken = key in GAMES and GAMES[key].__module__.startswith("playground.games.")
    return OWN + key if taken and GAMES[key].__module__ != game.__module__ else key


def load(source: str | os.PathLike[str], *, seconds: float | None = LOAD_SECONDS) -> Any:
    """The game in a saved file or a link. Loading never runs code, and replays for up to `seconds`."""
    record = Record.read(source, seconds)
    if record.game not in GAMES:
        raise ValueError(missing_game(record.game))
    kind, namesake = GAMES[record.game], GAMES.get(OWN + record.game)
    if namesake and record.rules.keys() == namesake.Rules.declared().keys() != kind.Rules.declared().keys():
        kind = namesake  # 0.1.0 saved a user's game under the built-in one's key
    return kind.from_record(record)
