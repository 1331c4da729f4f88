"""The server as a process, under both commands."""

import asyncio
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from playground.cli import main
from tests.browser.servers import Server
from tests.tables.client import Tab

resource = pytest.importorskip("resource")


def games_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM games").fetchone()[0]


async def visit(app):
    tab = await Tab().open(f"{app}?seed=7", origin="http://laptop.example")
    await tab.close()
    with pytest.raises(HTTPClientError, match="403"):
        await Tab().open(app, origin="http://unlisted.example")
    with pytest.raises(HTTPClientError, match="400"):
        await AsyncHTTPClient().fetch(f"{app}/profile", method="PUT", body="no secret")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows another process's limits.")
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        ("panel serve apps/", signal.SIGTERM),
        ("panel serve apps/", signal.SIGHUP),
        ("playground serve", signal.SIGINT),
    ],
)
def test_from_start_to_stop(command, stop, tmp_path):
    arguments = [*command.split(), "--address=127.0.0.1", "--allow-websocket-origin=Laptop.example"]
    server = Server(arguments, "Starting Bokeh server with process id", tmp_path)
    # As from a terminal on macOS. A test that runs in the background would hand down ignored signals.
    shell = ["env", "--default-signal", "sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh"]
    server.command = [*shell, *server.command]
    data = tmp_path / "playground_data"
    with server:
        asyncio.run(visit(f"http://127.0.0.1:{server.port}/apps"))
        soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        assert soft == min(hard, 10_240)
        assert main(["backup", str(tmp_path / "copy.sqlite3"), "--data", str(data)]) == 0
        assert games_in(tmp_path / "copy.sqlite3") == 1
        server.process.send_signal(stop)
        server.process.wait(60)
    assert [file.name for file in data.iterdir()] == ["playground.sqlite3"]
    assert games_in(data / "playground.sqlite3") == 1


def test_importing_the_app_changes_nothing_in_the_process():
    script = """
import gc, logging, sys, warnings
import panel
def settings():
    ours = [each for each in warnings.filters if "already known" in str(each)]
    return gc.get_freeze_count(), sys.getswitchinterval(), ours, list(logging.getLogger("asyncio").filters)
before = settings()
from playground.app.server import app, hooks
assert settings() == before
hooks.prepare()
assert all(now != then for now, then in zip(settings(), before))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
