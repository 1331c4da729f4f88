"""Building a site."""

import gzip
import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from playground.core.own_files import OwnFile
from playground.site import bytecode, contents, downloads, folder, licences
from playground.site.contents import Files
from playground.ui.assets import script

# In the order in which a page runs them.
SCRIPTS = {
    "bokeh": "bokeh/server/static/js/bokeh.min.js",
    "bokeh-widgets": "bokeh/server/static/js/bokeh-widgets.min.js",
    "bokeh-tables": "bokeh/server/static/js/bokeh-tables.min.js",
    "shims": "panel/dist/bundled/reactiveesm/es-module-shims@^1.10.0/dist/es-module-shims.min.js",
    "panel": "panel/dist/panel.min.js",
}


def build(out: Path, own_files: Sequence[OwnFile], say: Callable[[str], None]) -> int:
    """The result is how many bytes a first visit takes."""
    folder.check(out)
    downloads.node_tool("node")
    packages = downloads.fetch(say)
    say("Trying it in the browser's Python")
    assets = _assets(packages, own_files)
    paths = {name: _path_of(name, content) for name, content in assets.items()}
    manifest = {name: {"path": paths[name], "size": len(content)} for name, content in assets.items()}
    pages = {"licences.txt": licences.text(packages), "index.html": _page(manifest)}
    folder.write(out, {paths[name]: content for name, content in assets.items()}, pages)
    return sum(map(len, assets.values())) + len(pages["index.html"])


def _assets(packages: Mapping[str, Sequence[Path]], own_files: Sequence[OwnFile]) -> Files:
    """Scripts end in .js and the rest is plain data, so that no server needs to be told of a type."""
    runtime = contents.of_npm_package(packages["runtime"][0])
    archives = {
        "engine": contents.installed(contents.of_wheels(packages["engine"])),
        "views": contents.installed(contents.of_wheels(packages["views"])),
        "playground": contents.installed(contents.of_playground()) | contents.of_own_files(own_files),
    }
    compiled = bytecode.rehearsed(runtime, archives)
    archives = {name: bytecode.with_bytecode(files, compiled) for name, files in archives.items()}
    scripts = contents.of_wheels(packages["views"], re.compile("|".join(map(re.escape, SCRIPTS.values()))))
    return {
        **{f"{name}.js": scripts[path] for name, path in SCRIPTS.items()},
        "worker.js": script(__file__, "worker.js").encode(),
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide-core.js": runtime["pyodide.asm.mjs"],
        "pyodide-lock.json": runtime["pyodide-lock.json"],
        "python.bin": gzip.compress(runtime["pyodide.asm.wasm"], 6, mtime=0),
        "stdlib.zip": contents.zipped(bytecode.standard_library(runtime, compiled)),
        **{f"{name}.bin": contents.zipped(files) for name, files in archives.items()},
    }


def _path_of(name: str, content: bytes) -> str:
    """Named by its content, so that a browser may keep it for ever."""
    return f"{folder.ASSETS}/{hashlib.sha256(content).hexdigest()[:12]}-{name}"


def _page(manifest: dict[str, Any]) -> str:
    """The served app's page, on a base of our own."""
    templates = jinja2.Environment(loader=jinja2.PackageLoader("playground", "."), autoescape=True)
    return templates.get_template("web/page.html").render(
        base="site/base.html",
        manifest={"files": manifest, "scripts": [f"{name}.js" for name in SCRIPTS]},
        start=script(__file__, "start.js"),
    )
