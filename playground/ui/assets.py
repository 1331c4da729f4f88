"""The scripts and styles of a dashboard's parts, read from plain files with no build step."""

import json
import os
import re
from pathlib import Path

UI = Path(__file__).parent
IMPORT = re.compile(r'^import (?P<names>[^"]+) from "(?P<file>\.[^"]+)"\n', re.MULTILINE)


def script(beside: str, name: str) -> str:
    """A module with its relative imports written in: Panel sends it as text, where they would not resolve.

    The files then share one scope, so their top-level names must differ.
    """
    return _inlined(Path(os.path.normpath(Path(beside).parent / name)), set())


def styles(beside: str, *names: str) -> list[str]:
    files = [UI / "theme.css", *(Path(beside).parent / name for name in names)]
    return [file.read_text(encoding="utf-8") for file in files]


def _inlined(path: Path, done: set[Path]) -> str:
    def imported(match: re.Match[str]) -> str:
        file = Path(os.path.normpath(path.parent / match["file"]))
        if file in done:
            return ""
        done.add(file)
        text = _inlined(file, done)
        if file.suffix == ".svg":
            text = json.dumps(text)
        return f"const {match['names']} = {text};\n" if file.suffix != ".js" else text

    return IMPORT.sub(imported, path.read_text(encoding="utf-8"))
