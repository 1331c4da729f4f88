"""A progress bar for a long run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1
"""A shorter run shows no bar."""


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[..., object]]:
    """Give a function that counts one more done, or a given number more.

    The bar is plain text, which needs no widget in a notebook. It is made only where somebody is watching,
    since even a hidden one starts a thread, and a static site has none.
    """
    in_notebook = "ipykernel" in sys.modules
    screen = sys.stdout if in_notebook else sys.stderr
    if not (in_notebook or screen.isatty()):
        yield lambda done=1: None
        return

    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=QUIET_SECONDS, leave=False, file=screen) as bar:
        yield bar.update
