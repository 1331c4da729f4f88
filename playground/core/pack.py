"""A pack: levels of any games, in order, in one file or link. See docs/formats.md."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self
from urllib.parse import urlencode

import msgspec

from playground.core import checks
from playground.core.bots import name_of
from playground.core.display import Displayed
from playground.core.ending import has_won
from playground.core.errors import UPGRADE, quoted
from playground.core.game import HUMAN, Game, game_from
from playground.core.history import links
from playground.core.history.lines import History, Task, task_text
from playground.core.history.record import LOCAL_APP, Record, digest, parsed, recorded
from playground.core.history.timeline import Frame
from playground.core.words import counted
from playground.runtime import files

FORMAT = 1
MOST_LEVELS, MOST_BYTES = 100, 2 * 2**20
NEAR = 0.10
"""How far a level's win rate may lie from its aim."""
USUAL_TASK = "Win this level"
TOO_LARGE = "This pack is too large: the limit is 2 MB."


@dataclass(frozen=True)
class Rate:
    """How often a bot has won a level, in games that had no say in choosing it."""

    bot: str
    wins: int
    games: int
    aim: float | None = None

    def __post_init__(self) -> None:
        if not (
            0 <= self.wins <= self.games <= checks.MAX_COUNT and self.games and 0 <= (self.aim or 0) <= 1
        ):
            raise ValueError("Its wins, games and aim do not go together")

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def missed(self) -> bool:
        return self.aim is not None and round(abs(self.share - self.aim), 9) > NEAR


@dataclass(frozen=True)
class Level:
    """A position to win from. Its record holds nothing that was played later."""

    kind: type[Game]
    record: Record
    rate: Rate | None = None

    @classmethod
    def of(cls, game: Game, rate: Rate | None = None, text: str | None = None) -> "Level":
        """Where a game stands, or where its task began."""
        if not isinstance(game, Game):
            raise ValueError(f"A level is a game, such as pg.CarJam(seed=1), not {quoted(game)}.")
        timeline = replace(game.timeline, cursor=game.task.start) if game.task else game.timeline
        if timeline.now.over:
            raise ValueError("The game is over here, so it is no level. Go back to where it should start.")
        seats = list(map(name_of, game.seated))
        if HUMAN not in seats:
            seats[timeline.now.position.turn % len(seats)] = HUMAN
        text = task_text(text) if text else game.task.text if game.task else None

        def starting_with(first: Frame, *later: Frame) -> "Level":
            history = History(replace(first, entry="", kind="start"))
            history.add(*later)
            history.task = Task(text, history.cursor) if text else None
            level = cls(type(game), recorded(history, game.key, seats), rate)
            level.game()  # which refuses what could not be opened again
            return level

        with suppress(ValueError):  # an object that is no data comes back only from its deal
            return starting_with(replace(timeline.now, dealt=False, unplayed=False))
        return starting_with(*timeline.since_the_deal())

    @property
    def text(self) -> str:
        return self.record.task["text"] if self.record.task else USUAL_TASK

    @cached_property
    def id(self) -> str:
        """The same for every attempt at it, whichever pack or link that came from."""
        return id_of_the_start(self.task())

    def game(self, entries: Iterable[str] = ()) -> Game:
        """As a game with nothing locked, after these entries."""
        return _after(self.kind.from_record(replace(self.record, task=None)), entries)

    def task(self, entries: Iterable[str] = ()) -> Game:
        locked = replace(self.record, task={"text": self.text, "start": self.record.cursor})
        return _after(self.kind.from_record(locked), entries)


def _after(game: Game, entries: Iterable[str]) -> Game:
    for entry in entries:
        game.play(entry)
    return game


def id_of_the_start(task: Game) -> str:
    assert task.task
    start = task.timeline.frames[task.task.start]
    return digest([task.key, start.recorded_digest, start.moves if start.position.has_chance else 0])


@dataclass(frozen=True)
class Effort:
    """What the people have done since a task began. A help is a move that a game takes but does not list."""

    entries: list[str]
    """The bots' too."""
    moves: list[str]
    helps: int
    won: bool
    over: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        timeline, people = game.timeline, game.human_seats
        frames = timeline.frames[game.task.start if game.task else 0 : timeline.cursor + 1]
        turns = [
            (before.position, frame.entry)
            for before, frame in pairwise(frames)
            if before.position.seats == 1 or before.position.turn in people
        ]
        moves = [move for position, move in turns if position.legal(move) in position.legal_moves()]
        entries = [frame.entry for frame in frames[1:]]
        return cls(entries, moves, len(turns) - len(moves), has_won(game.position, people), game.over)

    @property
    def passes(self) -> bool:
        """Whether the level counts as won. With enough helps, anybody wins."""
        return self.won and not self.helps

    def __str__(self) -> str:
        moves = counted(len(self.moves), "move")
        return f"{moves}, with {counted(self.helps, 'help')}" if self.helps else moves


class Pack(Displayed):
    """Levels in order, each a game as it stands. They are played as tasks, with rules and hints locked."""

    def __init__(self, levels: Iterable[Game | Level], title: str = "Levels") -> None:
        if isinstance(levels, str) or not isinstance(levels, Iterable):
            raise ValueError(f"A pack is made of a list of games, not of {quoted(levels)}.")
        self.title = _title(title)
        self.contents: list[Level] = []
        for number, level in enumerate(levels, 1):
            _check_count(number)
            with in_level(number):
                self.contents.append(level if isinstance(level, Level) else Level.of(level))

    @property
    def levels(self) -> list[Game]:
        """A new game for each level, at its start."""
        return [level.kind.from_record(level.record) for level in self.contents]

    @property
    def table(self) -> Any:
        """A DataFrame with a row for each level."""
        import pandas as pd

        head = ["level", "game", "task", "bot", "aim", "win_rate", "games", "met"]
        rows = []
        for number, level in enumerate(self.contents, 1):
            rate = level.rate
            measured = [rate.bot, rate.aim, rate.share, rate.games, not rate.missed] if rate else [None] * 5
            rows.append([number, level.kind.title, level.text, *measured])
        return pd.DataFrame(rows, columns=head)

    def __len__(self) -> int:
        return len(self.contents)

    def __repr__(self) -> str:
        lines = [f"{self.title}: {counted(len(self), 'level')}"]
        for number, level in enumerate(self.contents, 1):
            line = f"{number:>3}  {level.kind.title}: {level.text}"
            if rate := level.rate:
                line += f". {rate.bot} won {rate.share:.0%} of {rate.games:,} games"
                line += "" if rate.aim is None else f"; the aim was {rate.aim:.0%}"
                line += ", and no deal that near was found" if rate.missed else ""
            lines.append(line)
        return "\n".join(lines)

    def __panel__(self) -> Any:
        from playground.ui.pack.pack_view import in_a_notebook

        return in_a_notebook(self)

    # Storing

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write_whole(path, self.to_json())

    def link(self, base: str = LOCAL_APP) -> str:
        content = self.to_json().encode()
        link = f"{base}?{urlencode({'page': 'pack', 'pack': links.pack(content)})}"
        if len(link) > links.MAX_LINK or len(content) > links.MAX_INFLATED:
            raise ValueError(
                "This pack is too long for a link, whose limit is 8 KB. Save it as a file instead."
            )
        return link

    def to_json(self, attempts: Sequence[Record] = ()) -> str:
        """With `attempts`, each stands in the place of its level, for a teacher to mark."""
        records = attempts or [level.record for level in self.contents]
        levels = [
            {"game": record.to_data(), "rate": level.rate and asdict(level.rate)}
            for level, record in zip(self.contents, records, strict=True)
        ]
        text = json.dumps({"pack": FORMAT, "title": self.title, "levels": levels}, separators=(",", ":"))
        if len(text) > MOST_BYTES:  # never write what could not be read again
            raise ValueError(TOO_LARGE)
        return text

    @classmethod
    def from_json(cls, content: bytes | str) -> Self:
        title, games = games_in(content)
        return cls((Level.of(game, rate) for game, rate in games), title)

    @classmethod
    def unpack(cls, packed: str) -> Self:
        """The pack in a link's `pack=` part."""
        if len(packed) > links.MAX_LINK:
            raise ValueError("This link is too long: the limit is 8 KB.")
        return cls.from_json(links.unpack(packed))


def games_in(content: bytes | str) -> tuple[str, list[tuple[Game, Rate | None]]]:
    """A stored pack's title, and its levels as far as they were played."""
    if len(content) > MOST_BYTES:
        raise ValueError(TOO_LARGE)
    data = parsed(content, "pack")
    if isinstance(data, dict) and isinstance(data.get("pack"), int) and data["pack"] > FORMAT:
        raise ValueError(f"This pack was saved by a newer Playground (format {data['pack']}). {UPGRADE}")
    data = checks.fields(data, "The pack", ("pack", "title", "levels"))
    checks.whole_number(data["pack"], "The pack's format", 1, FORMAT)
    if not isinstance(data["levels"], list):
        raise ValueError(f"The pack's 'levels' must be a list, not {quoted(data['levels'])}.")
    _check_count(len(data["levels"]))
    games = []
    for number, stored in enumerate(data["levels"], 1):
        with in_level(number):
            level = checks.fields(stored, "It", ("game", "rate"))
            try:
                rate = None if level["rate"] is None else msgspec.convert(level["rate"], Rate)
            except msgspec.ValidationError as error:
                raise ValueError(f"Its rate is damaged: {error}.") from None
            games.append((game_from(Record.from_data(level["game"])), rate))
    return data["title"], games


@contextmanager
def in_level(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Level {number} of this pack: {error}") from None


def _check_count(levels: int) -> None:
    if levels > MOST_LEVELS:
        raise ValueError(f"A pack holds up to {MOST_LEVELS} levels.")


def _title(title: object) -> str:
    try:
        return task_text(title)
    except ValueError:
        raise ValueError(f"A pack's title is a line of up to 200 characters, not {quoted(title)}.") from None
