"""A user's own Python files, which `--with` runs before a command and in each of its workers."""

import importlib.util
import inspect
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from playground.core.bots import Bot, function_of
from playground.core.faults import AS_UTF_8, fault_in_file
from playground.core.game import Game
from playground.core.registry import GAMES, one_game_to_a_key, share_bot
from playground.runtime import files

MAX_SOURCE = 4 * 2**20


@dataclass(frozen=True)
class OwnFile:
    path: Path
    source: bytes
    """As it was at the start, so that a later worker runs the same code."""


LOADED: list[OwnFile] = []
"""What this process has run, and so what its workers must."""
OWN_GAMES: list[type[Game]] = []
"""The games that those files defined or imported."""
_SOURCES: dict[str, bytes] = {}


def read(source: str | os.PathLike[str]) -> OwnFile:
    content, path = files.read_up_to(source, MAX_SOURCE + 1), files.path_of(source).resolve()
    if path.suffix.lower() != ".py":
        raise ValueError(f"{files.named(source)} is not a Python file. Put the code in one that ends in .py.")
    if len(content) > MAX_SOURCE:
        raise ValueError(f"{files.named(source)} is too large: the limit is {MAX_SOURCE // 2**20} MB.")
    if not content.strip():
        raise ValueError(f"{files.named(source)} is empty. Has it been saved?")
    if b"\0" in content:
        raise ValueError(f"{files.named(source)} cannot be read as Python. {AS_UTF_8}")
    return OwnFile(path, content)


def run(own_files: Iterable[OwnFile]) -> list[str]:
    """Define all that is in them. The result is remarks for the user."""
    new = [file for file in dict.fromkeys(own_files) if file not in LOADED]
    before = set(GAMES)
    bots: dict[str, Bot] = {}
    for file in new:
        _check_neighbours(file, new)
        with one_game_to_a_key():
            module = module_of(file)
        for name, bot in _bots_in(module).items():
            if name in bots:
                raise ValueError(f"{file.path} and another file both define the bot {name}. Rename one.")
            bots[name] = bot
    LOADED.extend(new)
    OWN_GAMES.extend(game for key, game in GAMES.items() if key not in before and hasattr(game, "Engine"))
    return [remark for name, bot in bots.items() if (remark := share_bot(name, bot))]


def run_in_worker(own_files: Sequence[OwnFile]) -> None:
    """Run the user's files in a worker, in silence, since whatever they print has been seen already."""
    with redirect_stdout(io.StringIO()):
        run(own_files)


def workers_know(game: type[Game]) -> bool:
    """Whether a worker has this very class. It has none from a notebook, and an import might be newer."""
    at_top_level = getattr(sys.modules.get(game.__module__), game.__qualname__, None) is game
    return at_top_level and (game.__module__.startswith("playground.") or game in OWN_GAMES)


def is_from_a_file(player: Bot, bots: Mapping[str, Bot]) -> bool:
    """Whether a bot was defined by a `--with` file, or by something that one imports."""
    return bool(LOADED) and not function_of(player, bots).__module__.startswith("playground.")


def module_of(file: OwnFile) -> ModuleType:
    """Run a user's file as a module.

    Under the file's name, so that a neighbour that imports it gets the same classes. It is run again only if
    it has been edited.
    """
    if str(file.path.parent) not in sys.path:
        sys.path.append(str(file.path.parent))  # last, or a neighbour called random.py would break Python
    name = file.path.stem.replace(".", "_")
    while (taken := _origin(name)) is not None and Path(taken) != file.path:
        name += "_"
    if name in sys.modules and _SOURCES.setdefault(name, file.source) == file.source:
        return sys.modules[name]
    _SOURCES[name] = file.source
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file.path)
    try:
        exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise fault_in_file(error, file.path) from error
    return module


def _origin(name: str) -> str | None:
    """The file that `import name` would give, if there is such a module."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None) or ""
    spec = importlib.util.find_spec(name)
    return None if spec is None else spec.origin or ""


def _check_neighbours(file: OwnFile, all_files: Sequence[OwnFile]) -> None:
    """Refuse neighbours of one name in two folders.

    Python keeps one module of a name, so the second folder's would silently be the first one's.
    """
    named = {other.path for other in all_files}
    elsewhere = {path.parent for path in named} - {file.path.parent}
    for neighbour in set(file.path.parent.glob("*.py")) - named:
        if (
            neighbour.stem in sys.modules
            and (theirs := Path(_origin(neighbour.stem) or "")).parent in elsewhere
        ):
            raise ValueError(f"Python can import only one of {theirs} and {neighbour}. Rename one.")


def _bots_in(module: ModuleType) -> dict[str, Bot]:
    """A module's functions of `(seen, moves, rng)` that no game lists as its own."""
    listed = [bot for game in GAMES.values() for bot in game.bots.values()]
    return {
        name.lower(): value
        for name, value in vars(module).items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and not name.startswith("_")
        and list(inspect.signature(value).parameters)[:2] == ["seen", "moves"]
        and value not in listed
    }
