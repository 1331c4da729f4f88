"""In the browser: the files that `--with` added."""

import json
import os
from contextlib import ExitStack
from pathlib import Path

from playground.runtime import background, own_files, watchdog

OWN = "own"
LIST = f"{OWN}/files.json"

_UNTIL_THE_END = ExitStack()


def run() -> None:
    """Run the files in silence, and from now on stop their code if it never ends."""
    names = json.loads(Path("/", LIST).read_bytes())
    named = [own_files.read(f"/{name}") for name in names]
    if named:
        os.chdir(named[0].path.parent)  # where `open("words.txt")` looks
    _UNTIL_THE_END.enter_context(watchdog.watching([file.path for file in named], watchdog.ON_A_SITE))
    with background.all_inline():
        own_files.run_in_worker(named)
