"""`panel serve apps/` runs this before the server starts."""

import playground.app.server.app  # noqa: F401 - so that the first visitor does not wait for it
from playground.app.server.hooks import before_serving, on_server_loaded, process_request

__all__ = ["on_server_loaded", "process_request"]

before_serving()
