"""Unpacking zips: within limits, and only below a folder of our own."""

import re
import shutil
import tempfile
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from playground.runtime import files

CLUTTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "node_modules")
NAMES_ARE_UTF_8, ENCRYPTED = 0x800, 0x1
LONGEST_NAME = 200
"""In bytes. Most disks allow 255."""


@dataclass
class Allowance:
    """How much may be unpacked. What a part takes, its whole has taken too."""

    megabytes: int
    files: int
    whole: "Allowance | None" = None
    _bytes_taken: int = 0
    _files_taken: int = 0

    def take(self, members: list[ZipInfo]) -> None:
        # zipfile reads no more of a member than the size that it states.
        size = self._bytes_taken + sum(member.file_size for member in members)
        count = self._files_taken + len(members)
        if size > self.megabytes * 2**20:
            raise ValueError(f"it would pass the limit of {self.megabytes:,} MB")
        if count > self.files:
            raise ValueError(f"it would pass the limit of {self.files:,} files")
        if self.whole:
            self.whole.take(members)
        self._bytes_taken, self._files_taken = size, count


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archive: Path, scratch: Path, allowance: Allowance) -> Path:
    """A new folder in `scratch`, with all but clutter. A link becomes a plain file."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    try:
        with ZipFile(archive) as opened:
            places = {member: _parts_of(member) for member in opened.infolist()}
            wanted = [member for member, parts in places.items() if parts and not any(map(is_clutter, parts))]
            allowance.take(wanted)
            for member in wanted:
                _extract(opened, member, folder.joinpath(*places[member]))
    except (BadZipFile, EOFError, zlib.error):
        why = "it is not a zip, or it is a damaged one"
    except OSError as error:
        why = str(error.strerror or error)
    except (ValueError, NotImplementedError) as error:
        why = str(error)
    else:
        return folder
    raise ValueError(f"{archive.name} cannot be unpacked: {why}.")


def _extract(opened: ZipFile, member: ZipInfo, target: Path) -> None:
    if member.flag_bits & ENCRYPTED:
        raise ValueError("it has a password")
    if member.filename.endswith(("/", "\\")):
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with opened.open(member) as source, unused(target).open("xb") as file:
        shutil.copyfileobj(source, file)


def unused(path: Path) -> Path:
    """This path or, if it is taken, one with a number after its name."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem} ({number})")
    return free


def _parts_of(member: ZipInfo) -> list[str]:
    name = member.filename
    if not member.flag_bits & NAMES_ARE_UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return [safe_name(part) for part in re.split(r"[/\\]", name) if part.strip(". ")]


def safe_name(name: str) -> str:
    """One that every system allows, and that names no other folder, drive or device."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", unicodedata.normalize("NFC", name)).rstrip(". ")
    name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)
    if len(encoded := name.encode(errors="replace")) > LONGEST_NAME:
        encoded = encoded[: LONGEST_NAME - 20] + encoded[-20:]
    return encoded.decode(errors="ignore") or "_"


def copy_files(sources: dict[Path, Path], folder: Path) -> None:
    """Put each at its place in the folder."""
    for place, source in sources.items():
        files.make_folder((folder / place).parent)
        try:
            shutil.copyfile(source, folder / place)
        except OSError as error:
            raise ValueError(f"{files.named(source)} cannot be copied: {error.strerror or error}.") from error
