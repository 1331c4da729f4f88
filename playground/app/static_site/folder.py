"""Writing a site into its folder, without touching anything that an earlier build did not write."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from playground.app.static_site.contents import Files
from playground.runtime import files

RECEIPT = "playground-site.json"
"""Marks a folder as a site, and lists what the next build may remove."""

ASSETS, NOTEBOOKS = "files", "notebooks"
ASSET = re.compile(rf"{ASSETS}/[\w.-]+|{NOTEBOOKS}(/(?!\.\.(/|$))[^/\\:]+)+")


def check(out: Path) -> None:
    """Refuse a folder that cannot take a site. Hidden files are no obstacle, so a new repository will do."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{files.named(out)} is a file. Name a new folder for the site.")
    if out.is_dir() and not (out / RECEIPT).is_file() and any(p.name[0] != "." for p in out.iterdir()):
        raise ValueError(
            f"{files.named(out)} has files in it, and is not a site that this command made. "
            "Name a new or empty folder."
        )


def write(out: Path, assets: Files, pages: dict[str, str]) -> None:
    """An asset's name changes with its content, so the old site is whole until its pages are replaced."""
    check(out)
    before = _listed(out)
    if theirs := [
        name for name in assets.keys() - before if name.startswith(NOTEBOOKS) and (out / name).exists()
    ]:
        raise ValueError(f"{files.named(out / theirs[0])} is there already, and is not the site's. Move it.")
    assets = assets | {f"{ASSETS}/.gitattributes": b"* -text\n"}  # other line endings would change the sizes
    everything = assets | {name: text.encode() for name, text in pages.items()}
    if any(name.startswith(NOTEBOOKS) for name in assets):
        everything[".nojekyll"] = b""  # or GitHub Pages would leave out some of JupyterLite's files
    everything[RECEIPT] = json.dumps({"files": sorted(assets)}, indent=1).encode()
    made = next((path for path in [*reversed(out.parents), out, out / ASSETS] if not path.exists()), None)
    drafts = {out / name: out / f"{name}.draft" for name in everything}
    try:
        for name, content in everything.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            drafts[out / name].write_bytes(content)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        if made:
            shutil.rmtree(made, ignore_errors=True)
        raise
    for path, draft in drafts.items():
        draft.replace(path)
    for name in before - assets.keys():
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):  # it stops at the first folder that is not empty
            os.removedirs((out / name).parent)


def _listed(out: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return {name for name in json.loads((out / RECEIPT).read_bytes())["files"] if ASSET.fullmatch(name)}
    return set()
