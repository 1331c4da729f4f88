"""The record of a game, and its two stored forms: a JSON file and a link. See docs/formats.md."""

import hashlib
import json
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypedDict
from urllib.parse import parse_qs, urlencode

import msgspec

from playground.core import checks, files, links
from playground.core.chance import checked_seed
from playground.core.errors import UPGRADE, quoted
from playground.core.links import MAX_INFLATED, MAX_LINK
from playground.core.task import task_text

FORMAT = 3
MAX_FILE = 5 * 2**20
MAX_ENTRIES = 20_000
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


StoredLine = TypedDict(
    "StoredLine", {"from": int | None, "after": int, "entries": list[str], "positions": dict[str, Any]}
)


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
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise ValueError(f"seconds must be a number above 0, or None, not {quoted(seconds)}.")
        if isinstance(source, str) and files.is_link(source):
            record = cls.from_link(source)
        else:
            record = cls.from_json(files.read_up_to(source, MAX_FILE + 1))
        return replace(record, seconds=math.inf if seconds is None else seconds)

    @classmethod
    def from_store(cls, text: str) -> "Record":
        """A record from our own database. It was played here, so its replay has no limit."""
        return replace(cls.from_json(text), seconds=math.inf)

    def allow_overtime(self, entry: int) -> None:
        """Before each entry that a replay reaches after its seconds are spent."""
        if not (wait := _overtime.get()):
            raise ReplayTooSlow(
                f"This game takes too long to replay: {self.seconds:.0f} seconds reached only entry "
                f"{entry:,} of {self.size:,}. In Python, pg.load(source, seconds=None) has no limit."
            )
        wait()

    def to_json(self, *, compact: bool = False) -> str:
        data = {"format": FORMAT} | {key: getattr(self, key) for key in _STORED}
        text = json.dumps(data, separators=(",", ":")) if compact else json.dumps(data, indent=1) + "\n"
        check_size(len(text))  # never write what could not be read again
        return text

    @classmethod
    def from_json(cls, content: bytes | str) -> "Record":
        data = _parse(content)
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
        packed = parse_qs(link.strip().partition("#")[0].partition("?")[2]).get("game")
        if not packed:
            raise ValueError("This link holds no game: it has no 'game=' part.")
        return cls.unpack(packed[0])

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
    """Meanwhile, a replay in this thread whose seconds are spent calls `wait` at each entry, and goes on."""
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


def _parse(content: bytes | str) -> Any:
    check_size(len(content))
    if not content.strip():
        raise ValueError("This is not a saved game: the file is empty.")
    try:
        return checks.shallow(json.loads(content))  # bytes may be UTF-8, -16 or -32, with or without a BOM
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise ValueError("This is not a saved game: it is not JSON.") from None
        if error.doc.count("{") > error.doc.count("}"):
            raise ValueError(f"This saved game is cut short: it breaks off at line {error.lineno}.") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"This saved game is not valid JSON: {error.msg}, at {place}.") from None
    except UnicodeDecodeError:
        raise ValueError("This is not a saved game: it is not UTF-8 text.") from None
    except (RecursionError, ValueError):
        raise ValueError("This is not a saved game: it nests too deeply or has an endless number.") from None
