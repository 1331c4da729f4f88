"""What goes into the browser's Python: files by their paths there, picked from wheels and from here."""

import io
import json
import re
import tarfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from playground.app.static_site.downloads import PINS
from playground.app.static_site.own import LIST, OWN
from playground.course.handout.materials import files_of_script
from playground.runtime.own_files import OwnFile

Files = dict[str, bytes]

PACKAGES = f"lib/python{PINS['python']}/site-packages"

UNUSED = re.compile(
    r"""
    /tests/ | \.data/ | /labextension/static/ | /sboms/ | /RECORD$
    | -linux-gnu\.so$ | \.(pyi|pxd|ts|less|h|a|png|ico)$
    | ^numpy/(f2py|random/_examples)/
    | ^bokeh/(server|sampledata|sphinxext|command)/(?!__init__)
    | ^panel/(dist/(?!css/)|package-lock)
    """,
    re.VERBOSE,
)


def unzipped(source: Path | bytes) -> Files:
    with ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files, compress: bool = True) -> bytes:
    """A zip of these files. It has no dates, so the same files make the same archive."""
    made = io.BytesIO()
    with ZipFile(made, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED if compress else ZIP_STORED)
    return made.getvalue()


def of_npm_package(path: Path) -> Files:
    with tarfile.open(path) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def of_wheels(wheels: Iterable[Path], wanted: re.Pattern[str] | None = None) -> Files:
    """The files in these wheels that the browser's Python needs, or else those `wanted`."""
    files = {}
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if not name.endswith("/") and (wanted.search(name) if wanted else not UNUSED.search(name)):
                    files[name] = archive.read(name)
    return files


def installed(files: Files) -> Files:
    return {f"{PACKAGES}/{name}": content for name, content in files.items()}


def of_playground() -> Files:
    """Playground's own files, without what a wheel has in `shipped`, such as the solutions."""
    package = Path(__file__).parents[2]
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in package.rglob("*")
        if path.is_file() and not {"shipped", "__pycache__"} & set(path.relative_to(package).parts)
    }


def published(own_files: Sequence[OwnFile]) -> dict[Path, Path]:
    """The user's files and what they import or name, each with its folder. No others: a site is public."""
    return {path: file.path.parent for file in own_files for path in files_of_script(file.path)}


def of_own_files(own_files: Sequence[OwnFile]) -> Files:
    folders = list(dict.fromkeys(file.path.parent for file in own_files))

    def there(path: Path, folder: Path) -> str:
        return f"{OWN}/{folders.index(folder)}/{path.relative_to(folder).as_posix()}"

    files = {there(path, folder): path.read_bytes() for path, folder in published(own_files).items()}
    named = {there(file.path, file.path.parent): file.source for file in own_files}
    return files | named | {LIST: json.dumps(list(named)).encode()}
