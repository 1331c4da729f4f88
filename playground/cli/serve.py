"""`playground serve`: what `panel serve apps/` does in a clone, from any installation."""

import os
import socket
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from playground.cli import with_files
from playground.core.checks import whole_number
from playground.runtime import files, own_files, watchdog

EVERY_NETWORK = ("0.0.0.0", "::", "")
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def add_to(commands: Any) -> None:
    parser = commands.add_parser("serve", help="run the app, at http://localhost:5006/apps")
    parser.add_argument("--port", type=int, default=5006, help="the port to listen on (5006)")
    parser.add_argument(
        "--address",
        default="localhost",
        help="this machine's address on a network, or 0.0.0.0 for all of them (localhost)",
    )
    parser.add_argument(
        "--allow-websocket-origin",
        dest="origins",
        action="append",
        default=[],
        metavar="HOST[:PORT]",
        help="what visitors type, if their page stays blank, as behind some proxies; it may be repeated",
    )
    parser.add_argument("--prefix", default="", metavar="PATH", help="serve at PATH/apps, behind a proxy")
    parser.add_argument("--data", metavar="DIR", help="the data folder, in place of PLAYGROUND_DATA")
    with_files.add_option(parser)
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=watchdog.SECONDS,
        metavar="SECONDS",
        help=f"for each method of a --with game, while other visitors wait ({watchdog.SECONDS})",
    )
    parser.set_defaults(run=_serve)


def _seconds(typed: str) -> float:
    with suppress(ValueError):
        if 0.1 <= (seconds := float(typed)) <= 3600:
            return seconds
    raise ArgumentTypeError(f"give a number of seconds from 0.1 to 3600, not {typed!r}")


def _serve(options: Namespace) -> None:
    address, port = options.address, whole_number(options.port, "--port", low=1, high=65535)
    _check_free(address, port)
    if options.data:
        os.environ["PLAYGROUND_DATA"] = str(files.path_of(options.data))
    with_files.add_pages()
    hosts = ["localhost", "127.0.0.1", *([] if address in EVERY_NETWORK or ":" in address else [address])]
    origins = [*options.origins, *(f"{host}:{port}" for host in hosts)]
    path = "/".join(filter(None, [options.prefix.strip("/"), "apps"]))
    here = "localhost" if address in EVERY_NETWORK else f"[{address}]" if ":" in address else address
    print(f"Starting Playground at http://{here}:{port}/{path}. Ctrl-C stops it.", flush=True)
    for game in own_files.OWN_GAMES:
        print(f"{game.title} is at http://{here}:{port}/{path}?page={quote(game.key)}", flush=True)
    if address not in THIS_MACHINE:
        print(
            "Anybody who can reach this machine can open it, by any of its names: there is no login, "
            "and --allow-websocket-origin keeps no visitor out.",
            flush=True,
        )

    from panel.command import main

    sys.argv = ["panel", "serve", str(files.shipped("apps")), f"--address={address}", f"--port={port}"]
    sys.argv += [f"--prefix={options.prefix}", *(f"--allow-websocket-origin={each}" for each in origins)]
    main()  # which reads only sys.argv


def _check_free(address: str, port: int) -> None:
    """Refuse a port that is in use, before Panel's slow import and in plainer words than its own."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, port), family=family).close()
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ValueError(
            f"Cannot listen at {address!r} on port {port}: {reason}. "
            "Choose another --port, or an --address that this machine has."
        ) from error
