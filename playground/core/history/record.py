"""The record of a game, and its two stored forms: a JSON file and a link. See docs/formats.md."""

import hashlib
import json
import math
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, TypedDict
from urllib.parse import urlencode

import msgspec

from playground.core import checks
from playground.core.chance import checked_seed
from playground.core.errors import UPGRADE, quoted
from playground.core.faults import explained
from playground.core.history import links
from playground.core.history.lines import (
    MAX_ENTRIES,
    Branch,
    History,
    LineNode,
    Lines,
    StoredLine,
    Task,
    task_text,
)
from playground.core.history.links import MAX_INFLATED, MAX_LINK
from playground.core.history.timeline import (
    MOVE_MARK,
    Deal,
    Frame,
    Set,
    Timeline,
    frame_after,
    looks_like_entry,
    parse_entry,
    stored_deal,
)
from playground.core.position import Position
from playground.core.rules import FrozenRules, Rules
from playground.runtime import files
from playground.runtime.time_limit import TimeLimit, thread_time

FORMAT = 3
MAX_FILE = 5 * 2**20
MAX_SEATS = 100
MAX_LINK_ENTRIES = 5_000  # 8 KB of repeats would hold far more entries than 8 KB of real moves
TOO_LONG = (
    "This game is too long for a link (the limit is 8 KB, or 5,000 entries). Save it as a file instead."
)

# Of processor time before a replay is in overtime. A stranger can write entries that are slow.
SERVED_SECONDS = 2
SERVED_SECONDS_AN_ENTRY = 0.0004
LOAD_SECONDS = 120

LOCAL_APP = "http://localhost:5006/apps"

_overtime: ContextVar[Callable[[], None] | None] = ContextVar("overtime", default=None)


class ReplayTooSlow(ValueError):
    """A replay was given up, through no fault of the record's or the engine's."""


class StoredTask(TypedDict):
    text: str
    start: int


@dataclass(frozen=True)
class Record:
    game: str
    engine: int
    rules: dict[str, Any]
    seed: int
    seats: list[str]
    dealt: bool
    """False if the first position was given as a start."""
    positions: dict[str, Any]
    """The first position under "0", and each later deal under the number of the entry that made it."""
    entries: list[str]
    cursor: int
    digest: str
    lines: list[StoredLine] = field(default_factory=list)
    """Each line, as a branch off `entries` or off an earlier one. Empty if `entries` is all there is."""
    line: int = 0
    """Which of them is the present one."""
    task: StoredTask | None = None
    ends: str | None = None
    """A digest of where the lines end, for the entries that `digest` says nothing of."""
    seconds: float = field(default=math.inf, compare=False)
    """What its replay may take. This depends on where it came from, and is not stored."""

    @property
    def size(self) -> int:
        """The entries of all lines, with shared beginnings counted once."""
        return len(self.entries) + sum(len(line["entries"]) for line in self.lines)

    @classmethod
    def read(cls, source: str | os.PathLike[str], seconds: float | None = LOAD_SECONDS) -> "Record":
        """The record in a file or a link that the user has named, and will wait for."""
        is_link = isinstance(source, str) and files.is_link(source)
        record = (
            cls.from_link(str(source)) if is_link else cls.from_json(files.read_up_to(source, MAX_FILE + 1))
        )
        return record.within(seconds)

    def within(self, seconds: float | None) -> "Record":
        """The same, with this much time for its replay. None is no limit."""
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise ValueError(f"seconds must be a number above 0, or None, not {quoted(seconds)}.")
        return replace(self, seconds=math.inf if seconds is None else seconds)

    @classmethod
    def from_store(cls, text: str) -> "Record":
        """A record from our own database. It was played here, so its replay has no limit."""
        return replace(cls.from_json(text), seconds=math.inf)

    def allow_overtime(self, entry: int) -> None:
        """Wait for a turn, or give up, once a replay has spent its seconds."""
        if not (wait := _overtime.get()):
            raise ReplayTooSlow(
                f"This game takes too long to replay: {self.seconds:.0f} seconds reached only entry "
                f"{entry:,} of {self.size:,}. In Python, pg.load(source, seconds=None) has no limit."
            )
        wait()

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT} | {key: getattr(self, key) for key in _STORED}

    def to_json(self, *, compact: bool = False) -> str:
        data = self.to_data()
        text = json.dumps(data, separators=(",", ":")) if compact else json.dumps(data, indent=1) + "\n"
        check_size(len(text))  # never write what could not be read again
        return text

    @classmethod
    def from_json(cls, content: bytes | str) -> "Record":
        check_size(len(content))
        if holds_a_pack(content):
            raise ValueError("This is a pack of levels, not one game. Open it under Packs, or with pg.load.")
        return cls.from_data(parsed(content, "saved game"))

    @classmethod
    def from_data(cls, data: Any) -> "Record":
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError("This is not a saved game: it has no 'format'.")
        if (version := checks.whole_number(data.pop("format"), "'format'", 1, checks.MAX_COUNT)) > FORMAT:
            raise ValueError(
                f"This game was saved by a newer Playground (format {version}; this one reads {FORMAT}). "
                + UPGRADE
            )
        try:
            record = msgspec.convert(checks.fields(data, "The saved game", _KEYS_OF_FORMAT[version]), cls)
        except msgspec.ValidationError as error:
            raise ValueError(f"This saved game is damaged: {error}.") from None
        record.check()
        return replace(record, seconds=SERVED_SECONDS + SERVED_SECONDS_AN_ENTRY * record.size)

    def to_link(self, base: str = LOCAL_APP) -> str:
        content = self.to_json(compact=True).encode()
        link = f"{base}?{urlencode({'page': self.game, 'game': links.pack(content)})}"
        if len(link) > MAX_LINK or len(content) > MAX_INFLATED or self.size > MAX_LINK_ENTRIES:
            raise ValueError(TOO_LONG)
        return link

    @classmethod
    def from_link(cls, link: str) -> "Record":
        if not (packed := links.part(link, "game")):
            raise ValueError("This link holds no game: it has no 'game=' part.")
        return cls.unpack(packed)

    @classmethod
    def unpack(cls, packed: str) -> "Record":
        """The record in a link's `game=` part."""
        if len(packed) > MAX_LINK:
            raise ValueError("This link is too long: the limit is 8 KB.")
        record = cls.from_json(links.unpack(packed))
        if record.size > MAX_LINK_ENTRIES:
            raise ValueError(TOO_LONG)
        return replace(record, seconds=SERVED_SECONDS)

    def check(self) -> None:
        """Refuse a number out of range, and a record past a limit."""
        if len(self.seats) > MAX_SEATS:
            raise ValueError(f"This game has {len(self.seats):,} seats; the limit is {MAX_SEATS}.")
        if self.size > MAX_ENTRIES:
            raise ValueError(f"This game has {self.size:,} entries; the limit is {MAX_ENTRIES:,}.")
        checked_seed(self.seed)
        checks.whole_number(self.engine, "'engine'", 1, checks.MAX_COUNT)
        checks.whole_number(self.cursor, "'cursor'", high=len(self.entries))
        checks.whole_number(self.line, "'line'", high=max(len(self.lines) - 1, 0))
        start = 0
        if self.task is not None:
            task_text(self.task["text"])
            start = checks.whole_number(self.task["start"], "The task's 'start'", high=self.cursor)
        for number, line in enumerate(self.lines):
            with in_line(number):
                checks.whole_number(line["after"], "'after'", start, MAX_ENTRIES)
                if line["from"] is not None and line["from"] not in range(number):
                    raise ValueError(f"'from' must be null or an earlier line's number, not {line['from']}.")


_STORED = [each.name for each in fields(Record) if each.compare]
_KEYS_OF_FORMAT = {1: _STORED[: _STORED.index("lines")], 2: _STORED[: _STORED.index("ends")], 3: _STORED}


@contextmanager
def in_line(number: int) -> Iterator[None]:
    """A refusal says which line it is about."""
    try:
        yield
    except ReplayTooSlow:
        raise
    except ValueError as error:
        raise ValueError(f"In line {number} of 'lines': {error}") from None


@contextmanager
def in_overtime(wait: Callable[[], None]) -> Iterator[None]:
    """Let a replay in this block go on past its seconds, calling `wait` at each further entry."""
    before = _overtime.set(wait)
    try:
        yield
    finally:
        _overtime.reset(before)


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise ValueError("This game is too large: a saved game may take up to 5 MB.")


def holds_a_pack(content: bytes | str) -> bool:
    """Whether a file's first key is one of a pack's, so that even a damaged one is called by its name."""
    start = content[:400].encode(errors="replace") if isinstance(content, str) else content[:400]
    return bool(re.match(rb'\W*(pack|title|levels)"', start.replace(b"\0", b"")))


def parsed(content: bytes | str, what: str) -> Any:
    if not content.strip():
        raise ValueError(f"This is not a {what}: the file is empty.")
    try:
        return checks.shallow(json.loads(content))  # bytes may be UTF-8, -16 or -32, with or without a BOM
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise ValueError(f"This is not a {what}: it is not JSON.") from None
        if error.doc.count("{") > error.doc.count("}"):
            raise ValueError(f"This {what} is cut short: it breaks off at line {error.lineno}.") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"This {what} is not valid JSON: {error.msg}, at {place}.") from None
    except UnicodeDecodeError:
        raise ValueError(f"This is not a {what}: it is not UTF-8 text.") from None
    except (RecursionError, ValueError):
        raise ValueError(f"This is not a {what}: it nests too deeply or has an endless number.") from None


# From a history to its record, and back by replaying it.

EDITED = " Its rules, seed, positions, entries or cursor have been edited."


class _Diverged(ValueError):
    """Every entry was played, but led somewhere else."""


def recorded(history: History, game: str, seats: list[str]) -> Record:
    first, trunk = history.frames[0], len(history.frames) - 1
    start = first.recorded_position | ({"chance": {"moves": first.moves}} if first.moves else {})
    lines = history.lines
    present = Branch(None, lines.path[0], lines.path[trunk]).recorded
    branches = lines.branches(trunk) if lines.entries > trunk else []
    rules = vars(first.position.rules)
    return Record(
        game=game,
        engine=first.position.version,
        rules=first.position.rules.as_json(),
        seed=first.seed,
        seats=seats,
        dealt=first.dealt,
        positions={"0": start} | present["positions"],
        entries=present["entries"],
        cursor=history.cursor,
        digest=_digest(history, rules),
        ends=_digest_of_ends(history, rules),
        lines=[branch.recorded for branch in branches],
        line=lines.present,
        task={"text": task.text, "start": task.start} if (task := history.task) else None,
    )


def replayed(engine: type[Position], model: type[Rules], record: Record) -> History:
    """The history that a record holds. Whatever keeps it from being the same as was saved is a ValueError."""
    ours = all(kind.__module__.startswith("playground.") for kind in (engine, model))
    if record.engine > engine.version:
        versions = f"(engine {record.engine}; this one has {engine.version})"
        raise ValueError(
            f"This game was saved by a newer Playground {versions}. {UPGRADE}"
            if ours
            else f"This game was saved by a newer {engine.__name__} {versions}. Open it with that code."
        )
    try:
        return _replayed(engine, model, record)
    except ReplayTooSlow:
        raise
    except Exception as error:
        fault = explained(error)
        if ours:
            raise ValueError(fault + (EDITED if isinstance(error, _Diverged) else "")) from error
        raise ValueError(
            f"This game does not replay with {engine.__name__} as it is now. {fault} If the game's code has "
            "changed since this was saved, open it with the earlier code. If not, the saved game is damaged."
        ) from error


def _replayed(engine: type[Position], model: type[Rules], record: Record) -> History:
    limit = TimeLimit(record.seconds, thread_time)  # a busy machine does not count against it
    rules = checks.fields(record.rules, "The saved game's 'rules'", (), model.declared())
    start = _stored_state(record.positions, 0) | {"rules": rules}
    history = History.started(engine, model, start, None, record.seed, record.dealt)
    lines = history.lines

    def replay(node: LineNode, entries: Sequence[str], positions: Mapping[str, Any]) -> list[LineNode]:
        """Play entries on from `node`, and return it with a node for each."""
        nodes = [node]
        for entry in entries:
            if limit.passed:
                record.allow_overtime(lines.entries + 1)
            nodes.append(lines.grow(nodes[-1], _replay_entry(nodes[-1], entry, model, positions)))
        return nodes

    trunk = replay(lines.path[0], record.entries, record.positions)
    history.frames, history.cursor = [node.frame for node in trunk], record.cursor
    if _digest(history, record.rules) != record.digest:
        raise _Diverged(
            f"Replaying to entry {record.cursor} does not reach the position that was saved "
            "(its digest differs)."
        )
    if record.task:
        history.task = Task(task_text(record.task["text"]), record.task["start"])

    branches: list[list[LineNode]] = []
    for number, line in enumerate(record.lines):
        source = trunk if line["from"] is None else branches[line["from"]]
        with in_line(number):
            after = checks.whole_number(line["after"], "'after'", source[0].depth, source[-1].depth)
            branches.append(replay(source[after - source[0].depth], line["entries"], line["positions"]))
    _set_ends(lines, [nodes[-1] for nodes in branches or [trunk]], record.line, trunk[-1])
    if record.ends is not None and _digest_of_ends(history, record.rules) != record.ends:
        raise _Diverged(
            "Replaying its undone entries and other lines does not reach the positions that were saved "
            "(the digest in 'ends' differs)."
        )
    return history


def _replay_entry(node: LineNode, entry: str, model: type[Rules], positions: Mapping[str, Any]) -> Frame:
    number = node.depth + 1
    try:
        if not (
            frame := frame_after(node.frame, _unmarked(entry, model), partial(_stored, positions, number))
        ):
            raise ValueError("It changes nothing.")
        if node.child(frame):
            raise ValueError("Another line has it there already.")
    except Exception as error:
        fault = explained(error)
        raise ValueError(f"Entry {number}, {quoted(entry)}, cannot be replayed. {fault}") from error
    return frame


def _set_ends(lines: Lines, ends: list[LineNode], present: int, trunk: LineNode) -> None:
    if len(set(ends)) < len(ends) or any(end.children for end in ends):
        raise ValueError("In 'lines', one line is the same as another, or only its beginning.")
    lines.set_ends(ends)
    lines.follow(present)
    if trunk not in lines.path:
        raise ValueError(f"'line' is {present}, but that line does not begin with the game's 'entries'.")


def _digest(history: History, rules: Collection[str]) -> str:
    return f"{history.now.digest(rules):016x}"


def _digest_of_ends(history: History, rules: Collection[str]) -> str:
    """The sum of the digests at the ends of all lines, but for one at the cursor."""
    now = history.now
    frames = [end.frame for end in history.lines.ends if end.frame is not now]
    every_rule = len(rules) == len(vars(now.position.rules))
    digests = (frame.recorded_digest if every_rule else frame.digest(rules) for frame in frames)
    return f"{sum(digests) % 2**64:016x}"


def _unmarked(entry: str, model: type[Rules]) -> Set | Deal | str:
    move = entry.removeprefix(MOVE_MARK)
    return move if move != entry and looks_like_entry(move) else parse_entry(entry, model)


def _stored_state(positions: Mapping[str, Any], number: int) -> dict[str, Any]:
    if not isinstance(state := positions.get(str(number)), dict):
        raise ValueError(f"The saved game's 'positions' has no position under '{number}'.")
    return state


def _stored(
    positions: Mapping[str, Any], number: int, engine: type[Position], rules: FrozenRules, seed: int
) -> Position:
    return stored_deal(engine, rules, seed, _stored_state(positions, number))


# Fitting a game, or a moment of it as a task, into a link.

PRESENT_LINE_ALONE = "All the lines are too long for a link, so it holds the present line alone."
PRESENT_DEAL_ALONE = "The whole history is too long for a link, so it holds the deal in play alone."


def game_link(record: Record, timeline: Timeline, base: str) -> tuple[str, str]:
    """A link to as much of a game as fits, and a note of what it leaves out, if anything."""

    def link_to_part(start: int, end: int) -> str:
        first, *later = timeline.frames[start:end]
        part = History(replace(first, entry="", kind="start"))
        part.add(*later)
        part.cursor = timeline.cursor - start
        part.task = Task(record.task["text"], record.task["start"] - start) if record.task else None
        return recorded(part, record.game, record.seats).to_link(base)

    with suppress(ValueError):
        return record.to_link(base), ""
    end = len(timeline.frames)
    with suppress(ValueError):
        return link_to_part(0, end), PRESENT_LINE_ALONE
    next_deal = next((n for n in range(timeline.cursor + 1, end) if timeline.frames[n].dealt), end)
    return link_to_part(timeline.last_deal(), next_deal), PRESENT_DEAL_ALONE


def task_link(history: History, text: str, game: str, seats: list[str], base: str) -> str:
    """A link to a task that starts at the cursor.

    If the entries that lead there are too many, it holds the position alone.
    """
    if history.now.position.over:
        raise ValueError("The game is over here, so it is no task. Go back to where it should start.")
    history = history.cut(history.cursor)
    history.task = Task(task_text(text), history.cursor)
    try:
        return recorded(history, game, seats).to_link(base)
    except ValueError:
        alone = History(replace(history.now, entry="", kind="start", dealt=False, unplayed=False))
        alone.task = replace(history.task, start=0)
        return recorded(alone, game, seats).to_link(base)
