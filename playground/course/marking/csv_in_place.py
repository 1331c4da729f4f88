"""A CSV file in which some cells are replaced, while every other byte stays as it is."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from playground.runtime import files

MOST_BYTES = 20 * 2**20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""As sites and spreadsheets save it."""


class Cell(NamedTuple):
    text: str
    start: int
    end: int


class CsvFile:
    def __init__(self, path: Path) -> None:
        content = files.read_up_to(path, MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"It is larger than {MOST_BYTES // 2**20} MB, which is the limit.")
        read = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
        if read is None or "\0" in str(read):
            raise ValueError(
                "It is no CSV file. Use the export as it was downloaded, or save it as CSV UTF-8."
            )
        self._text = str(read).removeprefix("\ufeff")
        self._encoding = "utf_8_sig" if content.startswith(codecs.BOM_UTF8) else read.encoding
        self.delimiter = max(",;\t", key=lambda each: len(next(iter(self._rows(each)), [])))
        self.rows = self._rows(self.delimiter)
        self._replaced: dict[Cell, str] = {}

    def _rows(self, delimiter: str) -> list[list[Cell]]:
        """Those with anything in them. The `csv` module does not say where in the text a cell is."""
        pattern = re.compile(rf'(?:"((?:[^"]|"")*+)"|([^{delimiter}\r\n]*+))({delimiter}|\r\n?|\n|\Z)')
        hint = re.match(r'"?sep=."?\s', self._text)  # for Excel
        rows: list[list[Cell]] = [[]]
        for found in pattern.finditer(self._text, hint.end() if hint else 0):
            text = found[2] if found[1] is None else found[1].replace('""', '"')
            rows[-1].append(Cell(unicodedata.normalize("NFKC", text).strip(), found.start(), found.start(3)))
            if found[3] != delimiter:
                rows.append([])
        return [row for row in rows if any(cell.text for cell in row)]

    def replace(self, cell: Cell, number: str) -> None:
        quoted = self.delimiter in number or self._text.startswith('"', cell.start, cell.end)
        self._replaced[cell] = f'"{number}"' if quoted else number

    def content(self) -> bytes:
        parts, done = [], 0
        for cell in sorted(self._replaced, key=lambda cell: cell.start):
            parts += [self._text[done : cell.start], self._replaced[cell]]
            done = cell.end
        return "".join([*parts, self._text[done:]]).encode(self._encoding)
