"""Reading and writing users' files without losing anything."""

import csv
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playground.core.errors import quoted

IN_USE = "Is it open in another program?"


class NoSuchFile(ValueError, FileNotFoundError):
    """A ValueError like all of ours, and also what Python programmers expect."""


def is_link(source: str) -> bool:
    return bool(
        re.match(r"\s*https?://", source) or re.search(r"(^|&)(game|pack)=", source.partition("?")[2])
    )


def shipped(name: str) -> Path:
    """A folder from the top of the repository. A wheel carries those that it needs inside the package."""
    package = Path(__file__).parents[1]
    return (package / "shipped" if (package / "shipped").is_dir() else package.parent) / name


def path_of(source: object) -> Path:
    if not isinstance(source, str | os.PathLike) or "\0" in str(source):
        raise ValueError(f"A file is named by its path, such as 'game.json', not by {quoted(source)}.")
    return Path(os.path.expanduser(source))  # noqa: PTH111 - Path's own raises on a name like ~draft.json


def named(path: str | os.PathLike[str]) -> str:
    """A path as an error quotes it.

    A real path is shown whole, but a damaged link that was taken for one is cut short.
    """
    return quoted(os.fspath(path), longest=300)


def read_up_to(source: str | os.PathLike[str], limit: int) -> bytes:
    path = path_of(source)
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except FileNotFoundError:
        raise NoSuchFile(f"There is no file {named(path)}.") from None
    except OSError as error:
        raise ValueError(f"{named(path)} cannot be read: {error.strerror}.") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"The folder {named(folder)} cannot be made: {error.strerror}.") from error


def check_writable(source: str | os.PathLike[str]) -> None:
    """Refuse a file that cannot be written, before long work whose result would be lost."""
    target = path_of(source).resolve()
    # Path's own is_dir raises on a name that is too long.
    fits = os.path.isdir(target.parent) and not os.path.isdir(target)  # noqa: PTH112
    if not fits or not os.access(target.parent, os.W_OK):
        raise ValueError(f"{named(source)} cannot be written: name a file in a folder that you may change.")
    _check_not_read_only(source, target)
    try:
        if os.path.isfile(target):  # noqa: PTH113
            target.open("r+b").close()  # which Windows refuses while a spreadsheet has it open
    except OSError as error:
        raise ValueError(f"{named(source)} cannot be written: {error.strerror}. {IN_USE}") from error


def write_whole(source: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file so that it is whole, or as it was. Text is written as UTF-8."""
    path = path_of(source)
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be swapped
            _check_not_read_only(path, path.resolve())
            path.write_bytes(data)
            return
        with drafted(path) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise ValueError(f"{named(path)} cannot be written: {error.strerror}.") from error


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write beside `path`, which takes its name only once it is finished.

    So neither a full disk nor a killed process leaves half a file under that name.
    """
    target = path.resolve()
    _check_not_read_only(path, target)
    draft = target.parent / f"{target.stem[:40]}.draft-{secrets.token_hex(4)}{target.suffix[:10]}"
    try:
        if target.exists():  # before the content goes in, which may be private
            draft.touch()
            shutil.copymode(target, draft)
        yield draft
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    try:
        draft.replace(target)
    except OSError as error:
        raise ValueError(
            f"{named(path)} cannot be replaced: {error.strerror}. {IN_USE} The new text is in {named(draft)}."
        ) from error


def _check_not_read_only(source: str | os.PathLike[str], target: Path) -> None:
    """A swap needs only the folder's permission, and root needs none."""
    with suppress(OSError):
        if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):
            raise ValueError(f"{named(source)} cannot be written: it is read-only. Choose another name.")


# CSV files that a spreadsheet opens as they were meant.

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n")


def csv_text(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table as CSV, with a byte-order mark, without which Excel misreads UTF-8. None is an empty cell."""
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
