"""Reading a grid's rows from text: our own, or a Moving AI map."""

import re

from playground.core.errors import quoted
from playground.core.words import counted

MAX_SIDE = 1024
NOTE = "; "
"""A last line that starts so is no row. The lab saves its settings there."""

OURS = (re.compile(r"[^.#0-9]"), "'.', '#' or a digit")
MOVING_AI = (re.compile(r"[^.GS@OTW]"), "ground ('.', 'G', 'S') or a wall ('@', 'O', 'T', 'W')")
AS_OURS = str.maketrans("GS@OTW", "..####")
HEADER = re.compile(r"(type|height|width)\s+(\S+)", re.IGNORECASE)

Line = tuple[int, str]


def read(text: str) -> tuple[tuple[str, ...], str]:
    """The rows in our own marks, and the note below them."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    above, _, last = text.rpartition("\n")
    text, note = (above.rstrip(), last.removeprefix(NOTE)) if last.startswith(NOTE) else (text, "")
    if not text:
        raise ValueError("The grid is empty; draw it with '.', '#' and digits.")
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    if text.count("\n") - blank > 2 * MAX_SIDE:  # before millions of lines are numbered
        raise _too_large(f"has {text.count(chr(10)) - blank + 1:,} lines")
    lines = list(enumerate(text.split("\n")[blank:], blank + 1))
    if HEADER.fullmatch(lines[0][1].strip()):
        return _moving_ai(lines), note
    return _rows(lines, len(lines[0][1].strip()), "the first row has", *OURS), note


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
    _check_size(height, width)
    rows = _rows(body, width, "the map's width is", *MOVING_AI)
    if len(rows) != height:
        place = f"Line {number + min(len(rows), height) + 1}, column 1"
        raise ValueError(f"{place}: the map's height is {height}, but its rows number {len(rows)}.")
    return tuple(row.translate(AS_OURS) for row in rows)


def _rows(
    lines: list[Line], width: int, source: str, strange: re.Pattern[str], marks: str
) -> tuple[str, ...]:
    _check_size(len(lines), width)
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


def _check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE:
        raise _too_large(f"is {rows}×{cols}")


def _too_large(size: str) -> ValueError:
    return ValueError(f"The grid {size}; the limit is {MAX_SIDE}×{MAX_SIDE}.")
