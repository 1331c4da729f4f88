"""In the browser's Python, run by the builder under Node.js: see rehearse.js.

It finds faults in the user's files before a visitor does. And it compiles whatever a visit imports, which
would otherwise take most of a visitor's wait.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, find_spec
from pathlib import Path
from types import CodeType
from typing import Any
from zipfile import ZipFile

from playground.app.static_site import main
from playground.app.static_site.main import games_and_listings
from playground.app.static_site.notebooks import kernel
from playground.runtime.own_files import OWN_GAMES

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is not compared with its source. See PEP 552."""

IMPORTED_LATER = ["bokeh.plotting", "numpy.ma"]
"""Libraries that a page imports only once it needs them."""


def rehearse(folder: str) -> None:
    """Run the site's code once, in the browser's Python.

    Writes `bytecode.zip`, by the paths of the sources, or else `fault.txt`.
    """
    try:
        main.open_page(json.dumps({"search": "", "stored": {}}), lambda message: None)
        for listing in games_and_listings(OWN_GAMES)[1].values():
            listing.load()
    except ValueError as error:
        Path(folder, "fault.txt").write_text(str(error), encoding="utf-8")
        return
    for name in IMPORTED_LATER:
        import_module(name)
    if find_spec("pyodide_kernel"):
        kernel.import_what_every_notebook_needs()
    with ZipFile(Path(folder, "bytecode.zip"), "w") as archive:
        for source, code in (_imported() | _all_of_ours()).items():
            archive.writestr(source.lstrip("/"), UNCHECKED + marshal.dumps(code))


def _imported() -> dict[str, CodeType | None]:
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    sources = [spec for spec in specs if spec and str(spec.origin).endswith(".py")]
    return {spec.origin: spec.loader.get_code(spec.name) for spec in sources}


def _all_of_ours() -> dict[str, CodeType | None]:
    sources = map(str, Path(__file__).parents[2].rglob("*.py"))
    return {source: SourceFileLoader("ours", source).get_code("ours") for source in sources}
