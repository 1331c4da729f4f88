"""Setting up the server's process, and each request."""

import gc
import logging
import signal
import sys
import threading
import warnings
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from tornado.websocket import WebSocketClosedError

from playground.app.server import cookie
from playground.runtime.background import running_loop
from playground.store.database import StoreError
from playground.store.store import STORE
from playground.ui.workarounds import match_origins_in_any_case

# What serving changes in the whole process. Importing changes none of it.

OPEN_FILES = 10_240
"""A browser holds 7 sockets. This is as many as macOS grants, and its default is 256."""


@cache
def prepare() -> None:
    # The first message from a part that was added after loading repeats the part itself, which is harmless.
    warnings.filterwarnings("ignore", message="reference already known")
    # A visitor may leave while an update is on its way to them, which Panel would log as an error.
    logging.getLogger("asyncio").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], WebSocketClosedError))
    )
    # A thread that computes would otherwise keep the event loop waiting 5 ms at every socket call.
    sys.setswitchinterval(0.0005)
    import_module("bokeh.plotting")  # or every page would wait for it, at the first chart
    # A full collection would otherwise walk all of Panel and pandas, and stall every page for over 100 ms.
    gc.collect()
    gc.freeze()
    # A move makes thousands of objects that are gone by its end, and need no collection in between.
    gc.set_threshold(20_000)
    _allow_more_open_files()
    _stop_cleanly_with_the_terminal()


def _allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _stop_cleanly_with_the_terminal() -> None:
    """Stop the server cleanly when its terminal closes, so that the database is left in one file."""
    if sys.platform != "win32":
        loop = running_loop() if threading.current_thread() is threading.main_thread() else None
        if loop and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # `nohup` has it ignored
            loop.add_signal_handler(signal.SIGHUP, loop.stop)


# What Panel calls as the server starts, and for each request. `apps/app_hooks.py` names these.

LONGEST_ARGUMENT = 200


def before_serving() -> None:
    cookie.add_route()
    match_origins_in_any_case()


def on_server_loaded(server_context: Any) -> None:
    """The slow part of a first visit, before anybody is waiting."""
    prepare()
    with suppress(StoreError):  # it is logged, and each page will say it
        STORE.expire()


def process_request(request: Any) -> dict[str, Any]:
    """Keeps a link out of the session's token. The page sends it over the socket instead.

    The token comes back in a header, where a long link would be more than a proxy accepts.
    """
    return {
        "arguments": {
            name: values
            for name, values in request.arguments.items()
            if sum(map(len, values)) <= LONGEST_ARGUMENT
        }
    }
