"""In the browser: the files that `--with` added."""

import json
from pathlib import Path

from playground.core import own_files
from playground.lab import background

OWN = "own"
LIST = f"{OWN}/files.json"


def run() -> None:
    """The builder has shown whatever they print."""
    names = json.loads(Path("/", LIST).read_bytes())
    with background.all_inline():
        own_files.run_in_worker([own_files.read(f"/{name}") for name in names])
