"""axe-core, which finds faults of accessibility. It comes from npm, once for each environment."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

VERSION = "4.14.1"
KEPT = Path(sys.prefix) / "share" / f"axe-core-{VERSION}.js"
MISSING = "axe-core could not be fetched: it needs npm."

RUN = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map((n) => `${id}: ${n.html.slice(0, 99)} ${n.failureSummary}`))"""


@cache
def source():
    if not KEPT.exists() and (npm := shutil.which("npm")):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([npm, "pack", "--silent", f"axe-core@{VERSION}"], cwd=folder, check=False)
            for packed in Path(folder).glob("*.tgz"):
                with tarfile.open(packed) as package:
                    KEPT.parent.mkdir(exist_ok=True)
                    KEPT.write_bytes(package.extractfile("package/axe.min.js").read())
    return KEPT.read_text(encoding="utf-8") if KEPT.exists() else None


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    return page.evaluate(RUN)
