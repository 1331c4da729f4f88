"""Building a static site: its files, their bytecode and their licences."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import jinja2

from playground.app.static_site import contents, downloads, folder
from playground.app.static_site.contents import Files, of_npm_package, of_wheels, unzipped, zipped
from playground.app.static_site.downloads import PINS, node_tool
from playground.app.static_site.notebooks import build as lite
from playground.app.static_site.own import OWN
from playground.runtime.own_files import OwnFile
from playground.ui.assets import script

# Having the browser's Python rehearse a visit, and putting what it compiled beside the sources.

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
    """Python's standard library, with its bytecode.

    It stays in its archive, where Python looks for bytecode right beside the source.
    """
    files, inside = unzipped(runtime["python_stdlib.zip"]), f"lib/python{VERSION}.zip/"
    return files | {f"{name}c": bytecode[inside + name] for name in files if inside + name in bytecode}


# The licences of all that a site bundles, as one text.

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
    wheels = [path for group in packages.values() for path in group if path.suffix == ".whl"]
    bundled = [*packages["runtime"], *wheels]
    yield "Besides Playground, this site bundles parts of these packages", "\n".join(p.name for p in bundled)
    standard = of_npm_package(packages["licence_texts"][0])
    for title, licence in WITHOUT_A_TEXT.items():
        yield title, json.loads(standard[f"licenses/{licence}.json"])["licenseText"]
    for name, content in of_wheels(wheels, IN_A_WHEEL).items():
        yield name, content.decode(errors="replace")
    if "notebooks" in packages:
        title = "JupyterLite and JupyterLab (copyright their contributors), whose Help menu lists more"
        yield title, json.loads(standard["licenses/BSD-3-Clause.json"])["licenseText"]


# Building a site.

# In the order in which a page runs them.
SCRIPTS = {
    "bokeh": "bokeh/server/static/js/bokeh.min.js",
    "bokeh-widgets": "bokeh/server/static/js/bokeh-widgets.min.js",
    "bokeh-tables": "bokeh/server/static/js/bokeh-tables.min.js",
    "shims": "panel/dist/bundled/reactiveesm/es-module-shims@^1.10.0/dist/es-module-shims.min.js",
    "panel": "panel/dist/panel.min.js",
}


def build(
    out: Path, own_files: Sequence[OwnFile], say: Callable[[str], None], notebooks: Files | None = None
) -> int:
    """The result is how many bytes a first visit to a game takes."""
    folder.check(out)
    downloads.node_tool("node")
    if notebooks:
        lite.check_installed()
    packages = downloads.fetch(say, [*downloads.GROUPS, *(downloads.FOR_NOTEBOOKS if notebooks else ())])
    say("Trying it in the browser's Python")
    assets = _assets(packages, own_files)
    paths = {name: _path_of(name, content) for name, content in assets.items()}
    needed = {name: content for name, content in assets.items() if name != "notebooks.bin"}
    manifest = {name: {"path": paths[name], "size": len(content)} for name, content in needed.items()}
    pages = {"licences.txt": text(packages), "index.html": _page(manifest, bool(notebooks))}
    written = {paths[name]: content for name, content in assets.items()}
    if notebooks:
        say("Adding JupyterLite")
        scripts = {PurePosixPath(path).name: f"{name}.js" for name, path in SCRIPTS.items()}
        made = lite.jupyterlite(packages, notebooks, paths, scripts)
        written |= {f"{folder.NOTEBOOKS}/{name}": content for name, content in made.items()}
    folder.write(out, written, pages)
    return sum(map(len, needed.values())) + len(pages["index.html"])


def _assets(packages: Mapping[str, Sequence[Path]], own_files: Sequence[OwnFile]) -> Files:
    """The site's files, by name.

    Scripts end in .js and the rest is plain data, so that no server needs to be told of a type.
    """
    runtime = contents.of_npm_package(packages["runtime"][0])
    archives = {
        "engine": contents.installed(contents.of_wheels(packages["engine"])),
        "views": contents.installed(contents.of_wheels(packages["views"])),
        "playground": contents.installed(contents.of_playground()) | contents.of_own_files(own_files),
    }
    if "notebooks" in packages:
        archives["notebooks"] = lite.kernels_packages(packages)
    compiled = rehearsed(runtime, archives)
    archives = {name: with_bytecode(files, compiled) for name, files in archives.items()}
    scripts = contents.of_wheels(packages["views"], re.compile("|".join(map(re.escape, SCRIPTS.values()))))
    return {
        **{f"{name}.js": scripts[path] for name, path in SCRIPTS.items()},
        "worker.js": script(__file__, "worker.js").encode(),
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide-core.js": runtime["pyodide.asm.mjs"],
        "pyodide-lock.json": runtime["pyodide-lock.json"],
        "python.bin": gzip.compress(runtime["pyodide.asm.wasm"], 6, mtime=0),
        "stdlib.zip": contents.zipped(standard_library(runtime, compiled)),
        **{f"{name}.bin": contents.zipped(files) for name, files in archives.items()},
    }


def _path_of(name: str, content: bytes) -> str:
    """Where a file goes. It is named by its content, so that a browser may keep it for ever."""
    return f"{folder.ASSETS}/{hashlib.sha256(content).hexdigest()[:12]}-{name}"


def _page(manifest: dict[str, Any], has_notebooks: bool) -> str:
    """The served app's page, on a base of our own."""
    templates = jinja2.Environment(loader=jinja2.PackageLoader("playground", "."), autoescape=True)
    return templates.get_template("app/server/page.html").render(
        base="app/static_site/base.html",
        manifest={"files": manifest, "scripts": [f"{name}.js" for name in SCRIPTS]},
        has_notebooks=has_notebooks,
        start=script(__file__, "start.js"),
    )
