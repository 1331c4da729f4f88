"""A real nginx on loopback, set up as docs/serving.md says. Run as a script, it gets one if there is none."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from tests.browser.chromium import apt_install, report
from tests.browser.servers import ROOT, free_port

MISSING = "No nginx was found on PATH, and none could be installed."
TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


def find():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def proxy(folder, upstream):
    """Its address."""
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text("utf-8"), re.S)[1]
    port = free_port()
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {{}}
        http {{
            access_log off; {" ".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{ listen 127.0.0.1:{port}; {documented.replace(":5006", f":{upstream}")} }}
        }}""")
    command = [find(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            first = process.stderr.readline()
            assert "event method" in first, first  # which it says once it is listening
            yield f"http://localhost:{port}"
        finally:
            process.kill()


def main():
    if not find():
        apt_install("nginx")
    if not find():
        report(MISSING)


if __name__ == "__main__":
    main()
