"""JupyterLite's files for a site, with the notebooks and our own scripts among them."""

import importlib.util
import json
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playground.app.static_site import contents
from playground.app.static_site.contents import Files, of_npm_package, of_wheels, unzipped
from playground.ui.assets import script

Packages = Mapping[str, Sequence[Path]]

EXTENSION = re.compile(r"^[^/]+\.data/data/share/jupyter/labextensions/(.+)")
KERNELS_WHEEL = re.compile(r"/static/pypi/(ipykernel|piplite|pyodide_kernel)-.*\.whl$")
PANELS_STYLES = re.compile(r"^panel/dist/(css/|assets/|bundled/theme/)")
PRELOADED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
AUTOSAVE_SECONDS = 3


def check_installed() -> None:
    if not all(map(importlib.util.find_spec, ["jupyterlite_core", "jupyter_server"])):
        raise ValueError("--notebooks needs the lite extra. Install Playground again as '.[lite]'.")


def kernels_packages(packages: Packages) -> Files:
    """What a kernel needs beyond a page's Python."""
    files = of_wheels(packages["notebooks"])
    for wheel in of_wheels(packages["jupyterlite_kernel"], KERNELS_WHEEL).values():
        files |= unzipped(wheel)
    return contents.installed(files)


def jupyterlite(
    packages: Packages, notebooks: Files, paths: Mapping[str, str], scripts: Mapping[str, str]
) -> Files:
    """All that goes into `notebooks/`. `paths` has the site's files, and `scripts` Panel's among them."""
    made = _built(of_wheels([*packages["jupyterlite_kernel"], *packages["views"]], EXTENSION), notebooks)
    manifest = {
        "files": paths,
        "scripts": scripts,
        "pandas": _wheels_of_pandas(packages["runtime"][0]),
        "first": next(iter(notebooks)),
        "materials": [name for name in notebooks if not name.endswith(".ipynb")],
    }
    [panel] = [wheel for wheel in packages["views"] if wheel.name.startswith("panel-")]
    version = panel.name.split("-")[1]
    styles = {
        name.replace("/", f"/{version}/", 1): file for name, file in of_wheels([panel], PANELS_STYLES).items()
    }
    page = made["lab/index.html"].replace(
        b"</body>", b'<script type="module" src="../bar.js"></script></body>'
    )
    ours = {name: script(__file__, name).encode() for name in ("kernel.js", "bar.js")}
    return made | styles | ours | {"lab/index.html": page, "manifest.json": json.dumps(manifest).encode()}


def _built(extensions: Files, notebooks: Files) -> Files:
    with TemporaryDirectory() as name:
        folder = Path(name)
        sources = {EXTENSION.sub(r"extensions/\1", name): content for name, content in extensions.items()}
        listed = [
            name.removesuffix("/package.json")
            for name in sources
            if re.fullmatch(r"(?:[^/]+/){3}package.json", name)
        ]
        sources |= {f"files/{name}": content for name, content in notebooks.items()}
        for path, content in (sources | _settings(listed)).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode:
            said = "\n".join((done.stdout + done.stderr).strip().splitlines()[-15:])
            raise ValueError(f"JupyterLite could not be built. It said:\n{said}")
        output = folder / "_output"
        return {
            path.relative_to(output).as_posix(): path.read_bytes()
            for path in output.rglob("*")
            if path.is_file()
        }


def _settings(extensions: list[str]) -> Files:
    building = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,  # or the site would depend on what else its builder has installed
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    kernel = {
        "pyodideUrl": "./kernel.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PRELOADED},
    }
    running = {
        "appName": "Playground notebooks",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    settings: dict[str, Any] = {
        "jupyter_lite_config.json": {"LiteBuildConfig": building},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": running},
        "overrides.json": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": AUTOSAVE_SECONDS}},
    }
    return {name: json.dumps(data).encode() for name, data in settings.items()}


def _wheels_of_pandas(runtime: Path) -> dict[str, str]:
    """Each address with its SHA-256, as Pyodide's own list has them. NumPy is the site's."""
    package = of_npm_package(runtime)
    listed = json.loads(package["pyodide-lock.json"])["packages"]
    host = f"https://cdn.jsdelivr.net/pyodide/v{json.loads(package['package.json'])['version']}/full"
    names = ["pandas"]
    for name in names:
        names += [each for each in listed[name]["depends"] if each not in (*names, "numpy")]
    return {f"{host}/{listed[name]['file_name']}": listed[name]["sha256"] for name in names}
