"""`make wheel`: Playground without a clone. It needs pip's index, so it is no part of `make test`.

All of it runs in a folder with spaces, in an ASCII locale, and is watched for forks and for
connections that leave the machine.
"""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

import playground as pg
from playground.app.static_site import contents, downloads
from tests.browser import servers
from tests.browser.dashboard_page import DashboardPage
from tests.browser.servers import ROOT, Server, file_server, jupyter_server
from tests.browser.test_jupyter import Notebook

pytestmark = pytest.mark.browser

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
FROM_GIT = os.environ.get("PLAYGROUND_FROM") == "git"
STORED = ROOT / "tests" / "stored" / "0.1.0"

WATCHER = """
import os, sys

def watch(event, arguments):
    host = arguments[0] if event in ("socket.getaddrinfo", "socket.gethostbyname") else None
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if event == "os.fork" or host not in (None, "localhost", "127.0.0.1", "::1"):
        with open(os.environ["WATCHED"], "a", encoding="utf-8") as log:
            print(event, host, file=log)
        raise OSError(event)

if "WATCHED" in os.environ:
    sys.addaudithook(watch)
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "--quiet"], check=True)


class Installation:
    def __init__(self, folder):
        self.folder, self.watched = folder, folder / "watched.txt"
        home = {"base": str(folder / "venv"), "platbase": str(folder / "venv")}
        self.packages, scripts = (
            Path(sysconfig.get_path(name, "venv", home)) for name in ("purelib", "scripts")
        )
        self.python, self.command = (str(scripts / name) for name in ("python", "playground"))
        # Only what is imported gets compiled, and only once.
        self.environment = ASCII | {"WATCHED": str(self.watched), "PYTHONDONTWRITEBYTECODE": ""}
        venv.create(folder / "venv")
        (self.packages / "watcher.py").write_text(WATCHER, encoding="utf-8")
        (self.packages / "watcher.pth").write_text("import watcher", encoding="utf-8")

    def install(self, *what):
        # From git it takes the newest versions, as a user would. CI holds to those that it knows.
        pins = [] if FROM_GIT else ["--constraint", ROOT / "constraints.txt"]
        pip("--python", self.python, "install", "--no-compile", *pins, *what)

    def run(self, *arguments):
        command, environment = [self.command, *map(str, arguments)], os.environ | self.environment
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode("ascii")


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "Class 7 b"
    installation = Installation(folder)
    if FROM_GIT:
        installation.install(f"playground @ git+{ROOT.as_uri().replace('///', '//localhost/', 1)}")
    else:
        pip("wheel", "--no-deps", "--wheel-dir", installation.folder, ROOT)
        installation.install(*installation.folder.glob("playground-*.whl"))
    return installation


@pytest.fixture
def installed(installation, monkeypatch):
    monkeypatch.setattr(servers, "ROOT", installation.folder)  # where servers start
    monkeypatch.delenv("PYTHONPATH", raising=False)
    yield installation
    assert not installation.watched.exists(), installation.watched.read_text(encoding="utf-8")


def test_it_carries_every_file_of_the_package(installed):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}

    assert files(ROOT / "playground") - files(installed.packages / "playground") == set()


def test_notebooks_copies_out_the_course_and_overwrites_nothing(installed):
    course = installed.folder / "mein Kurs ü"
    installed.run("notebooks", course)
    assert {path.name for path in course.iterdir()} == {path.name for path in ROOT.glob("notebooks/*.ipynb")}
    (course / "02-a-star.ipynb").write_bytes(b"mine")
    assert "Kept" in installed.run("notebooks", course, "--solutions")
    assert (course / "02-a-star.ipynb").read_bytes() == b"mine"
    assert {path.stem for path in course.glob("solved/*")} == {
        path.stem for path in ROOT.glob("solutions/*.py")
    }


def test_replay_prints_a_game_and_workers_play_more(installed):
    assert pg.load(STORED / "shamano.json").history[-1] in installed.run("replay", STORED / "shamano.json")
    installed.run("simulate", "shamano", "--games", 20, "--workers", 2, "--csv", "zwölf acht.csv")
    assert len((installed.folder / "zwölf acht.csv").read_bytes().splitlines()) == 21


def test_serve_runs_the_app(installed, visitor, monkeypatch):
    server = Server([], "Starting Bokeh server with process id", installed.folder)
    server.command = [installed.command, "serve", "--address=127.0.0.1", f"--port={server.port}"]
    for name, value in installed.environment.items():
        monkeypatch.setenv(name, value)
    with server:
        page = visitor(f"{server.url}/apps")
        expect(page.locator('a[href*="page=shamano"]').first).to_be_visible()
        page.goto(f"http://127.0.0.1:{server.port}/apps?page=carjam&seed=7")
        DashboardPage(page).at_ply(0).play(pg.CarJam(seed=7).legal_moves()[0])
        page.reload()
        DashboardPage(page).at_ply(1).button("Bot move").click()
        DashboardPage(page).at_ply(2)
        page.close()
    assert "Traceback" not in "".join(server.log)


def test_site_builds_a_site_that_plays_and_has_no_solutions(installed, visitor):
    downloads.fetch(print)  # the installed one may not reach the network
    installed.run("site", "www")
    [ours] = installed.folder.glob("www/files/*-playground.bin")
    published = contents.unzipped(ours).values()
    assert (ROOT / "solutions" / "02-a-star.py").read_bytes() not in published
    with file_server(installed.folder) as server:
        page = visitor(pg.CarJam(seed=7).link(f"{server.url}/www/"))
        DashboardPage(page).at_ply(0).play(pg.CarJam(seed=7).legal_moves()[0])
        page.close()


def test_a_dashboard_works_in_a_notebook(installed, visitor, monkeypatch):
    """Last, since a kernel brings packages that could hide a missing dependency. JupyterLab is our own."""
    installed.install("ipykernel")
    kernel = installed.folder / "jupyter_data_dir" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    monkeypatch.setenv("JUPYTER_PATH", str(kernel.parents[1]))  # ahead of our own kernel of that name
    command = [installed.python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "Installed", "language": "python", "env": installed.environment}
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    with jupyter_server(installed.folder) as lab:
        cells = "import playground as pg\ngame = pg.CarJam(seed=7)\ngame", "print(game.history, pg.__file__)"
        notebook, move = Notebook(visitor, lab, "installed", *cells), pg.CarJam(seed=7).legal_moves()[0]
        DashboardPage(notebook.page, notebook.run(0)).at_ply(0).play(move)
        output = notebook.run(1).locator(".jp-OutputArea")
        expect(output).to_contain_text(f"['{move}']")
        expect(output).to_contain_text("site-packages")
        notebook.page.close()
