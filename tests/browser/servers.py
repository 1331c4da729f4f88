"""Real servers on this machine, for the browser tests and the benchmarks."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A process that is ready once it has logged a given line."""

    def __init__(self, arguments, ready, folder, root=ROOT):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.command = [sys.executable, "-m", *arguments, f"--port={self.port}"]
        self.ready = ready
        self.folder = folder
        self.root = root
        self.log = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        homes = [
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "JUPYTER_RUNTIME_DIR",
            "IPYTHONDIR",
            "PLAYGROUND_DATA",
        ]
        environment = os.environ | {name: str(self.folder / name.lower()) for name in homes}
        self.process = subprocess.Popen(
            self.command,
            cwd=self.root,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        settled = threading.Event()

        def read():
            for line in self.process.stdout:
                self.log.append(line)
                if self.ready in line:
                    settled.set()
            settled.set()

        self.reader = threading.Thread(target=read, daemon=True)
        self.reader.start()
        if not settled.wait(120) or not self.reader.is_alive():
            self.kill()
            raise RuntimeError("The server did not start:\n" + "".join(self.log))

    def kill(self):
        """Without warning, as a crash would. Jupyter's kernels notice, and exit."""
        self.process.kill()
        self.process.wait()
        self.reader.join(60)
        # Closing would wait for the reader, and so for ever.
        assert not self.reader.is_alive(), "A process has outlived its server, and holds the log open."
        self.process.stdout.close()


def panel_server(folder, *apps, root=ROOT):
    arguments = ["panel", "serve", *(apps or ["apps/"]), "--address=127.0.0.1"]
    return Server(arguments, "Starting Bokeh server with process id", folder, root)


def jupyter_server(folder):
    arguments = [
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
    ]
    arguments += [
        "--IdentityProvider.token=test",
        "--ServerApp.port_retries=0",
        "--LabApp.expose_app_in_browser=True",
    ]
    # JupyterLab would otherwise ask the internet for news and updates.
    arguments += ["--LabApp.extension_manager=readonly"]
    config = folder / "jupyter_config_dir" / "labconfig"
    config.mkdir(parents=True)
    disabled = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    (config / "page_config.json").write_text(json.dumps(disabled))
    return Server(arguments, "is running at", folder)


class PlainFiles(SimpleHTTPRequestHandler):
    """The least that a host does: it knows only pages, scripts and styles, and notes each request's size."""

    def guess_type(self, path):
        return {
            ".html": "text/html",
            ".js": "text/javascript",
            ".css": "text/css",
            ".svg": "image/svg+xml",
        }.get(Path(path).suffix, "application/octet-stream")

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append(len(content))
        with suppress(ConnectionError):  # the page has been closed
            output.write(content)

    def log_message(self, *details):
        pass


@contextmanager
def file_server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainFiles, directory=folder)) as server:
        server.url, server.sent = f"http://localhost:{server.server_port}", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
