"""The record of a game, and its two stored forms: a JSON file and a link. See docs/formats.md."""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from playground.core import checks
from playground.core.chance import checked_seed
from playground.core.errors import quoted

FORMAT = 1
MAX_FILE = 5 * 2**20
MAX_LINK = 8 * 2**10
MAX_ENTRIES = 20_000
LOCAL_APP = "http://localhost:5006/apps"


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

    def to_json(self, *, compact: bool = False) -> str:
        data = {"format": FORMAT} | vars(self)
        text = json.dumps(data, separators=(",", ":")) if compact else json.dumps(data, indent=1) + "\n"
        check_size(len(text))  # never write what could not be read again
        return text

    @classmethod
    def from_json(cls, content: bytes | str) -> "Record":
        data = _parse(content)
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError("This is not a saved game: it has no 'format'.")
        if (version := checks.whole_number(data.pop("format"), "'format'", low=1)) > FORMAT:
            raise ValueError(
                f"This game was saved by a newer Playground (format {version}; this one reads {FORMAT}). "
                "Upgrade Playground to open it."
            )
        record = cls(**checks.fields(data, "The saved game", [field.name for field in fields(cls)]))
        record._check()
        return record

    def to_link(self, base: str = LOCAL_APP) -> str:
        packed = base64.urlsafe_b64encode(zlib.compress(self.to_json(compact=True).encode(), 9))
        link = f"{base}?{urlencode({'page': self.game, 'game': packed.decode().rstrip('=')})}"
        if len(link) > MAX_LINK:
            raise ValueError(
                "This game is too long for a link (the limit is 8 KB). Save it as a file instead."
            )
        return link

    @classmethod
    def from_link(cls, link: str) -> "Record":
        packed = parse_qs(urlsplit(link.strip()).query).get("game")
        if not packed:
            raise ValueError("This link holds no game: it has no 'game=' part.")
        return cls.unpack(packed[0])

    @classmethod
    def unpack(cls, packed: str) -> "Record":
        """The record in a link's `game=` part."""
        if len(packed) > MAX_LINK:
            raise ValueError("This link is too long: the limit is 8 KB.")
        inflater = zlib.decompressobj()
        try:
            content = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_FILE + 1)
        except (ValueError, zlib.error):
            content = b""
        check_size(len(content))
        if not inflater.eof:
            raise ValueError("This link is damaged or cut short. Copy the whole of it again.")
        return cls.from_json(content)

    def _check(self) -> None:
        kinds = {"game": str, "rules": dict, "seats": list, "dealt": bool}
        kinds |= {"positions": dict, "entries": list, "digest": str}
        words = {str: "text", dict: "a dictionary", list: "a list", bool: "true or false"}
        for name, kind in kinds.items():
            if not isinstance(value := getattr(self, name), kind):
                raise ValueError(f"{name!r} must be {words[kind]}, not {quoted(value)}.")
        if len(self.entries) > MAX_ENTRIES:
            raise ValueError(f"This game has {len(self.entries):,} entries; the limit is {MAX_ENTRIES:,}.")
        for name, items in [("Entry", self.entries), ("Seat", self.seats)]:
            for number, item in enumerate(items, 1):
                if not isinstance(item, str):
                    raise ValueError(f"{name} {number} must be text, not {quoted(item)}.")
        checked_seed(self.seed)
        checks.whole_number(self.engine, "'engine'", low=1)
        checks.whole_number(self.cursor, "'cursor'", high=len(self.entries))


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
        return json.loads(content)  # given bytes, it reads UTF-8, -16 and -32, with or without a BOM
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
