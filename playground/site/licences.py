"""The licences of all that a site bundles, as one text."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playground.site.contents import of_npm_package, of_wheels

IN_A_WHEEL = re.compile(r"\.dist-info/(licenses/.|(LICEN[CS]E|COPYING|NOTICE))")

WITHOUT_A_TEXT = {
    "Pyodide, unchanged. Its source is at https://github.com/pyodide/pyodide, and names the libraries "
    "that are compiled into it": "MPL-2.0",
    "Python and its standard library, in Pyodide": "Python-2.0.1",
    "Emscripten's runtime, in Pyodide (copyright the Emscripten authors), and es-module-shims, from Panel "
    "(copyright Guy Bedford)": "MIT",
}


def text(packages: Mapping[str, Sequence[Path]]) -> str:
    rule = "=" * 80
    return "".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n\n" for title, body in _all(packages))


def _all(packages: Mapping[str, Sequence[Path]]) -> Iterator[tuple[str, str]]:
    bundled = [*packages["runtime"], *packages["engine"], *packages["views"]]
    yield "Besides Playground, this site bundles parts of these packages", "\n".join(p.name for p in bundled)
    standard = of_npm_package(packages["licence_texts"][0])
    for title, licence in WITHOUT_A_TEXT.items():
        yield title, json.loads(standard[f"licenses/{licence}.json"])["licenseText"]
    for name, content in of_wheels([*packages["engine"], *packages["views"]], IN_A_WHEEL).items():
        yield name, content.decode(errors="replace")
