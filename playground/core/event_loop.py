"""Whether this thread is the one that runs the pages."""

import asyncio


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
