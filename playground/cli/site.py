"""`playground site`."""

from argparse import Namespace
from functools import partial
from typing import Any

from playground.cli import with_files
from playground.runtime import files, own_files, watchdog


def add_to(commands: Any) -> None:
    parser = commands.add_parser("site", help="write a static site, which needs no server of its own")
    parser.add_argument("out", metavar="OUT", help="a new or empty folder, or one that this command made")
    parser.add_argument(
        "--notebooks",
        nargs="?",
        const=files.shipped("notebooks"),
        type=files.path_of,
        metavar="DIR",
        help="add JupyterLite, with the course or with this folder, such as a hand-out",
    )
    with_files.add_option(parser)
    parser.set_defaults(run=_site)


def _site(options: Namespace) -> None:
    from playground.app.static_site.build import build
    from playground.app.static_site.contents import published
    from playground.app.static_site.notebooks.selection import check_has_no_hidden_cases, selected

    for path in published(own_files.LOADED):
        check_has_no_hidden_cases(path)
    notebooks = selected(options.notebooks) if options.notebooks else None
    with watchdog.watching([file.path for file in own_files.LOADED], watchdog.ON_A_SITE):
        with_files.add_pages()
    out = files.path_of(options.out)
    try:
        size = build(out.absolute(), own_files.LOADED, partial(print, flush=True), notebooks)
    except OSError as error:
        raise ValueError(f"The site was not built: {error}.") from error
    if own := published(own_files.LOADED):
        print("Anybody who visits can read these files of yours:", *own, sep="\n  ")
    if notebooks:
        print(f"{out / 'notebooks'} has these, and nothing else of their folder:", *notebooks, sep="\n  ")
    print(f"The site is in {out}. A first visit takes {size / 1e6:.0f} MB.")
    print(f'To try it: python -m http.server --bind localhost --directory "{out}"')
