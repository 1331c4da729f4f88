"""`playground backup`: a copy of the database, also while a server is running."""

import signal
import sys
from argparse import Namespace
from typing import Any

from playground.runtime import files
from playground.store import database
from playground.store.database import back_up


def add_to(commands: Any) -> None:
    parser = commands.add_parser("backup", help="copy the database, also while a server is running")
    parser.add_argument("file", metavar="FILE", help="the copy; it must not exist yet")
    parser.add_argument("--data", metavar="DIR", help="the data folder, if it is not the usual one")
    parser.set_defaults(run=_backup)


def _backup(options: Namespace) -> None:
    source = database.path_in(options.data) if options.data else database.default_path()
    # As an exception, SIGTERM takes the unfinished copy away with it.
    usual = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        back_up(source, files.path_of(options.file))
    finally:
        signal.signal(signal.SIGTERM, usual)
    print(f"Copied {source} to {options.file}.")
