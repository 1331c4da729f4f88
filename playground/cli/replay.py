"""`playground replay`."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playground.cli import with_files
from playground.core.bots import name_of
from playground.core.checks import whole_number
from playground.core.game import Game
from playground.core.history.timeline import written_changes
from playground.core.loading import load
from playground.core.pack import Pack
from playground.core.words import counted
from playground.drawing.pictures import picture_or_text


def add_to(commands: Any) -> None:
    parser = commands.add_parser("replay", help="print a saved game, or list a pack")
    parser.add_argument("source", metavar="FILE", help="a saved game, or a link in quotes")
    parser.add_argument("--positions", action="store_true", help="draw the position after every entry")
    parser.add_argument("--line", type=int, metavar="N", help="print this line, and not the present one")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="also write an SVG for every entry")
    parser.add_argument(
        "--seat", type=int, default=0, metavar="N", help="whose view the pictures show (default: 0)"
    )
    with_files.add_option(parser)
    parser.set_defaults(run=_replay)


def _replay(options: Namespace) -> None:
    game = load(options.source, seconds=None)
    if isinstance(game, Pack):
        print(game)
        return
    if options.line is not None:
        game.follow(options.line)
    pictures = options.pictures and _write_pictures(game, options.pictures, options.seat)
    for line in transcript(game, options.positions):
        print(line)
    if pictures:
        print(f"\nWrote {counted(pictures, 'picture')} to {options.pictures}.")


def _write_pictures(game: Game, folder: Path, seat: int) -> int:
    """The first position and the one after each entry in effect, numbered like the transcript."""
    frames = game.timeline.frames[: game.timeline.cursor + 1]
    whole_number(seat, "The seat", high=min(frame.position.seats for frame in frames) - 1)
    if any(folder.glob(f"{game.key}-[0-9]*.svg")):
        raise ValueError(f"{folder} holds pictures of {game.title} already. Name a new folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    digits = max(3, len(str(len(frames) - 1)))
    for number, frame in enumerate(frames):
        picture_or_text(frame.position, seat).save(folder / f"{game.key}-{number:0{digits}}.svg")
    return len(frames)


def transcript(game: Game, positions: bool) -> Iterator[str]:
    """The first position, the entries in effect, the position that they reach, and then any undone."""
    frames, cursor = game.timeline.frames, game.timeline.cursor
    yield f"{game.title}, seed {frames[0].seed}"
    yield f"Rules: {written_changes(frames[0].position.rules) or 'the defaults'}"
    yield f"Seats: {', '.join(map(name_of, game.seated))}"
    if game.task:
        yield f"Task, from entry {game.task.start}: {game.task.text}"
    for number, frame in enumerate(frames):
        if number == cursor + 1:
            yield "Undone:"
        if number:
            before = frames[number - 1].position
            who = f"seat {before.turn}: " if frame.kind == "move" and before.seats > 1 else ""
            yield f"{number:>5}  {who}{frame.entry}"
        if number in (0, cursor) or (number < cursor and (positions or frame.dealt)):
            yield f"\n{frame.position}\n"
    moves = counted(game.timeline.now.moves, "move")
    yield f"The game is over, after {moves}." if game.over else f"The game is open, after {moves}."
    yield from _other_lines(game)


def _other_lines(game: Game) -> Iterator[str]:
    """Each from where it leaves the entries above, or an earlier line."""
    for line, branch in enumerate(game.tree.branches(len(game.timeline.frames) - 1)):
        if nodes := branch.nodes:
            shared = "the game above" if branch.source is None else f"line {branch.source}"
            yield f"\nLine {line}, as {shared} up to entry {branch.fork.depth}, and then:"
            yield from (f"{node.depth:>5}  {node.frame.entry}" for node in nodes)
