"""What Panel calls as the server starts, and for each request. `apps/app_hooks.py` names these."""

from contextlib import suppress
from typing import Any

from playground.store.database import StoreError
from playground.store.store import STORE
from playground.ui.workarounds import match_origins_in_any_case
from playground.web import cookie, process

LONGEST_ARGUMENT = 200


def before_serving() -> None:
    cookie.add_route()
    match_origins_in_any_case()


def on_server_loaded(server_context: Any) -> None:
    """The slow part of a first visit, before anybody is waiting."""
    process.prepare()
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
