"""`--with FILE`. A command adds the option, and `main` runs the files before the command."""

import inspect
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import playground.examples  # noqa: F401 - every command knows these games
from playground.core.errors import unknown
from playground.core.faults import FAULTS, fault_in_file
from playground.core.game import Game
from playground.core.registry import GAMES
from playground.core.values import tidy
from playground.runtime import background, own_files, watchdog


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--with",
        dest="with_files",
        action="append",
        default=[],
        metavar="FILE",
        help="first run this Python file of your own games, bots or exercises; it may be repeated",
    )


@contextmanager
def loaded(options: Namespace) -> Iterator[None]:
    """Run the files. If the command has a `time_limit`, their code is held to it meanwhile."""
    named = [own_files.read(name) for name in getattr(options, "with_files", [])]
    with watchdog.watching([file.path for file in named], getattr(options, "time_limit", None)):
        with background.all_inline():  # a worker that started now would not have the files
            remarks = own_files.run(named)
        for remark in remarks:
            print(remark, file=sys.stderr)
        yield


def game_named(typed: str) -> type[Game]:
    """One of ours, or of those files."""
    if (key := tidy(typed)) not in GAMES:
        raise unknown("game", typed, GAMES)
    return GAMES[key]


def add_pages() -> None:
    """Add a page for each of the user's games.

    Each is dealt once here, so that a fault in that shows before a visitor comes.
    """
    for game in own_files.OWN_GAMES:
        from playground.app.server import app, front

        try:
            front.tile(game)
        except FAULTS as error:
            raise fault_in_file(error, Path(inspect.getfile(game))) from error
        app.add_game(game)
