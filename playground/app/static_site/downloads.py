"""The pinned runtime and wheels. The user's own npm and pip fetch them, and they are checked at every use."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from playground.runtime import files

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))
GROUPS = ("runtime", "licence_texts", "engine", "views")
FOR_NOTEBOOKS = ("jupyterlite_kernel", "notebooks")


def cache_folder() -> Path:
    usual = platformdirs.user_cache_dir("playground", appauthor=False)
    return files.path_of(os.environ.get("PLAYGROUND_CACHE") or usual).absolute()


def fetch(say: Callable[[str], None], groups: Sequence[str] = GROUPS) -> dict[str, list[Path]]:
    """Each group's files, in the cache."""
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    pinned: dict[str, str] = {name: digest for group in groups for name, digest in PINS[group].items()}
    if missing := {name: digest for name, digest in pinned.items() if _digest(cache / name) != digest}:
        say(f"Fetching {len(missing)} of the {len(pinned)} packages into {cache}")
        _fetch_into(cache, missing)
    return {group: [cache / name for name in PINS[group]] for group in groups}


def node_tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise ValueError(f"Building a site needs {name} on the PATH. Install Node.js 20 or later.")
    return found


def _fetch_into(cache: Path, missing: Mapping[str, str]) -> None:
    with TemporaryDirectory(dir=cache) as name:
        arrivals = Path(name)
        if packs := ["@".join(n.removesuffix(".tgz").rsplit("-", 1)) for n in missing if n.endswith(".tgz")]:
            _run("npm", [node_tool("npm"), "pack", "--ignore-scripts", *packs], packs, arrivals)
        if wheels := {"==".join(n.split("-")[:2]): missing[n] for n in missing if n.endswith(".whl")}:
            lines = [f"{wheel} --hash=sha256:{digest}\n" for wheel, digest in wheels.items()]
            (arrivals / "wheels.txt").write_text("".join(lines), encoding="utf-8")
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
            pip += [f"--python-version={PINS['python']}", *(f"--platform={p}" for p in PINS["platforms"])]
            _run("pip", [*pip, "--requirement=wheels.txt", "--dest=."], list(wheels), arrivals)
        for name, digest in missing.items():
            if _digest(arrivals / name) != digest:
                raise ValueError(
                    f"What was fetched as {name} is not the pinned file, whose SHA-256 is {digest}. "
                    "Check which registry your npm or pip is set to use."
                )
            (arrivals / name).replace(cache / name)


def _run(tool: str, command: Sequence[str], wanted: Sequence[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-8:])
        raise ValueError(f"{tool} could not fetch {', '.join(wanted)} for the site. It said:\n{said}")


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
