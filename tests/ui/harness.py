"""A dashboard without a browser: messages in, states out."""

import asyncio
import json
from contextlib import contextmanager

from bokeh.document import Document

from playground.ui.part import Part


@contextmanager
def mounted(part):
    root = part.get_root(Document())
    send(part, "mount", number=0)
    try:
        yield part
    finally:
        part._cleanup(root)


def displayed(game, **options):
    dashboard = game.dashboard(**options)
    dashboard._driver.speed = 8
    return mounted(dashboard)


def send(part, action, **details):
    part._handle_msg({"do": action, "with": details})


def shown(part):
    return json.loads(part.state)[1]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0)


def everything_sent(dashboard):
    return " ".join(part.state for part in dashboard.select(Part))
