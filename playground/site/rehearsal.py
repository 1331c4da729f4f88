"""In the browser's Python, run by the builder under Node.js: see rehearse.js.

It finds faults in the user's files before a visitor does. And it compiles whatever a visit imports, which
would otherwise take most of a visitor's wait.
"""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from playground.site import main

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is not compared with its source. See PEP 552."""


def rehearse(folder: str) -> None:
    """Writes `bytecode.zip`, by the paths of the sources, or else `fault.txt`."""
    try:
        main.open_page(json.dumps({"search": "", "stored": {}}), lambda message: None)
    except ValueError as error:
        Path(folder, "fault.txt").write_text(str(error), encoding="utf-8")
        return
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    sources = {spec.origin: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
    with ZipFile(Path(folder, "bytecode.zip"), "w") as archive:
        for source, spec in sources.items():
            archive.writestr(source.lstrip("/"), UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)))
