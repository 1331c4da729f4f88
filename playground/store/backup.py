"""A whole copy of a database that may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from playground.core import files
from playground.store import database


def back_up(source: Path, copy: Path) -> None:
    if not os.path.isfile(source):  # noqa: PTH113 - Path's own raises on a name that is too long
        raise ValueError(f"There is no database at {files.named(source)}. Name its folder with --data.")
    files.check_writable(copy)
    if os.path.lexists(copy):
        raise ValueError(f"{files.named(copy)} exists already. Choose another name.")
    address = database.read_only(source.as_uri())
    try:
        with files.drafted(copy) as draft, closing(sqlite3.connect(address, uri=True)) as original:
            original.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as error:
        raise ValueError(f"{files.named(source)} was not copied: {error}.") from error
