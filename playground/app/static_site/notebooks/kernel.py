"""In a notebook's kernel in the browser, before its first cell."""

import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

from playground.app.static_site.notebooks.remote_packages import OnFirstImport


def prepare(manifest: str) -> None:
    import js

    given = json.loads(manifest)
    os.environ["PANEL_CDN_ROOT"] = f"{given['home']}panel/"
    import_what_every_notebook_needs()
    from playground.ui.workarounds import load_scripts_from, retry_without_tornado

    retry_without_tornado()
    load_scripts_from({name: given["files"][ours] for name, ours in given["scripts"].items()})
    sys.meta_path.append(OnFirstImport("pandas", given["pandas"], fetched))
    if not js.isSecureContext:  # then JupyterLite cannot show Python the files beside a notebook
        for name in given["materials"]:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(fetched(f"{given['home']}files/{quote(name)}"))
    gc.freeze()  # or a full collection would walk all of Panel, in the middle of a click


def import_what_every_notebook_needs() -> None:
    """Do it while the student reads the first lines. Panel must find the kernel there already."""
    import_module("pyodide_kernel").ipython_shell.Completer.use_jedi = False
    import_module("tqdm").tqdm.monitor_interval = 0  # its monitor is a thread
    for name in ("piplite", "panel.io.notebook", "playground.ui.dashboard"):
        import_module(name)


def fetched(url: str) -> bytes:
    """Wait for a file. A worker may, and an import cannot do otherwise."""
    import js
    from pyodide.ffi import JsException

    request = js.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        raise OSError("it cannot be reached from this browser") from None
    if request.status != 200:
        raise OSError(f"it answered with status {request.status}")
    return bytes(request.response.to_bytes())
