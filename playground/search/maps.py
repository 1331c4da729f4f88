"""Reading a grid's rows from text: our marks, a table of costs, or a Moving AI map."""

import math
import re
from typing import Any

from playground.core.errors import quoted
from playground.core.words import counted
from playground.search import tables
from playground.search.tables import MAX_SIDE, Table, check_size, too_large

MAX_FILE = 64 * 2**20
TABLE = "costs"
"""The first line of a table of costs."""
NOTE = "; "
"""A last line that starts so is no row. The lab saves its settings there."""

OURS = (re.compile(r"[^.#0-9]"), "'.', '#' or a digit")
MOVING_AI = (re.compile(r"[^.GSE@OTW]"), "ground ('.', 'G', 'S', 'E') or a wall ('@', 'O', 'T', 'W')")
AS_OURS = str.maketrans("GSE@OTW", "...####")
HEADER = re.compile(r"(type|height|width)\s+(\S+)", re.IGNORECASE)

SCENARIO = re.compile(r"version\s+[0-9.]+", re.IGNORECASE)
WANTED = "A grid is a text file of '.', '#' and digits, or a Moving AI .map file."
OTHER_FILES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "rich text (RTF)",
    b"\x93NUMPY": "a NumPy array, which pg.Grid(np.load(path)) reads",
}

Line = tuple[int, str]
Rows = tuple[str, ...] | Table


def text_of(content: bytes) -> str:
    for signature, kind in OTHER_FILES.items():
        if content.startswith(signature):
            raise ValueError(f"This is not UTF-8 text, but {kind}. {WANTED}")
    if len(content) > MAX_FILE:
        raise ValueError(f"This file is too large: the limit is {MAX_FILE // 2**20} MB.")
    wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    return content.decode("utf-16" if wide else "utf-8", errors="replace")


def checked(rows: Any) -> Rows:
    """Lines of our marks, or a table of costs."""
    if not (isinstance(rows, list | tuple) and rows and all(isinstance(row, str) for row in rows)):
        return tables.checked(rows)
    return _drawing(list(enumerate(rows, 1)))


def read(text: str) -> tuple[Rows, str]:
    """The rows, and the note below them."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    above, _, last = text.rpartition("\n")
    text, note = (above.rstrip(), last.removeprefix(NOTE)) if last.startswith(NOTE) else (text, "")
    if not text:
        raise ValueError("The grid is empty; draw it with '.', '#' and digits.")
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    if text.count("\n") - blank > 2 * MAX_SIDE:  # before millions of lines are numbered
        raise too_large(f"has {text.count(chr(10)) - blank + 1:,} lines")
    lines = list(enumerate(text.split("\n")[blank:], blank + 1))
    first = lines[0][1].strip()
    if SCENARIO.fullmatch(first):
        raise ValueError(
            "This is a Moving AI scenario (.scen), which lists starts and goals. "
            "Open the .map file that it names."
        )
    if first.startswith(("{", "[")):
        raise ValueError(f"This looks like JSON, such as a saved game or a notebook. {WANTED}")
    if HEADER.fullmatch(first):
        return _moving_ai(lines), note
    return _table(lines[1:]) if first.lower() == TABLE else _drawing(lines), note


def written(table: Table) -> str:
    """With every digit, so that it reads back as it was."""
    rows = (" ".join(repr(cost).removesuffix(".0") for cost in row) for row in table.tolist())
    return "\n".join([TABLE, *rows]).replace("inf", "#")


def _table(lines: list[Line]) -> Table:
    rows = []
    for number, line in lines:
        words = line.split(maxsplit=MAX_SIDE)
        check_size(len(lines), len(words) or 1)
        try:
            rows.append([math.inf if word == "#" else float(word) for word in words])
        except ValueError:
            wanted = "numbers and '#', with spaces between"
            raise ValueError(f"Line {number}: a row of costs has {wanted}, not {quoted(line)}.") from None
    return tables.checked(rows)


def _drawing(lines: list[Line]) -> tuple[str, ...]:
    return _rows(lines, len(lines[0][1].strip()), "the first row has", *OURS)


def _moving_ai(lines: list[Line]) -> tuple[str, ...]:
    size = {}
    for count, (number, line) in enumerate(lines, 1):
        if line.strip().lower() == "map":
            body = lines[count:]
            break
        if not (match := HEADER.fullmatch(line.strip())):
            expected = "a Moving AI map starts with the lines 'type', 'height', 'width' and 'map'"
            raise ValueError(f"Line {number}, column 1: {expected}, not {quoted(line.strip())}.")
        name, value = match[1].lower(), match[2]
        if name != "type":
            if not re.fullmatch(r"0*[1-9][0-9]{0,17}", value[:40]):
                place = f"Line {number}, column {line.rindex(value) + 1}"
                raise ValueError(
                    f"{place}: the {name} must be a whole number from 1 up, not {quoted(value)}."
                )
            size[name] = int(value[:40])
    else:
        raise ValueError(f"This Moving AI map breaks off at line {number}, before the line 'map'.")
    for name in ("height", "width"):
        if name not in size:
            raise ValueError(f"Line {number}, column 1: the map begins, but no line has given its {name}.")
    height, width = size["height"], size["width"]
    check_size(height, width)
    rows = _rows(body, width, "the map's width is", *MOVING_AI)
    if len(rows) != height:
        place = f"Line {number + min(len(rows), height) + 1}, column 1"
        raise ValueError(f"{place}: the map's height is {height}, but its rows number {len(rows)}.")
    return tuple(row.translate(AS_OURS) for row in rows)


def _rows(
    lines: list[Line], width: int, source: str, strange: re.Pattern[str], marks: str
) -> tuple[str, ...]:
    check_size(len(lines), width)
    for number, line in lines:
        row = line.strip()
        indent = line.index(row)
        if match := strange.search(row):
            place = f"Line {number}, column {indent + match.start() + 1}"
            if match[0] in "\ufffd\0":
                raise ValueError(f"{place}: this is not UTF-8 text. Save the grid as plain text in UTF-8.")
            raise ValueError(f"{place}: {match[0]!r} is not {marks}.")
        if len(row) != width:
            place = f"Line {number}, column {indent + min(len(row), width) + 1}"
            raise ValueError(f"{place}: this row has {counted(len(row), 'cell')}, but {source} {width}.")
    return tuple(line.strip() for _, line in lines)
