"""Emptying the queue in which a served page's messages wait while its socket is busy.

Panel 1.9 marks the queue as done once a write has ended, even if a message has joined it meanwhile.
That one would wait for the next click, with the page stuck on "thinking". Panel 1.11 does not need this.
"""

from typing import Any

from panel.io import document


def leave_none_waiting() -> None:
    panel: Any = document
    if not hasattr(panel, "_WRITE_MSGS"):
        return
    dispatch = panel._dispatch_msgs

    async def dispatch_what_waits(doc: Any) -> None:
        if doc in panel._WRITE_MSGS:
            panel._WRITE_BLOCK[doc] = True
        await dispatch(doc)

    panel._dispatch_msgs = dispatch_what_waits
