"""A dashboard without a browser: messages in, states out."""

import asyncio
import json
from contextlib import contextmanager

from bokeh.document import Document

from playground.ui.part import Part


@contextmanager
def displayed(game, **options):
    dashboard = game.dashboard(**options)
    dashboard._driver.speed = 8
    root = dashboard.get_root(Document())
    send(dashboard, "mount", number=0)
    try:
        yield dashboard
    finally:
        dashboard._cleanup(root)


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
