"""Having the browser's Python rehearse a visit, and putting what it compiled beside the sources."""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from playground.site.contents import Files, unzipped, zipped
from playground.site.downloads import PINS, node_tool
from playground.site.own import OWN

VERSION = PINS["python"].replace(".", "")


def rehearsed(runtime: Files, archives: Mapping[str, Files]) -> Files:
    """The bytecode of each source that a visit imports, by that source's path."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "archives").mkdir()
        packed = {f"archives/{name}.zip": zipped(files, compress=False) for name, files in archives.items()}
        for path, content in (runtime | packed).items():
            (folder / path).write_bytes(content)
        shutil.copy(Path(__file__).with_name("rehearse.js"), folder / "rehearse.mjs")
        command = [node_tool("node"), "rehearse.mjs"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if (folder / "fault.txt").exists():
            fault = re.sub(rf"/{OWN}/\d+/", "", (folder / "fault.txt").read_text(encoding="utf-8"))
            raise ValueError(
                f"This would not run in a browser. {fault}\n"
                "A site has the standard library, NumPy, Param and Panel, and what your files import or name."
            )
        if done.returncode:
            said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-30:])
            raise ValueError(f"The browser's Python failed under Node.js (20 or later is needed):\n{said}")
        return unzipped(folder / "bytecode.zip")


def with_bytecode(files: Files, bytecode: Files) -> Files:
    def cached(source: PurePosixPath) -> str:
        return f"{source.parent}/__pycache__/{source.stem}.cpython-{VERSION}.pyc"

    return files | {cached(PurePosixPath(name)): bytecode[name] for name in files if name in bytecode}


def standard_library(runtime: Files, bytecode: Files) -> Files:
    """It stays in its archive, where Python looks for bytecode right beside the source."""
    files, inside = unzipped(runtime["python_stdlib.zip"]), f"lib/python{VERSION}.zip/"
    return files | {f"{name}c": bytecode[inside + name] for name in files if inside + name in bytecode}
