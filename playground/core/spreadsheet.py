"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n")


def csv_text(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """With a byte-order mark, without which Excel misreads UTF-8. None is an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_as_text, head))
    writer.writerows(map(_as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return cell
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # a bare return would end the row unquoted
    return "'" + cell if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
