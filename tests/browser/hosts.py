"""A real JupyterHub and marimo, each in its own environment. `make test-hosts` installs and runs them."""

import json
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import playground as pg
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import ROOT, Server, free_port
from tests.browser.test_jupyter import Notebook

HUB, MARIMO = ROOT / ".venv-hub", ROOT / ".venv-marimo"
CELL = "import playground as pg\ngame = pg.CarJam(seed=7)\ngame"


def hub_in(folder):
    """Its kernel runs in this environment, and so in another than its servers."""
    kernel = folder / "kernels" / "python3"
    kernel.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(
        json.dumps({"argv": argv, "display_name": "Course", "language": "python"})
    )
    single_user = [
        "--allow-root",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    single_user += ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    settings = {
        "JupyterHub": {"ip": "127.0.0.1", "hub_ip": "127.0.0.1", "hub_port": free_port()}
        | {"authenticator_class": "dummy", "spawner_class": "simple"},
        "ConfigurableHTTPProxy": {
            "command": [str(HUB / "node_modules" / ".bin" / "configurable-http-proxy")],
            "api_url": f"http://127.0.0.1:{free_port()}",
        },
        "Authenticator": {"allow_all": True},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder)},
        "Spawner": {
            "cmd": [str(HUB / "bin" / "jupyterhub-singleuser")],
            "args": single_user,
            "environment": {"JUPYTER_PATH": str(folder)},
        },
    }
    (folder / "hub.json").write_text(json.dumps(settings))
    server = Server(["jupyterhub", "--config=hub.json"], "JupyterHub is now running", folder, folder)
    server.command[0] = HUB / "bin" / "python"
    return server


@pytest.mark.parametrize("has_comms", [False, True])
def test_a_hub_whose_kernel_has_an_environment_of_its_own(visitor, faults, tmp_path, has_comms):
    pip = [HUB / "bin" / "python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, *(["install"] if has_comms else ["uninstall", "--yes"]), "pyviz_comms"], check=True)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Course"}}
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    with hub_in(tmp_path) as hub:
        try:
            page = visitor(f"{hub.url}/hub/user-redirect/lab/tree/a.ipynb", reduced_motion="reduce")
            page.get_by_label("Username").fill("ada")
            page.get_by_role("button", name="Sign in").click()
            notebook = Notebook.on(page)
            cell = notebook.run(0)
            if has_comms:
                DashboardPage(page, cell).at_ply(0).play(pg.CarJam(seed=7).legal_moves()[0])
            else:
                expect(cell.get_by_role("alert").first).to_contain_text("pip install pyviz_comms")
                expect(cell.locator(".still img")).to_be_visible()
            page.close()
        finally:
            hub.process.terminate()  # so that it ends its proxy and its servers
            hub.process.wait()
    faults[:] = [fault for fault in faults if fault.startswith("request")]  # the hub's own pages log errors


def from_the_packages(route):
    """marimo has Bokeh and Panel loaded from their CDNs, whose files the packages have too."""
    [packages] = MARIMO.glob("lib/*/site-packages")
    path = unquote(urlsplit(route.request.url).path)
    file = (
        packages / "panel" / "dist" / path.partition("/dist/")[2]
        if "holoviz" in route.request.url
        else packages / "bokeh/server/static/js" / re.sub(r"-[\d.]+\.min", ".min", path.rpartition("/")[2])
    )
    route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})


def test_a_bare_game_in_marimo(visitor, faults, tmp_path):
    cell = "".join(f"    {line}\n" for line in CELL.split("\n"))
    (tmp_path / "a.py").write_text(
        f"import marimo\n\napp = marimo.App()\n\n\n@app.cell\ndef _():\n{cell}    return\n"
    )
    server = Server(["marimo", "run", "a.py", "--headless", "--host=127.0.0.1"], "URL", tmp_path, tmp_path)
    server.command[0] = MARIMO / "bin" / "python"
    with server:
        page = visitor(reduced_motion="reduce")
        page.route(re.compile(r"https://cdn\.(bokeh|holoviz)\.org/"), from_the_packages)
        page.goto(server.url)
        (dashboard := DashboardPage(page)).at_ply(0).play(pg.CarJam(seed=7).legal_moves()[0])
        dashboard.button("Bot move").click()
        dashboard.at_ply(2)
